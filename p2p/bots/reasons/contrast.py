"""Two moves side by side: the one to explain, and the one that it is better than."""

from collections.abc import Callable, Iterable, Mapping

from p2p.bots.prospect import Prospect
from p2p.bots.sight import Sight
from p2p.engine import Card, View
from p2p.engine.cards import Suit, partner, rank, suit

Claim = tuple[float, str]  # the tricks that the search found the move to gain in some way, and that way

FAINT = 0.005  # tricks


def borne_out(claims: Iterable[Claim]) -> list[str]:
    """The ways in which the move does gain, the greatest first."""
    return [sentence for gain, sentence in sorted(claims, reverse=True) if gain > FAINT]


class Contrast:
    """A move and the one that it is better than, with what each leads to."""

    def __init__(self, view: View, move: str, against: str, prospects: Mapping[str, Prospect]) -> None:
        self.view, self.move, self.against = view, move, against
        self._ours, self._theirs = prospects[move].parts, prospects[against].parts

    def only(self, holds: Callable[[str], object]) -> bool:
        """Whether something is true of the move, and not of the other."""
        return bool(holds(self.move)) and not holds(self.against)

    def avoids(self, holds: Callable[[str], object]) -> bool:
        """Whether something is true of the other, and not of the move."""
        return bool(holds(self.against)) and not holds(self.move)

    def gain(self, *parts: str) -> float:
        """By how much the search found the move to do better on these."""
        return sum(self._ours.get(part, 0) - self._theirs.get(part, 0) for part in parts)

    def held(self, letter: Suit | None) -> list[Card]:
        """This seat's cards of a suit, lowest first."""
        return sorted((card for card in self.view.hand if suit(card) == letter), key=rank)


class CardContrast(Contrast):
    """A contrast between two cards, with what their player can see of the trick."""

    def __init__(self, view: View, move: str, against: str, prospects: Mapping[str, Prospect]) -> None:
        super().__init__(view, move, against, prospects)
        self.sight = Sight(view)

    def is_trump(self, card: Card) -> bool:
        return suit(card) == self.sight.trump

    def out(self, letter: Suit | None) -> list[Card]:
        """The cards of a suit that others may hold, lowest first."""
        return sorted((card for card in self.sight.holders if suit(card) == letter), key=rank)

    def above(self, card: Card) -> list[Card]:
        """The higher cards of its suit that others may hold, lowest first."""
        return [other for other in self.out(suit(card)) if rank(other) > rank(card)]

    def master(self, card: Card) -> bool:
        """Whether nobody else holds a higher card of its suit."""
        return not self.above(card)

    def length(self, card: Card) -> int:
        """How many cards of that card's suit this seat holds."""
        return len(self.held(suit(card)))

    def best(self, card: Card) -> Card:
        """This seat's highest of that card's suit."""
        return self.held(suit(card))[-1]

    def kept(self) -> float:
        """The later tricks that this seat gains in the suit of the card that it keeps."""
        return self.gain(f"mine-later-in-{suit(self.against)}")

    def may_ruff(self, card: Card) -> bool:
        """Whether it would help to be rid of this card's suit. In All Fours one may trump without that."""
        has_trumps, plain = self.held(self.sight.trump), not self.is_trump(card)
        return bool(has_trumps and plain and self.out(suit(card))) and not self.sight.counts

    def led_by_partner(self, letter: Suit) -> bool:
        leads = (trick.plays[0] for trick in self.view.state.tricks)
        return any(seat == partner(self.view.seat) and suit(card) == letter for seat, card in leads)

    def may_hold(self, seat: int, letter: Suit | None) -> bool:
        return any(seat in self.sight.holders[card] for card in self.out(letter))
