"""What one seat can see and deduce about the trick in hand, a card at a time."""

from p2p.bots.unseen import Unseen
from p2p.engine import Card, Trick, View
from p2p.engine.all_fours import GAME_COUNT, AllFours
from p2p.engine.cards import partner, rank, seat_after, suit, team
from p2p.engine.court_piece import CourtPiece


def count(card: Card) -> int:
    """What it counts towards Game in All Fours."""
    return GAME_COUNT.get(card[0], 0)


class Sight:
    """One seat's reading of the trick in hand: which cards win, and which are safe."""

    def __init__(self, view: View) -> None:
        state = view.state
        assert state.trick
        self.view, self.leader, self.table = view, state.trick.leader, state.trick.cards
        self.trump = state.trump or (view.hidden and suit(view.hidden))
        self.led = suit(self.table[0]) if self.table else None
        self.counts = isinstance(state, AllFours)
        self.piles = isinstance(state, CourtPiece) and state.region.piles_up
        self.partner_winning = bool(self.table) and self.best(self.table)[0] == partner(view.seat)
        unseen = Unseen(view, state.hand_size)
        # For each card that another seat may play: the seats that may hold it.
        self.holders = {card: {0, 1, 2, 3} - unseen.barred[card] - {view.seat} for card in unseen.cards}
        if state.shown and state.shown not in state.seen and state.hider not in (None, view.seat):
            self.holders[state.shown] = {state.eldest}

    def best(self, cards: tuple[Card, ...]) -> tuple[int, Card]:
        """The seat and the card that are winning, with these cards on the table."""
        return Trick(self.leader, cards).best(self.trump)

    def wins(self, card: Card) -> bool:
        """Whether a card beats all that is on the table."""
        return self.best((*self.table, card))[1] == card

    def sure(self, card: Card) -> bool:
        """Whether the trick is `safe` once this card is played."""
        return self.safe((*self.table, card))

    def safe(self, cards: tuple[Card, ...]) -> bool:
        """Whether this team is winning, and no opponent still to play can hold a better card."""
        return team(self.best(cards)[0]) == team(self.view.seat) and not self.threats(cards)

    def threats(self, cards: tuple[Card, ...]) -> list[Card]:
        """The cards with which an opponent still to play might beat all of `cards`."""
        seat, top = self.view.seat, self.best(cards)[1]
        to_come = {seat_after(self.leader, place) for place in range(len(cards), 4)} - {seat, partner(seat)}
        holders = self.holders
        if self.view.hidden is None and self.trump is None:  # any other suit may turn out to be trump
            return [
                c for c in holders if to_come & holders[c] and (suit(c) != suit(top) or rank(c) > rank(top))
            ]
        return [c for c in holders if to_come & holders[c] and Trick(0, (top, c)).best(self.trump)[1] == c]

    def precious(self, card: Card) -> bool:
        """Whether a card is one to guard in All Fours: a ten, or the jack of trumps."""
        return card[0] == "T" or card == f"J{self.trump}"

    def touching(self, one: Card, other: Card) -> bool:
        """Whether two cards are of one suit, with no card that still matters between them."""
        low, high = sorted((rank(one), rank(other)))
        rivals = [*self.holders, *([self.best(self.table)[1]] if self.table else [])]
        return suit(one) == suit(other) and not any(
            suit(c) == suit(one) and low < rank(c) < high for c in rivals
        )
