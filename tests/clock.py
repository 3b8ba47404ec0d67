"""A clock for tests, on which time passes only when it is told to."""

from types import SimpleNamespace


class Clock:
    """An event loop's `time` and `call_later`, with no gap that a busy machine can stretch."""

    def __init__(self):
        self._now, self._timers = 0.0, []

    def time(self):
        return self._now

    def call_later(self, delay, callback):
        self._timers.append(timer := (self._now + delay, callback))
        return SimpleNamespace(cancel=lambda: timer in self._timers and self._timers.remove(timer))

    def go_to(self, now):
        while due := [timer for timer in self._timers if timer[0] <= now]:
            self._timers.remove(timer := min(due, key=lambda timer: timer[0]))
            self._now = timer[0]
            timer[1]()
        self._now = now

    def wait(self, seconds):
        self.go_to(self._now + seconds)
