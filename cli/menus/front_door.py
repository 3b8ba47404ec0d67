"""The first menu. Each way out of it is a command that could have been typed, so both start alike."""

from collections.abc import Iterator, Sequence
from functools import partial

from cli.games import describe, words_for
from cli.menus.hot_seat import HotSeat
from cli.menus.house_rules import RememberedRules, SwitchesMenu
from cli.menus.menu import Button, Entry, Menu, Row, Text
from cli.menus.options import Options, bots_row
from cli.menus.tables import Invitation, NearbyTables
from cli.saved_rules import as_arguments
from cli.settings import Settings
from cli.words.phrases import versus
from p2p.device.home import Unfinished
from p2p.engine import Rules
from p2p.net.network import Network
from p2p.text import MAX_NAME, clean

Command = list[str]  # the words after `fourhand`; none, to leave

REPLAY, STANDINGS = ["replay"], ["standings", "--browse"]
LOOKING_BACK = (REPLAY, STANDINGS)  # the door opens again after these


def quick_game(settings: Settings, rules: Rules) -> Command:
    return ["play", *as_arguments(rules), "--seats", ",".join(["me", *[settings.bots] * 3])]


class FrontDoor(Menu[Command]):
    back_means = "leave"

    def __init__(
        self,
        settings: Settings,
        name: str,
        network: Network,
        unfinished: Sequence[Unfinished],
        played: bool,
        room: str | None = None,
    ) -> None:
        """`room` names the host of one that `resume` would go back to."""
        super().__init__(settings)
        self.name, self._unfinished, self._played = name, unfinished, played
        self._room = room
        self._picker = RememberedRules(settings, self.complain)
        self.tables = NearbyTables(self, network, self._join)

    async def run(self) -> Command:
        return await self.tables.look_until(self.outcome)

    def title(self) -> str:
        return "fourhand"

    def intro(self) -> list[str]:
        return ["Court Piece and All Fours, for four. New to both? A Quick game explains each turn."]

    def back(self) -> None:
        self.finish([])

    def rows(self) -> list[Row]:
        return [*self._ways(), "", *self._choices(), "", "Tables nearby", *self.tables.rows()]

    def _ways(self) -> Iterator[Row]:
        settings, rules = self.settings, self._picker.rules

        def way(label: str, command: Command, about: str) -> Row:
            return Button(label, partial(self.finish, command), about)

        yield way("Quick game", quick_game(settings, rules), "you and three bots")
        for plan in words_for(rules).lessons(rules)[:1]:
            yield way("Learn", ["learn", *as_arguments(rules)], f"a guided deal of {plan.title}")
        yield Button("Hot-seat", self._open_hot_seat, "two or more people at this keyboard")
        yield way(
            "Phones",
            ["host", "--phones", *as_arguments(rules)],
            "friends scan one code to sit, queue or watch",
        )
        yield way("Host", ["host", *as_arguments(rules)], "open a table for friends on this network")
        for match in self._unfinished[:1]:
            yield way(
                "Resume", ["resume", match.table_id], f"{match.rules.preset.name}: {versus(match.names)}"
            )
        if self._room and not self._unfinished:
            yield way("Resume", ["resume"], f"go back to {self._room}'s room")
        if self._played:
            yield way("Replay", REPLAY, "a past match, with every hand face up")
            yield way("Standings", STANDINGS, "who has won most, and with whom")

    def _choices(self) -> list[Row]:
        house_rules = partial(self.open, SwitchesMenu(self.settings, self._picker))
        return [
            *self._picker.rows(),
            bots_row(self),
            Entry("Name", self.name, self._rename, MAX_NAME),
            Text("How to play", describe(self._picker.rules), "these rules in full"),
            Button("House rules", house_rules, "change any rule, and save them under a name"),
            Button("Options", partial(self.open, Options(self.settings)), "pace, coach, bell and colours"),
        ]

    def _join(self, invitation: Invitation) -> None:
        self.finish(["join", "--at", invitation.address, *filter(None, [invitation.code])])

    def _rename(self, typed: str) -> None:
        if name := clean(typed, MAX_NAME):
            self.name = name
            self.remember("name")(name)

    def _open_hot_seat(self) -> None:
        def start(options: Command) -> None:
            self.finish(["play", *as_arguments(self._picker.rules), *options])

        self.open(HotSeat(self.settings, self.name, start))
