"""The first menu. Each way out of it is a command that could have been typed, so both start alike."""

from collections.abc import Iterator
from functools import partial

from cli.games import describe, words_for
from cli.menus.hot_seat import HotSeat
from cli.menus.house_rules import ChoosingRules
from cli.menus.menu import Button, MenuPicture, Row, Text, name_entry, named
from cli.menus.options import Options
from cli.menus.tables import NearbyTables
from cli.saved_rules import as_arguments, remember_choice
from cli.settings import BOTS, Settings
from cli.words import menus as words
from cli.words.phrases import marked, titled, versus
from p2p.device.home import Home
from p2p.engine import Rules
from p2p.net.network import Network
from p2p.room.returning import latest_host

Command = list[str]  # the words after `fourhand`; none, to leave

FAIRNESS, REPLAY, STANDINGS = ["verify", "--browse"], ["replay"], ["standings", "--browse"]
LOOKING_BACK = (FAIRNESS, REPLAY, STANDINGS)  # what goes wrong in these is only a notice at the door


def quick_game(settings: Settings, rules: Rules) -> Command:
    """The command for one person against three bots."""
    return ["play", *as_arguments(rules), "--seats", ",".join(["me", *[settings.bots] * 3])]


class FrontDoor(ChoosingRules[Command]):
    """The menu that `fourhand` opens with no command.

    It opens where it was left: at a preset, or at saved rules.
    """

    back_means = words.LEAVE

    def __init__(self, settings: Settings, name: str, network: Network) -> None:
        super().__init__(settings, settings.chosen_rules)
        if chosen := self.saved.chosen:
            super().choose(self.saved.by_name[chosen], chosen)
        self.name, self.tables = name, NearbyTables(self, network, self._join)
        self._ways_back = list(self._ways_to_the_past())

    async def run(self) -> Command:
        return await self.tables.look_until(self.outcome)

    def back(self) -> None:
        self.finish([])

    def choose(self, rules: Rules, saved_as: str | None = None) -> None:
        """Take these rules, and remember them for the next time that the menu opens."""
        super().choose(rules, saved_as)
        self.keep("rules", rules.preset.name)
        if saved_as != self.saved.chosen and not self.current.notice:
            with self.changing_the_file():
                remember_choice(saved_as)

    def picture(self) -> MenuPicture:
        rules, arguments = self.rules, as_arguments(self.rules)
        lessons = [words.LEARN.format(title=plan.title) for plan in words_for(rules).lessons(rules)]
        rows = [
            words.NEARBY,
            *self.tables.rows(),
            "",
            self._way(words.QUICK_GAME, quick_game(self.settings, rules)),
            self.game_row(),
            self._way(words.HOST, ["host", *arguments]),
            self._way(words.PHONES, ["host", "--phones", *arguments]),
            Button(words.HOT_SEAT, lambda: self.open(HotSeat(self.settings, self.name, self._play))),
            *(self._way(caption, ["learn", *arguments]) for caption in lessons[:1]),
            *self._ways_back,
            "",
            Text(words.HOW_TO_PLAY, describe(rules)),
            Button(words.HOUSE_RULES, partial(self.show, self.house_rules)),
            self.setting_row(words.BOTS, "bots", named(BOTS)),
            name_entry(words.NAME, self.name, self._rename),
            Button(words.OPTIONS, lambda: self.open(Options(self.settings))),
        ]
        return MenuPicture("fourhand", [words.WELCOME], rows)

    def _way(self, caption: words.Caption, command: Command) -> Row:
        """A row that leaves the menu for a command."""
        return Button(caption, partial(self.finish, command))

    def _ways_to_the_past(self) -> Iterator[Row]:
        """The rows that resume or look back, as far as anything is stored for them."""
        unfinished, host = Home().unfinished(), latest_host()
        for match in unfinished[:1]:
            teams = versus(marked(match.charter.seats))
            caption = words.RESUME_MATCH.format(game=titled(match.rules), teams=teams)
            yield self._way(caption, ["resume", match.table_id])
        if host and not unfinished:
            yield self._way(words.RESUME_ROOM.format(host=host), ["resume"])
        if Home().records():
            yield self._way(words.WAS_IT_FAIR, FAIRNESS)
            yield self._way(words.REPLAY, REPLAY)
            yield self._way(words.STANDINGS, STANDINGS)

    def _play(self, options: Command) -> None:
        self.finish(["play", *as_arguments(self.rules), *options])

    def _join(self, address: str, code: list[str]) -> None:
        self.finish(["join", "--at", address, *code])

    def _rename(self, name: str) -> None:
        self.name = name
        self.keep("name", name)
