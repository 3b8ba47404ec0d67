"""Before a network match, a guest reads the rules and sits down."""

import asyncio
from collections.abc import Sequence

from cli.failure import INTERRUPTED, Failure
from cli.games import describe
from cli.menus.menu import Button, Menu, Row, Seating, Text
from cli.menus.seating_plan import occupant, phone_note, rules_in_brief, seating_of
from cli.settings import Settings
from cli.words.phrases import listed
from p2p.device.joining import GuestLobby
from p2p.device.match import Match
from p2p.device.plan import Plan
from p2p.device.players import Player

_TEAMS = {"Team A": (0, 2), "Team B": (1, 3)}


def _team(plan: Plan, seats: Sequence[int]) -> str:
    taken = [occupant(plan, seat) for seat in seats if plan.seats[seat].kind != "open"]
    return listed([*taken, "an open seat"][:2]) if taken else "two open seats"


class GuestMenu(Menu[Match]):
    back_means = "leave"

    def __init__(self, settings: Settings, lobby: GuestLobby, players: Sequence[Player], seat: int | None):
        super().__init__(settings)
        self._lobby, self._players, self._wanted = lobby, list(players), seat
        self._agreed = asyncio.Event()
        lobby.on_change = lambda *_: self.changed()

    def go_unasked(self) -> bool:
        self._agreed.set()
        return True

    async def run(self) -> Match:
        await self._agreed.wait()
        await self._lobby.sit(self._players, self._wanted)
        self.changed()
        return await self._lobby.match()

    def title(self) -> str:
        return "Waiting for the match to start" if self._agreed.is_set() else "Before you sit down"

    def intro(self) -> list[str]:
        plan = self._lobby.plan
        rules, *changes = rules_in_brief(plan.rules)
        hints = f"Hints are {'on' if plan.hints else 'off'} for everyone."
        return [rules, *(f"- {change}" for change in changes), hints, *phone_note(plan)]

    def seating(self) -> Seating:
        return seating_of(self._lobby.plan)

    def rows(self) -> list[Row]:
        plan = self._lobby.plan
        who = listed(player.name for player in self._players)
        rows: list[Row] = [] if self._agreed.is_set() else [Button("Sit down", self._agreed.set, f"as {who}")]
        rows += [Text("Rules", describe(plan.rules), "read them in full"), ""]
        rows += [f"{side}: {_team(plan, seats)}" for side, seats in _TEAMS.items()]
        return rows

    def back(self) -> None:
        raise Failure("You left the table.", INTERRUPTED)
