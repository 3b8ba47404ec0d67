"""Cards and hands as people write them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, permutations

from p2p.engine import Card
from p2p.engine.cards import SUIT_NAMES, Suit, rank, suit

GLYPHS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}  # in this order, black and red alternate in a hand
_RED = ("H", "D")


def card_name(card: Card) -> str:
    """A card as people see it: "10♥"."""
    return card[0].replace("T", "10") + GLYPHS[suit(card)]


def card_names(cards: Iterable[Card]) -> str:
    return " ".join(map(card_name, cards))


def suit_name(suit: Suit) -> str:
    return f"{GLYPHS[suit]} {SUIT_NAMES[suit]}s"


def sort_hand(hand: Iterable[Card], trump: Suit | None = None) -> tuple[Card, ...]:
    """By suit, each from high to low. Red and black take turns, and within that trumps come first."""
    cards, order = list(hand), list(GLYPHS)
    first = order.index(trump) if trump else 0
    held = [each for each in order[first:] + order[:first] if each in map(suit, cards)]
    suits = min(permutations(held), key=_neighbours_of_one_colour)
    return tuple(sorted(cards, key=lambda card: (suits.index(suit(card)), -rank(card))))


def part_colours(hand: Sequence[Card]) -> tuple[Suit, ...]:
    """A sorted hand's suits, with red and black taking turns again by the least shifting of cards, if any."""
    lengths = Counter(map(suit, hand))

    def cards_crossing(order: tuple[Suit, ...]) -> int:
        swapped = ((a, b) for a, b in combinations(lengths, 2) if order.index(a) > order.index(b))
        return sum(lengths[a] * lengths[b] for a, b in swapped)

    return min(sorted(permutations(lengths), key=cards_crossing), key=_neighbours_of_one_colour)


def _neighbours_of_one_colour(suits: Iterable[Suit]) -> int:
    return sum((left in _RED) == (right in _RED) for left, right in pairwise(suits))
