"""Telling screens, scripts and phones what has happened, and a latecomer how things stand."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from p2p.device.events import Asked, Event, Questions, Waiting
from p2p.table.events import (
    Cheated,
    Committed,
    DealOver,
    Dropped,
    MatchOver,
    Reached,
    Rejoined,
    Returned,
    Said,
    Seated,
    TableEvent,
    Verified,
    WalkedOut,
)

MAX_RECENT = 500  # events. A deal has about 60, and the rest is room for talk.
MAX_EARLIER = 400  # events, two for each deal


class Feed:
    """A match's listeners, and what a new one is told first: the deal so far, or if `whole` the match."""

    def __init__(self) -> None:
        self.whole = False
        self.asked: Asked | None = None
        self.ending: MatchOver | Cheated | None = None
        self.waiting, self.questions = Waiting(()), Questions()
        self.earlier: deque[DealOver | Verified] = deque(maxlen=MAX_EARLIER)  # than the present deal
        self._listeners: list[Callable[[Event], None]] = []
        self._recent: list[Event] = []

    def subscribe(self, listener: Callable[[Event], None]) -> Callable[[], None]:
        """Tell a new listener how things stand, and add it. Returns the way to stop listening."""
        standing: list[Event] = [self.waiting] if self.waiting.seats else []
        standing += [self.questions] if self.questions != Questions() else []
        for event in [*self._recent, *standing, *filter(None, [self.asked])]:
            listener(event)
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener) if listener in self._listeners else None

    def post(self, event: Event) -> None:
        """Tell every listener of an event, and keep it if a latecomer will need it."""
        if isinstance(event, Rejoined):
            self._recent, self.ending = [], None
            self.earlier.clear()
            for earlier in event.so_far:
                self._keep(earlier)
            event = replace(
                event, so_far=tuple(kept for kept in self._recent if isinstance(kept, TableEvent))
            )
        elif not isinstance(event, Reached | WalkedOut):  # those are news only at the time
            self._keep(event)
        self._tell(event)

    def ask(self, asked: Asked) -> None:
        """Put a turn to the listeners, and keep it as the open question."""
        self.asked = asked
        self._tell(asked)

    def set_status(self, waiting: Waiting, questions: Questions) -> None:
        """Note whom the match waits for and what it asks, and tell of any change in either."""
        if waiting != self.waiting:
            self.waiting = waiting
            self._tell(waiting)
        if questions != self.questions:
            self.questions = questions
            self._tell(questions)

    def _keep(self, event: Event) -> None:
        """Keep an event for latecomers. A new deal clears most of the last one away."""
        if isinstance(event, MatchOver | Cheated):
            self.ending = self.ending or event
        if isinstance(event, Committed) and event.deal > 1 and not self.whole:
            self.earlier += [old for old in self._recent if isinstance(old, DealOver | Verified)]
            self._recent = [old for old in self._recent if isinstance(old, Dropped | Returned | Seated)]
        if not isinstance(event, Said) or len(self._recent) < MAX_RECENT:
            self._recent.append(event)

    def _tell(self, event: Event) -> None:
        for listener in list(self._listeners):
            listener(event)
