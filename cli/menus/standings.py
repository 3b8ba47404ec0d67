"""The standings as a menu. A player's row opens to show how each partnership has done."""

from cli.menus.menu import Menu, MenuPicture, Row, Text
from cli.settings import Settings
from cli.words import standings as words
from cli.words.menus import FRIENDS_TOO, PAIRS, PLAYERS, STANDINGS, Caption, left_out
from p2p.standings.totals import Ranking, Standings, StandingsRow


class StandingsMenu(Menu[None]):
    """The standings, with a row for each player."""

    def __init__(self, settings: Settings, standings: Standings) -> None:
        super().__init__(settings)
        self._standings = standings

    def picture(self) -> MenuPicture:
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
