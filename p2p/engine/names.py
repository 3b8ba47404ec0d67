"""Suits and ranks as a sentence names them. What a player types is read by `p2p.engine.cards`."""

from typing import NamedTuple

from p2p.engine.cards import Card, Suit, rank
from p2p.i18n import _, ngettext, pgettext


class SuitName(NamedTuple):
    """The forms of a suit's name: "a higher heart", "you hold a heart" and "lead hearts"."""

    singular: str
    one: str
    plural: str


_SUITS = {
    "C": SuitName(pgettext("suit", "club"), pgettext("suit", "a club"), pgettext("suit", "clubs")),
    "D": SuitName(pgettext("suit", "diamond"), pgettext("suit", "a diamond"), pgettext("suit", "diamonds")),
    "H": SuitName(pgettext("suit", "heart"), pgettext("suit", "a heart"), pgettext("suit", "hearts")),
    "S": SuitName(pgettext("suit", "spade"), pgettext("suit", "a spade"), pgettext("suit", "spades")),
}
_RANKS = (
    pgettext("rank", "two"),
    pgettext("rank", "three"),
    pgettext("rank", "four"),
    pgettext("rank", "five"),
    pgettext("rank", "six"),
    pgettext("rank", "seven"),
    pgettext("rank", "eight"),
    pgettext("rank", "nine"),
    pgettext("rank", "ten"),
    pgettext("rank", "jack"),
    pgettext("rank", "queen"),
    pgettext("rank", "king"),
    pgettext("rank", "ace"),
)


def kind(card: Card | Suit) -> SuitName:
    """The name of a suit, or of a card's."""
    return _SUITS[card[-1]]


def face(card: Card) -> str:
    """The name of a card's rank: "queen"."""
    return _RANKS[rank(card)]


def name(card: Card) -> str:
    """A card in full: "queen of hearts"."""
    return _("{rank} of {suits}").format(rank=face(card), suits=kind(card).plural)


def of_a_suit(card: Card | Suit, number: int, spelt: str) -> str:
    """So many cards of that suit, with the number as it is `spelt`: "three hearts"."""
    forms = {
        "C": ngettext("{number} club", "{number} clubs", number),
        "D": ngettext("{number} diamond", "{number} diamonds", number),
        "H": ngettext("{number} heart", "{number} hearts", number),
        "S": ngettext("{number} spade", "{number} spades", number),
    }
    return forms[card[-1]].format(number=spelt)
