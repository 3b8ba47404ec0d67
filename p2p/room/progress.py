"""How far a match has got, as this device has seen it for itself."""

import asyncio
import time
from collections.abc import Callable

from p2p.device.events import Event, Waiting
from p2p.device.match import Match
from p2p.room.evening import Result
from p2p.room.messages import Chat, Items, Missing
from p2p.room.relay import Relay
from p2p.room.watching import Watched
from p2p.table import events
from p2p.table.charter import Charter, Opening

LONGEST_HOLD = 20.0  # seconds for which the next deal waits for a stand-in
UNANSWERED = 8.0  # seconds for a player to be found, once a resumed match has said that it may be over


class Progress:
    def __init__(self, charter: Charter, match: Match, relay: Relay, on_change: Callable[[], None]) -> None:
        self.charter, self.match = charter, match
        self.watched = match if isinstance(match, Watched) else None
        self.score, self.run = charter.opening.score, charter.opening.run
        self.between_deals = False
        self.signed = False  # all its devices have been seen to sign its charter
        self.dropped: set[int] = set()
        self._unanswered_since: float | None = None
        self.result: Result | None = None
        self.cut_short = asyncio.Event()  # it will go no further here, and has no result
        self._relay, self._on_change = relay, on_change
        self._holding = False
        self._held_since: float | None = None
        match.follow_log(lambda items, afresh: relay.extend(charter.id, items, afresh))
        match.subscribe(self._note)

    @property
    def live(self) -> bool:
        return not self.result and not self.cut_short.is_set()

    @property
    def unanswered(self) -> bool:
        """None of its players has been heard since it was resumed, and they have had their time."""
        return self._unanswered_since is not None and time.monotonic() - self._unanswered_since >= UNANSWERED

    @property
    def sequel(self) -> Opening:
        """Where a fresh charter would take it up."""
        return Opening(self.score, self.charter.id, self.run)

    def stands_at(self, opening: Opening) -> bool:
        return self.between_deals and opening == self.sequel

    @property
    def held_too_long(self) -> bool:
        return self._held_since is not None and time.monotonic() - self._held_since >= LONGEST_HOLD

    def hear(self, message: Items | Chat | Missing) -> None:
        if self.watched:
            self.watched.hear(message)

    def hold(self, on: bool) -> None:
        if on != self._holding:
            self._holding = on
            self.match.hold_next_deal(on)
        self._held_since = (self._held_since or time.monotonic()) if on and self.between_deals else None

    def _note(self, event: Event) -> None:
        self._relay.pass_on(self.charter.id, event)
        match event:
            case events.Rejoined(score=score, so_far=so_far):
                self.score, self.between_deals, self.dropped = score, False, set()
                for earlier in so_far:
                    self._note(earlier)
            case events.Committed(state=state):
                self.signed |= not self.dropped
                self.score, self.run, self.between_deals = state.score, state.run, False
            case events.DealOver(state=state, how=how):
                self.score, self.run = state.score, state.run
                self.between_deals = how in ("forfeit", "redeal") and state.winner is None
            case Waiting(may_be_over=unanswered):
                self._unanswered_since = (self._unanswered_since or time.monotonic()) if unanswered else None
            case events.Verified():
                self.between_deals = True
            case events.Dropped(seats=seats):
                self.dropped |= set(seats)
            case events.Returned(seats=seats):
                self.dropped -= set(seats)
            case events.MatchOver(winner=winner) | events.Cheated(winner=winner):
                self.result, self.between_deals = result_of(self.charter, winner, self.score), False
            case _:
                return
        self._on_change()


def result_of(charter: Charter, winner: int | None, score: tuple[int, int]) -> Result:
    a, b, c, d = charter.names
    return Result(charter.id, (a, b, c, d), winner, score)
