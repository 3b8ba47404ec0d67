"""Cards and hands as people write them."""

from collections.abc import Iterable

from p2p.engine import Card
from p2p.engine.cards import Suit, rank, suit
from p2p.engine.names import kind
from p2p.i18n import verbatim

GLYPHS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}  # in this order, black and red alternate in a hand


def card_name(card: Card) -> str:
    """A card as people see it: "10♥"."""
    return card[0].replace("T", "10") + GLYPHS[suit(card)]


def card_names(cards: Iterable[Card]) -> str:
    return " ".join(map(card_name, cards))


def suit_name(suit: Suit) -> str:
    """A suit as people see it: "♥ hearts"."""
    return verbatim("{glyph} {suits}").format(glyph=GLYPHS[suit], suits=kind(suit).plural)


def sort_hand(hand: Iterable[Card]) -> tuple[Card, ...]:
    """The cards by suit, each from high to low. The suits have one order, so none ever changes place."""
    suits = list(GLYPHS)
    return tuple(sorted(hand, key=lambda card: (suits.index(suit(card)), -rank(card))))
