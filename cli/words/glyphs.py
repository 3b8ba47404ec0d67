"""Stand-ins for the characters that a terminal cannot show."""

from dataclasses import dataclass

_SUITS = dict(zip("♠♥♦♣", "SHDC", strict=True))
_STAND_INS = _SUITS | dict(zip("╭╮╰╯─│░▌•★▲▸◂←→↑↓…–·“”’✓", '++++-|#|.*^><<>^v~--""\'+', strict=True))
_STAND_INS |= {"█": "#", "▀": '"', "▄": "_"}
_OUR_OWN = frozenset(_STAND_INS)


def has_known_width(text: str) -> bool:
    """Whether terminals agree on the text's width, as they do for ASCII and what the table is drawn with."""
    return text.isascii() or _OUR_OWN.issuperset(c for c in text if not c.isascii())


@dataclass(frozen=True)
class Glyphs:
    """The characters that one terminal can show.

    `suit_letters` is for a terminal whose encoding has the suits but whose font or voice does not.
    """

    encoding: str
    suit_letters: bool = False

    def can_show(self, text: str) -> bool:
        return text.encode(self.encoding, "replace").decode(self.encoding) == text

    def cell(self, character: str) -> str:
        if character.isascii():
            return character
        if self.can_show(character) and not (self.suit_letters and character in _SUITS):
            return character
        return _STAND_INS.get(character, "?")

    def line(self, text: str) -> str:
        return "".join(map(self.cell, text))
