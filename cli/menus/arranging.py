"""What a host changes between matches: one seat, the people, and what is played."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from cli.games import describe
from cli.menus.house_rules import HouseRules
from cli.menus.lobby import seating_of
from cli.menus.menu import Button, Choice, Entry, Menu, Row, Seating, Text, switch
from cli.menus.options import bots_row
from cli.session.room_picture import room_picture
from cli.settings import Settings
from cli.words import room as words
from cli.words.errors import explain
from p2p.device.players import Player
from p2p.engine import Rules
from p2p.engine.cards import SEATS
from p2p.net.link import Refused
from p2p.room.evening import Rotate
from p2p.room.hosting import HostRoom
from p2p.text import MAX_NAME, clean

_ROTATIONS: dict[Rotate, str] = {"losers": "the losers", "all": "all four", "none": "nobody"}


class _Arranging(Menu[None]):
    def __init__(self, settings: Settings, room: HostRoom) -> None:
        super().__init__(settings)
        self._room = room

    def seating(self) -> Seating:
        return seating_of(room_picture(self._room, self._room.evening.host))

    def _try(self, act: Callable[[], object]) -> bool:
        try:
            act()
        except Refused as refusal:
            self.notice = str(explain(refusal))
            return False
        return True


class SeatMenu(_Arranging):
    def __init__(self, settings: Settings, room: HostRoom, seat: int) -> None:
        super().__init__(settings, room)
        self._seat = seat

    def title(self) -> str:
        return f"Seat {self._seat}: {self._occupant(self._seat)}"

    def rows(self) -> list[Row]:
        return [Button(label, partial(self._do, act), about) for label, act, about in self._changes()]

    def _changes(self) -> Iterator[tuple[str, Callable[[], object], str]]:
        room, evening, seat, bots = self._room, self._room.evening, self._seat, self.settings.bots
        for other in SEATS:
            if other != seat:
                yield f"Swap with seat {other}", partial(room.swap, seat, other), self._occupant(other)
        if (person := evening.at(seat)) is None:
            fill = partial(room.enter, seat=seat)
            yield "Seat a bot", partial(fill, [Player("bot", f"Bot {seat}", bots)]), bots
            yield (
                "Seat someone here",
                partial(fill, [Player("human", f"Player {seat + 1}")]),
                "at this keyboard",
            )
            yield "Seat a phone", partial(fill, [Player("phone", f"Phone {seat}")]), "in its browser"
            return
        if person.kind != "bot":
            yield "Sit out", partial(room.watch, person.name), f"{person.name} watches, and may queue again"
        if person.name != evening.host or person.kind == "bot":
            yield "Remove", partial(room.remove, person.name), "the seat is open again"

    def _occupant(self, seat: int) -> str:
        there = room_picture(self._room, None).seats[seat]
        return words.tagged(there.name, there.tag) if there.name else "open"

    def _do(self, act: Callable[[], object]) -> None:
        if self._try(act):
            self.back()


class People(_Arranging):
    def title(self) -> str:
        return "People"

    def intro(self) -> list[str]:
        return ["Removing a guest's computer also changes the code."] if self._room.code else []

    def rows(self) -> list[Row]:
        room, evening = self._room, self._room.evening
        rows: list[Row] = [Entry("Add", "", self._add, MAX_NAME, "someone at this keyboard, by name")]
        if room.code:
            rows.append(Button("New code", room.new_code, "the old one stops working"))
        others = [p.name for p in evening.people if p.kind != "bot" and p.name != evening.host]
        return (
            rows
            + [
                Button(f"Remove {name}", partial(room.remove, name), words.where(evening, name))
                for name in others
            ]
            + [Button("Done", self.back)]
        )

    def _add(self, typed: str) -> None:
        if name := clean(typed, MAX_NAME):
            self._try(partial(self._room.admit, Player("human", name)))


class NextMatch(_Arranging):
    def title(self) -> str:
        return "Game and rules"

    def intro(self) -> list[str]:
        return [
            f"{room_picture(self._room, None).terms}.",
            "Guests are asked to agree to new rules or hints.",
        ]

    def rows(self) -> list[Row]:
        room, evening = self._room, self._room.evening
        rules, format = evening.rules, evening.format
        lengths = {n: str(n) for n in sorted({1, 3, 5, 7, format.best_of})}
        return [
            Button(
                "Rules",
                partial(self.open, HouseRules(self.settings, rules, self._set_rules)),
                "the game, and any house rule",
            ),
            Choice(
                "Best of",
                lengths,
                format.best_of,
                lambda n: room.set_format(replace(format, best_of=n)),
                "matches, as one turn at the table",
            ),
            Choice(
                "Who gets up",
                _ROTATIONS,
                format.rotate,
                lambda who: room.set_format(replace(format, rotate=who)),
                "when someone is waiting",
            ),
            switch(
                "Hints", evening.terms.hints, partial(room.set_rules, rules), "for everyone, or for nobody"
            ),
            bots_row(self),
            Text("How to play", describe(rules), "these rules in full"),
            "",
            Button("Done", self.back),
        ]

    def _set_rules(self, rules: Rules) -> None:
        self._room.set_rules(rules, self._room.evening.terms.hints)
