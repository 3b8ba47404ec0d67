"""A grid of character cells. Everything is drawn here, so nothing that is written can move anything else."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.utils import get_cwidth

from cli.words.glyphs import Glyphs, has_known_width

Click = Callable[[], object]
Cell = tuple[str, str, Click | None]  # style, character, what a click on it does
StyledLine = tuple[str, str]  # style and text

# Joined, toned and restyled emoji are written as their parts, whose widths are far less in dispute.
_UNSTEADY = re.compile("[\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef]")
_CARD = re.compile(r"((?:\b(?:10|[2-9JQKA]))?[♠♥♦♣])")


def _steady(text: str) -> str:
    """The text without control characters, or the marks on whose width terminals disagree."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(c for c in _UNSTEADY.sub("", text) if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


@cache
def _cells(character: str) -> int:
    """How many cells a character takes.

    A spacing mark, like the vowel signs of किशोर, takes a cell, though `wcwidth` gives it none alone.
    """
    return 1 if unicodedata.category(character) == "Mc" else get_cwidth(character)


def width_of(text: str) -> int:
    """How many cells the text takes."""
    return sum(map(_cells, _steady(text)))


def _fitting(text: str, width: int) -> str:
    """The longest start of `text` that fits."""
    for end, character in enumerate(text):
        width -= width_of(character)
        if width < 0:
            return text[:end]
    return text


def clip(text: str, width: int) -> str:
    """The text, cut short with an ellipsis if it is wider than `width` cells."""
    return text if width_of(text) <= width else _fitting(text, width - 1) + "…"


def pad(text: str, width: int) -> str:
    """The text, clipped or filled with spaces to exactly `width` cells."""
    text = clip(text, width)
    return text + " " * (width - width_of(text))


def wrap(text: str, width: int) -> list[str]:
    """Like `textwrap.wrap`, but by cells on the screen, and keeping the first line's indent."""
    lines, indent = [], " " * (len(text) - len(text.lstrip(" ")))
    while width_of(text) > width:
        most = _fitting(text, width + 1).rfind(" ")
        end = most if most > len(indent) else len(_fitting(text, width))
        lines.append(text[:end])
        text = indent + text[end:].lstrip(" ")
    return [*lines, text]


def wrapped(width: int, *paragraphs: StyledLine) -> list[StyledLine]:
    """The lines of these paragraphs, each in the style of its own."""
    return [(style, line) for style, text in paragraphs for line in wrap(text, width)]


