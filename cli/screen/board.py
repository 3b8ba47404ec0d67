"""What a menu keeps in view besides its rows: small tables of figures, lines of news, and talk."""

from collections.abc import Sequence
from dataclasses import replace

from cli.menus.menu import MenuPicture
from cli.screen.canvas import Area, Canvas, clip, pad, width_of, wrapped
from cli.words.screen import and_more

MOST_TALK, A_SCOREBOARD = 6, 3  # lines
WIDEST_TABLE, GAP = 40, 2  # cells


def draw_board(canvas: Canvas, area: Area, menu: MenuPicture, spare: int) -> int:
    """Draw the figures, the board and the talk at the foot of `area`, in at most `spare` lines.

    Returns how many that takes, with a gap above.
    """
    talk = wrapped(area.width, *(("class:talk", said) for said in menu.talk))
    room = max(0, spare - min(len(talk), 1 if menu.figures else 2))
    board = _side_by_side(menu.figures, min(room, max(A_SCOREBOARD, room - len(menu.board))), area.width)
    board += _cut(menu.board, room - len(board), area.width)
    lines = [("", text) for text in board] + talk[max(0, len(talk) - min(spare - len(board), MOST_TALK)) :]
    canvas.lines(area.x, area.bottom - len(lines), lines)
    return len(lines) + bool(lines)


def draw_figures(canvas: Canvas, area: Area, figures: Sequence[Sequence[str]]) -> Area:
    """Draw the tables one above another, at the right of `area`. Returns what is left of it."""
    if not figures:
        return area
    lines = [line for table in figures for line in ("", *table)][1:]
    width = _width(lines, area.height)
    canvas.lines(area.right - width, area.y, [("", line) for line in _cut(lines, area.height, width)])
    return replace(area, width=area.width - width - GAP)


def _side_by_side(tables: Sequence[Sequence[str]], height: int, width: int) -> list[str]:
    """The lines of these tables in a row, each cut to `height`."""
    lines = [""] * min(height, max(map(len, tables), default=0))
    for table in tables if lines else ():
        own = min(_width(table, height), width - width_of(lines[0]))
        cells = [*_cut(table, height, own), *[""] * height]
        lines = [line + pad(cell, own) + " " * GAP for line, cell in zip(lines, cells, strict=False)]
    return [line.rstrip() for line in lines]


def _width(table: Sequence[str], height: int) -> int:
    """How wide a table is, once it is cut to `height`."""
    return max(map(width_of, _cut(table, height, WIDEST_TABLE)), default=0)


def _cut(lines: Sequence[str], most: int, width: int) -> list[str]:
    """At most so many of these lines, of which the last says how many more there are."""
    shown = [_clip(line, width) for line in lines[:most]]
    if shown and (more := sum(map(bool, lines[most:]))):
        mark = f"  {and_more(more)}"
        shown[-1] = _clip(shown[-1], width - width_of(mark)) + mark
    return shown


def _clip(line: str, width: int) -> str:
    """A line cut to `width`, which keeps a winner's star."""
    return clip(line[:-2], width - 2) + " ★" if line.endswith(" ★") else clip(line, width)
