"""Cards and numbers as the coach says them."""

from p2p.engine import DECK, Card
from p2p.engine.cards import SUIT_WORDS, Suit, rank, suit
from p2p.text import plural

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen".split()  # noqa: SIM905
_RANKS = [*_NUMBERS[2:11], "jack", "queen", "king", "ace"]
_CALLS = {
    "stand": "standing",
    "beg": "begging",
    "take-one": "giving one",
    "run": "a run",
    "redeal": "a redeal",
}


def several(number: int, thing: str) -> str:
    return f"{_NUMBERS[number]} {plural(thing, number)}"


def face(card: Card) -> str:
    return _RANKS[rank(card)]


def kind(card: Card | Suit) -> str:
    """The suit, as in "a heart"."""
    return SUIT_WORDS[card[-1]]


def name(card: Card) -> str:
    return f"{face(card)} of {SUIT_WORDS[suit(card)]}s"


def spoken(move: str) -> str:
    if move in DECK:
        return f"the {name(move)}"
    if move.startswith("hide"):
        return f"hiding the {name(move[-2:])}"
    return _CALLS.get(move) or f"{kind(move)}s"
