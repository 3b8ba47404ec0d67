"""The standings as a menu. A player's row opens to show how each partnership has done."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from cli.concurrency import alongside
from cli.menus.checking import check_each
from cli.menus.menu import Menu, MenuPicture, Row, Text
from cli.settings import Settings
from cli.words import standings as words
from cli.words.menus import FRIENDS_TOO, PAIRS, PLAYERS, STANDINGS, Caption, left_out
from p2p.standings.memory import Checked
from p2p.standings.selection import Selection
from p2p.standings.totals import Ranking, Standings, StandingsRow, add_up


class StandingsMenu(Menu[None]):
    """The standings, with a row for each player; or the progress, while `new` records are being checked."""

    def __init__(
        self, settings: Settings, checked: Mapping[Path, Checked], new: Sequence[Path], selection: Selection
    ) -> None:
        super().__init__(settings)
        self._checked, self._new, self._selection = dict(checked), new, selection
        self._done, self.busy = 0, bool(new)

    async def run(self) -> None:
        await alongside(self.outcome, check_each(self._new, self._take))

    def _take(self, record: Path, result: Checked) -> None:
        self._checked[record] = result
        self._done += 1
        self.busy = self._done < len(self._new)
        self.changed()

    @cached_property
    def _standings(self) -> Standings:
        return add_up(self._selection.of(self._checked))

    def picture(self) -> MenuPicture:
        if self.busy:
            return MenuPicture(STANDINGS.label, words.checking(self._done, len(self._new)), [])
        standings = self._standings
        rows: list[Row] = []
        for game, ranking in standings.by_game.items():
            rows += [game] if len(standings.by_game) > 1 else []
            for heading, lines in ((PLAYERS, ranking.players), (PAIRS, ranking.pairs)):
                if lines:
                    rows += [heading, *(self._row(line, ranking) for line in lines), ""]
        if reasons := words.left_out(standings):
            rows.append(Text(left_out(len(reasons)), reasons))
        return MenuPicture(STANDINGS.label, [words.summary(standings), FRIENDS_TOO], rows)

    def back(self) -> None:
        self.finish(None)

    def _row(self, line: StandingsRow, ranking: Ranking) -> Text:
        """A player's or a pair's row. A player's opens to the results with each partner."""
        pairs = [pair for pair in ranking.pairs if set(line.names) < set(pair.names)]
        details = [words.in_a_sentence(words.named(each), each) for each in (line, *pairs)]
        return Text(Caption(words.named(line), words.results(line)), details)