@dataclass(frozen=True)
class Area:
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> int:
        return self.x + self.width // 2

    def inset(self, across: int, down: int = 0) -> "Area":
        """What is left inside margins of this size."""
        return Area(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: int, height: int) -> "Area":
        """An area of this size in the middle of this one, shrunk to fit if need be."""
        width, height = min(width, self.width), min(height, self.height)
        return Area(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


class Canvas:
    """One frame, as a grid of cells that each have a style, a character and a click."""

    def __init__(self, width: int, height: int, glyphs: Glyphs) -> None:
        self.area = Area(0, 0, width, height)
        self._glyphs, self.can_show = glyphs, glyphs.can_show
        self._rows: list[list[Cell]] = [[("", " ", None)] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str = "", click: Click | None = None) -> int:
        """Write one line, losing whatever falls outside. Returns the column after it."""
        if not 0 <= y < self.area.height:
            return x
        row, start = self._rows[y], x
        for character in _steady(text):
            width, shown = _cells(character), self._glyphs.cell(character)
            if width == 0 and max(start, 0) < x <= len(row) and shown == character:
                base = x - 1 if row[x - 1][1] else x - 2
                row[base] = (style, row[base][1] + character, click)
            elif width and 0 <= x <= len(row) - width:
                self._split_wide(row, x)
                self._split_wide(row, x + width)
                second = "" if shown == character else shown
                row[x : x + width] = [(style, shown, click), (style, second, click)][:width]
            x += width
        return x

    @staticmethod
    def _split_wide(row: list[Cell], x: int) -> None:
        """Blank a wide character that straddles the left edge of cell `x`, since half cannot be shown."""
        if x < len(row) and not row[x][1]:
            row[x - 1] = row[x] = (row[x][0], " ", None)

    def prose(self, x: int, y: int, text: str, style: str = "", click: Click | None = None) -> int:
        """Write a line in which cards take the colour of their suit."""
        for index, part in enumerate(_CARD.split(text)):
            x = self.write(x, y, part, f"{style} class:{suit_style(part[-1])}" if index % 2 else style, click)
        return x

    def lines(self, x: int, y: int, lines: Iterable[StyledLine]) -> None:
        """Write lines of prose, one below another."""
        for row, (style, text) in enumerate(lines, start=y):
            self.prose(x, row, text, style)

    def centre(self, middle: int, y: int, text: str, style: str = "", click: Click | None = None) -> None:
        """Write one line, centred on the column `middle`."""
        self.write(middle - width_of(text) // 2, y, text, style, click)

    def fill(self, area: Area, style: str = "") -> None:
        for y in range(area.y, area.bottom):
            self.write(area.x, y, " " * area.width, style)

    def frame(self, area: Area, style: str = "", click: Click | None = None) -> None:
        """Draw an empty box with rounded corners."""
        inner = area.width - 2
        for y in range(area.y, area.bottom):
            left, line, right = "╭─╮" if y == area.y else "╰─╯" if y == area.bottom - 1 else "│ │"
            self.write(area.x, y, left + line * inner + right, style, click)

    def recede(self) -> None:
        """Put all that has been drawn so far behind what follows: grey, and deaf to clicks."""
        self._rows = [[("class:quiet", text, None) for _, text, _ in row] for row in self._rows]

    def click_at(self, y: int, characters: int) -> Click | None:
        """What a click does that lands after so many characters of a row."""
        for _, text, click in self._rows[y]:
            characters -= len(text + _padding(text))
            if characters < 0:
                return click
        return None

    def fragments(self, frame: int) -> StyleAndTextTuples:
        """The whole grid for prompt_toolkit. `frame` counts the times that it has been drawn."""
        fragments: StyleAndTextTuples = []
        for row in self._rows:
            if has_known_width("".join(text for _, text, _ in row)):
                fragments += _runs(row)
            else:
                fragments += _pinned(row, frame)
            fragments.append(("", "\n"))
        return fragments[:-1]


def _runs(cells: Iterable[Cell], mark: str = "") -> Iterator[tuple[str, str]]:
    """A fragment for each run of cells in one style, with `mark` added to the style."""
    for style, run in groupby(cells, key=lambda cell: cell[0]):
        yield f"{style} {mark}", "".join(text for _, text, _ in run)


def _padding(text: str) -> str:
    """A space for each cell of this text that prompt_toolkit does not count, to keep its columns true."""
    return " " * (width_of(text) - get_cwidth(text))


def _pinned(row: list[Cell], frame: int) -> Iterator[tuple[str, str]]:
    """A row with text that the terminal may make wider or narrower than we did, but only in its own place.

    That place is erased first, and afterwards the cursor is sent to the next column by number. The whole row
    is then written out, so that it covers any overrun: prompt_toolkit writes only cells whose style has
    changed, hence the mark, and stops at the last that has a colour, hence the grey.
    """
    mark, x = f"class:frame{frame % 2}", 0
    if (last := row[-1])[1] == " ":
        row = [*row[:-1], (f"class:quiet {last[0]}", " ", None)]
    for known, group in groupby(row, key=lambda cell: bool(cell[1]) and has_known_width(cell[1])):
        run = list(group)
        yield "[ZeroWidthEscape]", f"\x1b[{x + 1}G" if known else f"\x1b[{len(run)}X"
        yield from _runs(run, mark)
        yield f"{run[-1][0]} {mark}", _padding("".join(text for _, text, _ in run))
        x += len(run)


def suit_style(glyph: str) -> str:
    """The palette's name for the colour of a suit's symbol."""
    return {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}[glyph]
