"""Results as small tables: a match with its series, and the evening's tally."""

from collections.abc import Sequence
from dataclasses import dataclass

from cli.words.phrases import side_name
from cli.words.voice import Score
from p2p.i18n import pgettext

MATCH = pgettext("over the points of a match", "Match")
GAMES = pgettext("over the matches won in a series", "Games")
WON = pgettext("over a number of matches", "Won")
PLAYED = pgettext("over a number of matches", "Played")


@dataclass(frozen=True)
class BoardRow:
    """A team or a player, with a figure for each column."""

    name: str
    figures: tuple[int, ...]
    won: bool = False


@dataclass(frozen=True)
class Board:
    """A table of figures, which a page draws and a terminal prints."""

    columns: tuple[str, ...]
    rows: tuple[BoardRow, ...]

    def lines(self) -> list[str]:
        """The table as a terminal prints it.

        Names come last, so that no script's width or direction can push a figure out of its column.
        """
        lines = ["  ".join(self.columns)]
        for row in self.rows:
            cells = zip(row.figures, self.columns, strict=True)
            figures = "  ".join(str(figure).rjust(len(column)) for figure, column in cells)
            lines.append(f"{figures}  {row.name}{' ★' * row.won}")
        return lines


def scoreboard(
    pairs: Sequence[Sequence[str]], first: int, score: Score, winner: int | None, games: Score | None = None
) -> Board:
    """A row for each team, so that a match and its series cannot be told in different orders.

    All but `first`, the team of the top row, is given by team.
    """
    rows = (
        BoardRow(
            side_name(pairs[team]),
            (score[team], games[team]) if games else (score[team],),
            team == winner,
        )
        for team in (first, 1 - first)
    )
    return Board((MATCH, GAMES) if games else (MATCH,), tuple(rows))
