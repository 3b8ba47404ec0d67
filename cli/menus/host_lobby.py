"""Before a network match, the host gives out the code and arranges the seats."""

from collections.abc import Callable, Iterator
from functools import partial

from cli.failure import INTERRUPTED, Failure
from cli.games import describe
from cli.menus.menu import Button, Menu, Row, Seating, Text, switch
from cli.menus.options import bots_row
from cli.menus.seating_plan import occupant, phone_note, rules_in_brief, seating_of
from cli.settings import Settings
from cli.words.network import how_to_join
from cli.words.phrases import count
from p2p.device.hosting import HostLobby
from p2p.device.match import Match
from p2p.device.plan import Plan
from p2p.device.players import Player
from p2p.engine.cards import SEATS, team


class HostMenu(Menu[Match]):
    back_means = "close the table"

    def __init__(self, settings: Settings, lobby: HostLobby) -> None:
        super().__init__(settings)
        self._lobby = lobby
        lobby.on_change = lambda *_: self.changed()

    async def run(self) -> Match:
        return await self._lobby.match()

    def go_unasked(self) -> bool:
        return True

    def title(self) -> str:
        return "Your table is open"

    def intro(self) -> list[str]:
        lobby = self._lobby
        rules, *changes = rules_in_brief(lobby.plan.rules)
        if lobby.code_spent:
            return ["There were too many wrong guesses, so the code no longer works. Choose New code."]
        return [
            *how_to_join(lobby.network, lobby.code, lobby.links),
            f"{rules} {'; '.join(changes)}.",
            *phone_note(lobby.plan),
        ]

    def seating(self) -> Seating:
        return seating_of(self._lobby.plan)

    def rows(self) -> list[Row]:
        lobby, plan = self._lobby, self._lobby.plan
        start = partial(lobby.start, self.settings.bots)
        rows: list[Row] = [
            *(
                Button(plan.seats[at].name, partial(self._open_seat, at), _where(plan, at))
                for at in (0, 2, 1, 3)
            ),
            "",
            Button("Start now", start, f"with {count(_free(plan), 'bot')}; or wait for a full table"),
            bots_row(self),
            switch("Hints", plan.hints, lobby.allow_hints, "for everyone, or for nobody"),
            Text("Rules", describe(plan.rules), "read them in full"),
        ]
        if lobby.code:
            rows.append(Button("New code", lobby.new_code, "the old one stops working"))
        return rows

    def back(self) -> None:
        plan = self._lobby.plan
        if _free(plan) + len(plan.mine) == len(SEATS):
            _close_the_table()
        self.open(_Closing(self.settings))

    def _open_seat(self, seat: int) -> None:
        self.open(_SeatMenu(self.settings, self._lobby, seat))


class _SeatMenu(Menu[None]):
    def __init__(self, settings: Settings, lobby: HostLobby, seat: int) -> None:
        super().__init__(settings)
        self._lobby, self._seat = lobby, seat

    def title(self) -> str:
        return f"Seat {self._seat}: {occupant(self._lobby.plan, self._seat)}"

    def seating(self) -> Seating:
        return seating_of(self._lobby.plan)

    def rows(self) -> list[Row]:
        return [Button(label, partial(self._do, act), about) for label, act, about in self._changes()]

    def _changes(self) -> Iterator[tuple[str, Callable[[], object], str]]:
        lobby, plan, seat, bots = self._lobby, self._lobby.plan, self._seat, self.settings.bots
        for other in SEATS:
            if other != seat:
                yield f"Swap with seat {other}", partial(lobby.swap, seat, other), occupant(plan, other)
        if plan.seats[seat].kind == "open":
            fill = partial(partial, lobby.seat, seat)
            yield "Seat a bot", fill(Player("bot", f"Bot {seat}", bots)), bots
            yield "Seat someone here", fill(Player("human", f"Player {seat + 1}")), "at this keyboard"
            yield "Seat a phone", fill(Player("phone", f"Phone {seat}")), "in its browser"
        elif list(plan.mine) != [seat]:
            yield "Remove", partial(lobby.remove, seat), "the seat is open again"

    def _do(self, act: Callable[[], object]) -> None:
        self.back()
        act()


class _Closing(Menu[None]):
    def title(self) -> str:
        return "Close the table, and send its guests away?"

    def rows(self) -> list[Row]:
        return [Button("Keep it open", self.back), Button("Close it", _close_the_table)]


def _close_the_table() -> None:
    raise Failure("You closed the table.", INTERRUPTED)


def _where(plan: Plan, seat: int) -> str:
    marks, kind = [f"team {'AB'[team(seat)]}", f"seat {seat}"], plan.seats[seat].kind
    if kind in ("phone", "bot"):
        marks.append(kind)
    if seat in plan.mine:
        marks.append("on this computer")
    return ", ".join(marks)


def _free(plan: Plan) -> int:
    return sum(place.kind == "open" for place in plan.seats)
