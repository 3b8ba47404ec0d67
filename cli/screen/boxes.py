"""Boxes of text: to read, to answer, or to hold a deal's score."""

from collections.abc import Callable, Sequence

from cli.screen.canvas import Area, Canvas, StyledLine, clip, pad, wrapped
from cli.screen.page import Layer
from cli.session.picture import Action, Confirmation, Picture
from cli.words import screen as words
from cli.words.scoreboard import Board
from cli.words.screen import Keys
from cli.words.table import match_board

WIDTH = 78
_FAR = 10**6
_SCROLL = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "home": -_FAR, "end": _FAR}


class TextBox(Layer):
    """A page of text. `lines` may change while it is up."""

    def __init__(self, title: str, lines: Callable[[], Sequence[str]], from_end: bool = False) -> None:
        self._title, self._lines, self._skip = title, lines, _FAR if from_end else 0

    def draw(self, canvas: Canvas, over: Area) -> None:
        self._skip = _draw_text(canvas, over, self._title, [("", line) for line in self._lines()], self._skip)

    def press(self, key: str) -> None:
        self._skip += _SCROLL.get(key, 0)
        self.closed = key not in _SCROLL

    def keys(self) -> Keys:
        return words.READING_KEYS


class ConfirmationBox(TextBox):
    """The session's second question. Any key that is no other answer is its no."""

    def __init__(self, asked: Confirmation, answers: Sequence[Action], do: Callable[[Action], None]) -> None:
        super().__init__(asked.question, lambda: asked.details)
        self._answers, self._do = answers, do

    def press(self, key: str) -> None:
        self._do(next((each for each in self._answers if each.key == key.lower()), self._answers[-1]))

    def keys(self) -> Keys:
        return {answer.key: answer.label for answer in self._answers}


def draw_box(canvas: Canvas, over: Area, title: str, height: int) -> Area:
    """Draw an empty titled box, with room for `height` lines if `over` has it. Returns its inside."""
    box = over.centred(WIDTH, height + 2)
    canvas.frame(box)
    canvas.write(box.x + 2, box.y, f" {clip(title, box.width - 6)} ", "class:accent")
    return box.inset(2, 1)


def spaced(paragraphs: Sequence[str]) -> list[str]:
    """The paragraphs, with an empty line between each and the next."""
    return [line for paragraph in paragraphs for line in ("", paragraph)][1:]


def draw_score(canvas: Canvas, over: Area, picture: Picture) -> None:
    """Draw the deal's points in the order that they count, and at the end of the match its scoreboard."""
    sheet, ending, lines = picture.sheet, picture.ending, list[StyledLine]()
    if sheet:
        for line in sheet.lines:
            side = "" if line.team is None else picture.voice.side(line.team)
            points = f"+{line.points}" if side else ""
            row = f"{line.name:10}{points:3} {pad(side, 22)} {line.why}"
            lines.append(("" if side else "class:quiet", clip(row, WIDTH - 4)))
        if not lines:
            lines.append(("", sheet.headline))
        elif not (ending and ending.board):
            lines += [("", ""), ("", sheet.headline)]
    if ending:
        lines += [*_board(ending.board), *(("class:accent", line) for line in ending.remarks)]
    elif sheet:
        lines += [*_board(match_board(picture.voice, sheet.score)), ("", sheet.next_dealer)]
    if sheet and sheet.verdict:
        lines.append(("class:quiet", f"✓ {sheet.verdict}" if sheet.verified else sheet.verdict))
    if len(wrapped(WIDTH - 4, *lines)) > over.height - 2:  # it cannot be scrolled
        lines = [(style, text) for style, text in lines if text]
    _draw_text(canvas, over, words.MATCH_OVER if ending else words.DEAL.format(deal=picture.deal), lines)


def _board(board: Board | None) -> list[StyledLine]:
    """The lines of a scoreboard, with a gap above and below."""
    if not board:
        return []
    heading, *rows = board.lines()
    return [
        ("", ""),
        ("class:quiet", heading),
        *(("class:strong", clip(row, WIDTH - 4)) for row in rows),
        ("", ""),
    ]


def _draw_text(canvas: Canvas, over: Area, title: str, lines: Sequence[StyledLine], skip: int = 0) -> int:
    """Draw a box of text, scrolled down by at most `skip` lines. Returns how far it really is."""
    lines = wrapped(min(WIDTH, over.width) - 4, *lines)
    inside = draw_box(canvas, over, title, len(lines))
    skip = max(0, min(skip, len(lines) - inside.height))
    canvas.lines(inside.x, inside.y, lines[skip : skip + inside.height])
    if skip + inside.height < len(lines):
        canvas.write(inside.right - 10, inside.bottom, f" ↓ {words.MORE} ", "class:accent")
    return skip
