"""How long things have been as they are."""

from collections.abc import Hashable


class Waits:
    """A stopwatch for each wait. One that is not asked about during a step starts again."""

    def __init__(self) -> None:
        self.now = 0.0
        self._began: dict[Hashable, float] = {}
        self._earlier: dict[Hashable, float] = {}

    def step(self, now: float) -> None:
        """Begin a step at that time, and forget the waits that the last one did not ask about."""
        self.now, self._earlier, self._began = now, self._began, {}

    def lasted(self, *wait: Hashable) -> float:
        """Seconds for which this wait has gone on."""
        return self.now - self._began.setdefault(wait, self._earlier.get(wait, self.now))

    def restart(self, *wait: Hashable) -> None:
        self._began[wait] = self.now
