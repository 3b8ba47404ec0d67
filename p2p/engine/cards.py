"""Cards, suits and seats. A card is a plain string, rank then suit: "AS", "TH", "2C"."""

from collections import Counter
from collections.abc import Iterable

from p2p.i18n import _, with_commas

Card = str
Suit = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
SUIT_WORDS = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}  # as typed, in any language
SEATS = range(4)

_SUIT_CARDS = {suit: frozenset(rank + suit for rank in RANKS) for suit in SUITS}
# People paste outlined glyphs and emoji forms (a glyph and a variation selector) as well as plain ones.
_AS_TYPED = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_BAD_DECKS = {
    "junk": _("The deck holds what is not a card ({junk})."),
    "repeated": _("The deck repeats {repeated}."),
    "missing": _("The deck lacks {missing}."),
    "junk repeated": _("The deck holds what is not a card ({junk}) and repeats {repeated}."),
    "junk missing": _("The deck holds what is not a card ({junk}) and lacks {missing}."),
    "repeated missing": _("The deck repeats {repeated} and lacks {missing}."),
    "junk repeated missing": _(
        "The deck holds what is not a card ({junk}) and repeats {repeated} and lacks {missing}."
    ),
}


class Unreadable(ValueError):
    """The text is no card, deck or move at all. A move that the rules forbid is an `IllegalMove`."""


def rank(card: Card) -> int:
    """0 for a two, up to 12 for an ace."""
    return RANKS.index(card[0])


def suit(card: Card) -> Suit:
    return card[1]


def cards_of(suit: Suit) -> frozenset[Card]:
    return _SUIT_CARDS[suit]


def team(seat: int) -> int:
    return seat % 2


def partner(seat: int) -> int:
    return (seat + 2) % 4


def seat_after(seat: int, places: int = 1) -> int:
    """The seat that plays `places` after this one, whichever way the screen draws it."""
    return (seat + places) % 4


def _quoted(text: str) -> str:
    return repr(text[:20])


def _tidy(text: str) -> str:
    """The text in upper case, with letters for glyphs and no spaces."""
    return "".join(text.translate(_AS_TYPED).upper().split())


def parse_card(text: str) -> Card:
    """Read a card as people write it: "TH", "10h", "10♥" or "♥10"."""
    tidy = _tidy(text).replace("10", "T")
    for card in (tidy, tidy[::-1]):
        if card in DECK:
            return card
    raise Unreadable(
        _("{typed} is not a card. Write the rank and the suit, like AS or 10h.").format(typed=_quoted(text))
    )


def parse_move(text: str) -> str:
    """Give a move its one spelling: "10♥" is "TH", "Trump hearts" is "trump H", "Take one" is "take-one"."""
    tidy = _tidy(text)
    if tidy.startswith("TRUMP"):
        named = tidy.removeprefix("TRUMP")
        for letter, name in SUIT_WORDS.items():
            if named.lower() in (letter.lower(), name, name + "s"):
                return f"trump {letter}"
        raise Unreadable(_("{typed} names no suit. Write it like: trump H").format(typed=_quoted(text)))
    if tidy.startswith("HIDE"):
        try:
            return f"hide {parse_card(tidy.removeprefix('HIDE'))}"
        except Unreadable:
            raise Unreadable(
                _("{typed} names no card. Write it like: hide 7H").format(typed=_quoted(text))
            ) from None
    try:
        return parse_card(text)
    except Unreadable:
        word = tidy.lower().replace("-", "").replace("_", "")
        for move in ("stand", "beg", "take-one", "run", "show", "redeal"):
            if word == move.replace("-", ""):
                return move
        raise Unreadable(_("{typed} is not a card or a move.").format(typed=_quoted(text))) from None


def parse_deck(texts: Iterable[str]) -> tuple[Card, ...]:
    """Read a whole deck, top first, naming what is unreadable, repeated or missing, and no other card."""
    deck, unreadable = [], []
    for text in texts:
        try:
            deck.append(parse_card(text))
        except Unreadable:
            unreadable.append(_quoted(text))
    counts = Counter(deck)
    faults = {
        "junk": unreadable[:5],
        "repeated": [card for card in DECK if counts[card] > 1],
        "missing": [card for card in DECK if not counts[card]],
    }
    if found := {fault: with_commas(cards) for fault, cards in faults.items() if cards}:
        raise Unreadable(_BAD_DECKS[" ".join(found)].format(**found))
    return tuple(deck)
