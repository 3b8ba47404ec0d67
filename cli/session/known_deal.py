"""A deal from a known deck, told in the same events as a live one. Lessons and replays are made of these."""

from collections.abc import Iterator, Sequence

from p2p.engine import Card, DealOut, State, TurnUp, View
from p2p.engine.cards import SEATS
from p2p.table.events import Committed, Dealt, Kicked, Moved, TableEvent


class KnownDeal:
    def __init__(self, number: int, state: State, deck: Sequence[Card]) -> None:
        self._number, self.state, self._deck = number, state, deck
        self._dealt: dict[int, tuple[Card, ...]] = dict.fromkeys(SEATS, ())

    def view(self, seat: int) -> View:
        seen = self.state.seen
        return View(self.state, seat, tuple(card for card in self._dealt[seat] if card not in seen))

    def start(self, commitments: tuple[bytes, ...] = ()) -> list[TableEvent]:
        return [Committed(self._number, self.state, commitments), *self._deal_on()]

    def move(self, move: str) -> list[TableEvent]:
        seat = self.state.to_move
        assert seat is not None
        self.state = self.state.after(move)
        return [Moved(self._number, self.state, seat, move), *self._deal_on()]

    def _deal_on(self) -> Iterator[TableEvent]:
        while True:
            match self.state.next:
                case DealOut(positions):
                    self._dealt = {
                        seat: (*hand, *(self._deck[at] for at in positions[seat]))
                        for seat, hand in self._dealt.items()
                    }
                    self.state = self.state.dealt()
                    yield Dealt(self._number, self.state, self._dealt)
                case TurnUp(position):
                    self.state = self.state.turned(self._deck[position])
                    yield Kicked(self._number, self.state, self._deck[position])
                case _:
                    return
