"""Numbers and moves as the coach says them."""

from p2p.engine import DECK, Card
from p2p.engine.cards import Suit
from p2p.engine.names import kind, name, of_a_suit
from p2p.i18n import _, pgettext

NUMBERS = (
    pgettext("how many", "no"),
    pgettext("how many", "one"),
    pgettext("how many", "two"),
    pgettext("how many", "three"),
    pgettext("how many", "four"),
    pgettext("how many", "five"),
    pgettext("how many", "six"),
    pgettext("how many", "seven"),
    pgettext("how many", "eight"),
    pgettext("how many", "nine"),
    pgettext("how many", "ten"),
    pgettext("how many", "eleven"),
    pgettext("how many", "twelve"),
    pgettext("how many", "thirteen"),
)
OPENING_NUMBERS = {  # as many as a hand holds when it may beg
    1: pgettext("how many, opening a sentence", "One"),
    2: pgettext("how many, opening a sentence", "Two"),
    3: pgettext("how many, opening a sentence", "Three"),
    4: pgettext("how many, opening a sentence", "Four"),
    5: pgettext("how many, opening a sentence", "Five"),
    6: pgettext("how many, opening a sentence", "Six"),
}
_CALLS = {
    "stand": pgettext("a move, as a noun", "standing"),
    "beg": pgettext("a move, as a noun", "begging"),
    "take-one": pgettext("a move, as a noun", "giving one"),
    "run": pgettext("a move, as a noun", "a run"),
    "redeal": pgettext("a move, as a noun", "a redeal"),
}


def several(number: int, card: Card | Suit) -> str:
    """So many of that suit: "three hearts"."""
    return of_a_suit(card, number, NUMBERS[number])


def spoken(move: str) -> str:
    """Any move, as a noun phrase."""
    if move in DECK:
        return _("the {card}").format(card=name(move))
    if move.startswith("hide"):
        return _("hiding the {card}").format(card=name(move[-2:]))
    return _CALLS.get(move) or kind(move).plural
