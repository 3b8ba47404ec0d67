"""A deal from a known deck, told in the same events as a live one. Lessons and replays are made of these."""

from collections.abc import Iterator, Sequence

from p2p.engine import Card, DealOut, State, TurnUp, Uncover, View
from p2p.engine.cards import SEATS
from p2p.table.events import Committed, Dealt, Kicked, Moved, Shown, TableEvent


class KnownDeal:
    """One deal with every card known, which turns moves into events."""

    def __init__(self, number: int, state: State, deck: Sequence[Card]) -> None:
        self._number, self.state, self._deck = number, state, deck
        self._dealt: dict[int, tuple[Card, ...]] = dict.fromkeys(SEATS, ())
        self._hidden: dict[int, Card] = {}  # by seat, while it lies face down

    def view(self, seat: int) -> View:
        gone = self.state.seen.union(self._hidden.values())
        hand = tuple(card for card in self._dealt[seat] if card not in gone)
        return View(self.state, seat, hand, self._hidden.get(seat))

    def start(self, commitments: tuple[bytes, ...] = ()) -> list[TableEvent]:
        """The events from the start of the deal up to its first turn."""
        return [Committed(self._number, self.state, commitments), *self._deal_on()]

    def move(self, move: str) -> list[TableEvent]:
        """Make a move, and return the events up to the next turn."""
        seat = self.state.to_move
        assert seat is not None
        heard, laid = self.state.split(move)
        self.state = self.state.after(move)
        if laid:
            self._hidden = {seat: laid}
        return [Moved(self._number, self.state, seat, heard), *self._deal_on()]

    def _deal_on(self) -> Iterator[TableEvent]:
        """Deal and turn up cards until somebody must move, or the deal is over."""
        while True:
            match self.state.next:
                case DealOut(positions):
                    self._dealt = {
                        seat: (*hand, *(self._deck[at] for at in positions[seat]))
                        for seat, hand in self._dealt.items()
                    }
                    self.state = self.state.dealt()
                    hands = {seat: self.view(seat).hand for seat in SEATS}
                    yield Dealt(self._number, self.state, hands, self._hidden)
                case TurnUp(position):
                    self.state = self.state.turned(self._deck[position])
                    yield Kicked(self._number, self.state, self._deck[position])
                case Uncover(seat):
                    card, self._hidden = self._hidden[seat], {}
                    self.state = self.state.uncovered(card)
                    yield Shown(self._number, self.state, card)
                case _:
                    return
