"""The chances of a match, drawn in characters: a bar for each deal, up or down from evens."""

from collections.abc import Sequence
from math import ceil

from cli.words.review import CHANCE_METHOD, Chance
from cli.words.voice import Voice
from p2p.i18n import pgettext

ROWS = 5  # on each side of evens. Half a row is 5%.
WIDTH = 66  # of the bars, in all
_WIDEST_BAR = 5
_SCALE = {0: "100%", ROWS: "50%", 2 * ROWS: "100%"}


def plot(voice: Voice, team: int, chances: Sequence[Chance], shown: int | None = None) -> list[str]:
    """The lines of the chart, with `team` on top and a mark under the deal that is `shown`.

    In a long match a bar spans several deals.
    """
    stride = ceil((len(chances) - 1) / WIDTH)
    bars = chances[:0:-stride][::-1]
    width = min(_WIDEST_BAR, WIDTH // len(bars))
    columns = [_column(bar.percent(team)) for bar in bars]
    rows = [
        "".join(_widened(column[row], width) for column in columns).rstrip() for row in range(2 * ROWS + 1)
    ]
    lines = [f"{_SCALE.get(y, ''):>4} │{row}" for y, row in enumerate(rows)]
    marks = [_mark(bars, team, shown, width)] if shown else []
    numbers = pgettext("the axis of a chart", "Deal").ljust(6) + _numbers([bar.deal for bar in bars], width)
    top, bottom = (f"{arrow} {voice.side(side)}" for arrow, side in (("↑", team), ("↓", 1 - team)))
    return [top, *lines, numbers, *marks, bottom, CHANCE_METHOD]


def _mark(bars: Sequence[Chance], team: int, deal: int, width: int) -> str:
    at = sum(bar.deal < deal for bar in bars)
    column, figure = 6 + width * at, f"{bars[at].percent(team)}%"
    return f"{figure} ▲".rjust(column + 1)


def _column(percent: int) -> str:
    """The characters of one bar, from top to bottom."""
    whole, half = divmod(round(abs(percent - 50) * 2 * ROWS / 50), 2)
    bar = ("█" * whole + ("▄" if percent > 50 else "▀") * half).ljust(ROWS)
    return f"{bar[::-1]}─{' ' * ROWS}" if percent > 50 else f"{' ' * ROWS}─{bar}"


def _widened(cell: str, width: int) -> str:
    return cell * width if cell == "─" or width < 3 else cell * (width - 1) + " "


def _numbers(deals: Sequence[int], width: int) -> str:
    """The deals' numbers, as many as fit under the bars."""
    every = ceil((len(str(deals[-1])) + 1) / width)
    return "".join(str(deal).ljust(width * every) for deal in deals[::every]).rstrip()
