"""Input that was meant for one thing must not land on the next."""

from collections.abc import Callable, Hashable
from typing import Protocol

SETTLE = 0.4  # seconds for which whatever has just appeared takes no input
# A terminal never says that a key has been let go. A held one comes again after a delay, and then quickly.
FIRST_REPEAT, NEXT_REPEAT = 0.8, 0.15


class Timer(Protocol):
    """A call that is still to be made."""

    def cancel(self) -> None: ...


class Clock(Protocol):
    """The time in seconds, and timers on it. An event loop is one."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer: ...


class InputGuard:
    """A filter for one keyboard, which drops a key that comes too soon or is only being held down.

    Piped input has none, since each of its lines waits for its question.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._shown: Hashable = None
        self._opens_at = self._pressed_at = self._clock.time()
        self._key: str | None = None  # at first any key may be held over from what came before
        self._fresh = False  # the latest key went down after the present thing had settled
        self._doubted: tuple[Timer, Callable[[], object]] | None = None

    def show(self, thing: Hashable) -> None:
        """Say what is taking input now. Saying the same again changes nothing."""
        if thing != self._shown:
            self._shown, self._opens_at, self._fresh = thing, self._clock.time() + SETTLE, False
            self._forget_doubted()

    @property
    def settled(self) -> bool:
        """Whether `SETTLE` has passed. That is all that a click needs, since a click cannot repeat."""
        return self._clock.time() >= self._opens_at

    def press(self, key: str, act: Callable[[], object], guarded: bool = True) -> None:
        """Do `act`, unless the key is `guarded` and came too soon or is only being held down.

        A key that may have been held since before is doubted for a moment, to see whether it comes again.
        """
        if key != self._key:
            self._believe_doubted()
        self._forget_doubted()
        now = self._clock.time()
        gap = now - self._pressed_at if self._key in (key, None) else FIRST_REPEAT
        self._key, self._pressed_at = key, now
        if gap >= FIRST_REPEAT:
            self._fresh = self.settled
        if self._fresh or not guarded:
            act()
        elif self.settled and gap >= NEXT_REPEAT:
            self._doubted = self._clock.call_later(NEXT_REPEAT, self._believe_doubted), act

    def _believe_doubted(self) -> None:
        """Act on the doubted key: it has not come again, so it was not being held down."""
        if doubted := self._doubted:
            self._forget_doubted()
            self._fresh = True
            doubted[1]()

    def _forget_doubted(self) -> None:
        if self._doubted:
            self._doubted[0].cancel()
        self._doubted = None
