"""Deals with every card known, for refereeing, lessons, replays and the arena; and the cut."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from p2p.engine.cards import SEATS, Card, rank
from p2p.engine.next import DealOut, TurnUp, Uncover
from p2p.engine.state import State
from p2p.engine.view import View


@dataclass(frozen=True)
class OpenDeal:
    """A state together with the hidden cards. It always rests where a seat must move or the deal is over."""

    state: State
    deck: tuple[Card, ...]
    hands: tuple[tuple[Card, ...], ...]
    hidden: Card | None = None  # the card that lies face down, while it does

    @classmethod
    def start(cls, state: State, deck: Sequence[Card]) -> OpenDeal:
        """Deal `deck`, top first, into a state fresh from `Rules.start`."""
        return cls(state, tuple(deck), ((),) * 4)._deal_on()

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves in full. Those of the state say only "hide" while the card is down."""
        return self.state.moves_with(self.hidden) if self.hidden else self.state.moves

    def view(self, seat: int | None = None) -> View:
        """What a seat knows; by default, the seat to move."""
        if seat is None:
            seat = self.state.to_move or 0
        return View(self.state, seat, self.hands[seat], self.hidden if seat == self.state.hider else None)

    def after(self, move: str) -> OpenDeal:
        """The deal once the seat to move has made `move`. Raises `IllegalMove`."""
        view = self.view()
        view.check(move)
        _, laid = self.state.split(move)
        left = tuple(card for card in view.hand if card not in (move, laid))
        hands = (*self.hands[: view.seat], left, *self.hands[view.seat + 1 :])
        return OpenDeal(self.state.after(move), self.deck, hands, laid or self.hidden)._deal_on()

    def _deal_on(self) -> OpenDeal:
        state, hands, hidden = self.state, self.hands, self.hidden
        while True:
            match state.next:
                case DealOut(positions):
                    hands = tuple(hands[s] + tuple(self.deck[p] for p in positions[s]) for s in SEATS)
                    state = state.dealt()
                case TurnUp(position):
                    state = state.turned(self.deck[position])
                case Uncover(seat):
                    assert hidden
                    hands = tuple((*hands[s], hidden) if s == seat else hands[s] for s in SEATS)
                    state, hidden = state.uncovered(hidden), None
                case _:
                    return OpenDeal(state, self.deck, hands, hidden)


def cut_for_dealer(deck: Sequence[Card]) -> tuple[int, list[dict[int, Card]]]:
    """The first dealer, and the card that each seat cut in each round. Seats tied for highest cut again."""
    cutting, rounds, rest = list(SEATS), [], list(deck)
    # Ties could use up the whole deck, in theory. The first seat still tied then deals.
    while 1 < len(cutting) <= len(rest):
        cuts = {seat: rest.pop(0) for seat in cutting}
        highest = max(map(rank, cuts.values()))
        cutting = [seat for seat, card in cuts.items() if rank(card) == highest]
        rounds.append(cuts)
    return cutting[0], rounds
