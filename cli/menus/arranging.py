"""The menus behind a host's lobby: one seat, the people, what is played, and who comes in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from cli.games import describe
from cli.menus.house_rules import HouseRules
from cli.menus.lobby import occupant, seating_of
from cli.menus.menu import Button, Choice, Menu, MenuPicture, Row, Text, name_entry, named
from cli.menus.web_page import Door
from cli.session.room_picture import room_picture, terms_of
from cli.settings import BOTS
from cli.words import menus as words
from cli.words.network import how_to_join
from cli.words.phones import TRUST_OF_ALL
from cli.words.phrases import default_name
from cli.words.room import where
from p2p.device.players import Player
from p2p.room.hosting import HostRoom


@dataclass(frozen=True)
class Arranging:
    lobby: Menu[Any]
    room: HostRoom

    def seat(self, seat: int) -> MenuPicture:
        who = list(map(occupant, room_picture(self.room, None).seats))
        rows = [Button(caption, partial(self._and_back, act)) for caption, act in self._changes(seat, who)]
        return self._picture(words.SEAT_OF.format(seat=seat, who=who[seat]), [], rows)

    def people(self) -> MenuPicture:
        room, evening = self.room, self.room.evening
        rows: list[Row] = [name_entry(words.ADD, "", self._add)]
        if room.code:
            rows.append(Button(words.NEW_CODE, room.new_code))
        for name in (p.name for p in evening.people if p.kind != "bot" and p.name != evening.host):
            caption = words.REMOVE.format(name=name, where=where(evening, name))
            rows.append(Button(caption, partial(room.remove, name)))
        intro = [words.CHANGES_THE_CODE] if room.code else []
        return self._picture(words.PEOPLE.label, intro, [*rows, self.lobby.done_row()])

    def next_match(self) -> MenuPicture:
        room, evening, format = self.room, self.room.evening, self.room.evening.format
        lengths = named(sorted({*words.LENGTHS, format.best_of}))
        rows: list[Row] = [
            Button(words.NEW_RULES, self._open_house_rules),
            Choice(words.BEST_OF, lengths, format.best_of, partial(self._set_format, "best_of")),
            Choice(words.WHO_GETS_UP, words.ROTATIONS, format.rotate, partial(self._set_format, "rotate")),
            Choice(words.HINTS, words.ON_OFF, evening.terms.hints, partial(room.set_rules, evening.rules)),
            self.lobby.setting_row(words.BOTS, "bots", named(BOTS)),
            Text(words.HOW_TO_PLAY, describe(evening.rules)),
        ]
        intro = [f"{terms_of(evening)}.", words.GUESTS_AGREE]
        return self._picture(words.NEXT_MATCH.label, intro, [*rows, "", self.lobby.done_row()])

    def door(self, door: Door) -> MenuPicture:
        room = self.room
        intro = [TRUST_OF_ALL, *how_to_join(room.network, room.code, room.links)]
        refusals = [Button(words.TURN_AWAY.format(name=n), partial(door.turn_away, n)) for n in door.knocking]
        policy = Choice(words.NEW_PHONE, words.ASKING, door.asks_first, partial(_ask_first, door))
        rows = [*knock_rows(door), *refusals, policy, self.lobby.done_row()]
        return self._picture(words.WHO_COMES_IN.label, intro, rows)

    def _picture(self, title: str, intro: list[str], rows: Sequence[Row]) -> MenuPicture:
        return MenuPicture(title, intro, rows, seating_of(room_picture(self.room, self.room.evening.host)))

    def _changes(self, seat: int, who: list[str]) -> Iterator[tuple[words.Caption, Callable[[], object]]]:
        room, bots = self.room, self.lobby.settings.bots
        for other, name in enumerate(who):
            if other != seat:
                yield words.SWAP.format(seat=other, who=name), partial(room.swap, seat, other)
        if (person := room.evening.at(seat)) is None:
            for kind in ("bot", "human", "phone"):
                player = Player(kind, default_name(kind, seat), bots if kind == "bot" else None)
                yield words.FILL_WITH[kind].format(level=bots), partial(room.enter, [player], seat)
            return
        if person.kind != "bot":
            yield words.SIT_OUT.format(name=person.name), partial(room.watch, person.name)
        if person.name != room.evening.host or person.kind == "bot":
            yield words.UNSEAT, partial(room.remove, person.name)

    def _and_back(self, act: Callable[[], object]) -> None:
        with self.lobby.trying():
            act()
            self.lobby.current.back()

    def _add(self, name: str) -> None:
        with self.lobby.trying():
            self.room.admit(Player("human", name))

    def _set_format(self, field: str, value: object) -> None:
        self.room.set_format(replace(self.room.evening.format, **{field: value}))

    def _open_house_rules(self) -> None:
        set_rules = partial(self.room.set_rules, hints=self.room.evening.terms.hints)
        self.lobby.current.open(HouseRules(self.lobby.settings, self.room.evening.rules, set_rules))


def knock_rows(door: Door) -> list[Row]:
    return [Button(words.LET_IN.format(name=name), partial(door.let_in, name)) for name in door.knocking]


def _ask_first(door: Door, asks: bool) -> None:
    door.asks_first = asks
    for name in [] if asks else door.knocking:
        door.let_in(name)
