"""Telling screens, scripts and phones what has happened, and a latecomer how things stand."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from p2p.device import situation
from p2p.device.events import Asked, Event, LeftOut, Met, RematchOffered, VoteCalled, Waiting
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
    TableEvent,
    Verified,
)
from p2p.table.messages import Proposal
from p2p.table.table import Table

MAX_RECENT = 500  # events. A deal has about 60, and the rest is room for talk.
MAX_EARLIER = 400  # events, two for each deal


class Feed:
    def __init__(self) -> None:
        self.asked: Asked | None = None
        self.ending: MatchOver | Cheated | None = None
        self.earlier: deque[DealOver | Verified] = deque(maxlen=MAX_EARLIER)  # than the present deal
        self._listeners: list[Callable[[Event], None]] = []
        self._recent: list[Event] = []
        self._waiting = Waiting(())
        self._vote: VoteCalled | None = None
        self._proposal: Proposal | None = None  # that of `_vote`
        self._met, self._left_out = Met(()), LeftOut(())
        self._rematch = RematchOffered(())

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        standing: list[Event] = [event for event in (self._waiting, self._met) if event.seats]
        if self._left_out.by:
            standing.append(self._left_out)
        for event in [*self._recent, *standing, *filter(None, [self._vote, self.asked])]:
            listener(event)
        self._listeners.append(listener)

    def post(self, event: Event) -> None:
        if isinstance(event, Rejoined):
            self._recent = []
            self.earlier.clear()
            for earlier in event.so_far:
                self._keep(earlier)
            event = replace(
                event, so_far=tuple(kept for kept in self._recent if isinstance(kept, TableEvent))
            )
        elif not isinstance(event, Reached):  # that is news only at the time
            self._keep(event)
        self._tell(event)

    def ask(self, asked: Asked) -> None:
        self.asked = asked
        self._tell(asked)

    def look_at(self, table: Table) -> None:
        """Tell of any change in who is missing or met, what is being voted on, and who wants a rematch."""
        if (waiting := situation.waiting(table)) != self._waiting:
            self._waiting = waiting
            self._tell(waiting)
        if (vote := situation.vote(table)) != self._vote:
            self._vote = vote
            self._tell(vote or situation.closed(table, self._proposal))
        self._proposal = situation.proposal(table)
        if (met := situation.met(table)) != self._met:
            self._met = met
            self._tell(met)
        if (left_out := situation.left_out(table)) != self._left_out:
            self._left_out = left_out
            self._tell(left_out)
        if (rematch := RematchOffered(table.charter.seats_of(*table.notes.at_rematch))) != self._rematch:
            self._rematch = rematch
            self.post(rematch)

    def _keep(self, event: Event) -> None:
        if isinstance(event, MatchOver | Cheated):
            self.ending = self.ending or event
        if isinstance(event, Committed) and event.deal > 1:
            self.earlier += [old for old in self._recent if isinstance(old, DealOver | Verified)]
            self._recent = [old for old in self._recent if isinstance(old, Dropped | Returned)]
        if not isinstance(event, Said) or len(self._recent) < MAX_RECENT:
            self._recent.append(event)

    def _tell(self, event: Event) -> None:
        for listener in list(self._listeners):
            listener(event)
