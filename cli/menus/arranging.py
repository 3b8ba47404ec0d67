"""The menus behind a host's lobby: one seat, the people, what is played, and who comes in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import SystemRandom
from typing import Any

from cli.games import describe
from cli.menus.house_rules import HouseRules
from cli.menus.menu import Button, Choice, Menu, MenuPicture, Row, Text, name_entry, named
from cli.menus.seats import occupant, seating_of
from cli.menus.web_page import AdmissionControl
from cli.session.room_picture import room_picture
from cli.settings import BOTS
from cli.words import menus as words
from cli.words.network import how_to_join
from cli.words.phones import TRUST_OF_ALL
from cli.words.phrases import default_name
from cli.words.room import rules_in_a_line, where
from p2p.device.players import Player
from p2p.engine import Rules
from p2p.engine.cards import team
from p2p.room import orders, seating
from p2p.room.room import Room
from p2p.room.state import Person, Place


@dataclass(frozen=True)
class Arranging:
    """The host's submenus.

    Each method gives the picture of one menu, or does what one row of the lobby says.
    """

    lobby: Menu[Any]
    room: Room

    def seat(self, place: Place) -> MenuPicture:
        """The menu of one seat: move its player, fill it or empty it."""
        who = list(map(occupant, room_picture(self.room, None, place.at).seats))
        rows = [Button(caption, partial(self._and_back, act)) for caption, act in self._changes(place, who)]
        title = words.SEAT_OF.format(team=words.TEAMS[team(place.seat)], who=who[place.seat])
        return self._picture(title, [], rows, place.at)

    def people(self) -> MenuPicture:
        """The menu that adds and removes people, and changes the code."""
        room, state = self.room, self.room.state
        rows: list[Row] = [name_entry(words.ADD, "", self._add)]
        if room.code:
            rows.append(Button(words.NEW_CODE, room.new_code))
        for person in state.crowd:
            if not self._is_host(person):
                caption = words.REMOVE.format(name=person.name, where=where(state, person))
                rows.append(Button(caption, partial(room.remove, person.id)))
        intro = [words.CHANGES_THE_CODE] if room.code else []
        return self._picture(words.PEOPLE.label, intro, [*rows, self.lobby.done_row()])

    def next_match(self) -> MenuPicture:
        """The menu of what is played next: the rules, the series, the rotation, hints and bots."""
        state, format = self.room.state, self.room.state.format
        lengths = named(sorted({*words.LENGTHS, format.best_of}))
        rows: list[Row] = [
            Button(words.NEW_RULES, self.open_house_rules),
            Choice(words.BEST_OF, lengths, format.best_of, partial(self._set_format, "best_of")),
            Choice(words.WHO_GETS_UP, words.ROTATIONS, format.rotate, partial(self._set_format, "rotate")),
            Choice(words.HINTS, words.ON_OFF, state.terms.hints, partial(self._set_rules, state.rules)),
            self.lobby.setting_row(words.BOTS, "bots", named(BOTS)),
            Text(words.HOW_TO_PLAY, describe(state.rules)),
        ]
        intro = [rules_in_a_line(state.rules), words.GUESTS_AGREE]
        return self._picture(words.NEXT_MATCH.label, intro, [*rows, "", self.lobby.done_row()])

    def door(self, door: AdmissionControl) -> MenuPicture:
        """The menu of who comes in: the phones that are knocking, and whether a new one must ask."""
        room = self.room
        intro = [
            TRUST_OF_ALL,
            *(how_to_join(room.network, room.code, room.invitations) if room.hosting else ()),
        ]
        refusals = [Button(words.TURN_AWAY.format(name=n), partial(door.turn_away, n)) for n in door.knocking]
        policy = Choice(words.NEW_PHONE, words.ASKING, door.asks_first, partial(setattr, door, "asks_first"))
        rows = [*knock_rows(door), *refusals, policy, self.lobby.done_row()]
        return self._picture(words.WHO_COMES_IN.label, intro, rows)

    def draw_for_partners(self, at: int, host: Person | None) -> None:
        """Deal out a table's seats by chance, and have the host say so.

        Guests are sent only the new seats, so they learn why from the room's talk.
        """
        self.room.order(partial(seating.draw_for_partners, at=at, luck=SystemRandom()))
        if host and self.room.has_guests and not self.room.state.table(at).match:
            self.room.say(host.id, words.DRAWN)

    def _picture(
        self, title: str, intro: Sequence[str], rows: Sequence[Row], at: int | None = None
    ) -> MenuPicture:
        """A submenu's picture, beside the seating of table `at`."""
        viewer = next((person.tag for person in self.room.mine if person.kind == "human"), None)
        return MenuPicture(title, intro, rows, seating_of(room_picture(self.room, viewer, at)))

    def _is_host(self, person: Person) -> bool:
        return person.device == self.room.key and person.name == self.room.state.host.name

    def _changes(self, place: Place, who: list[str]) -> Iterator[tuple[words.Caption, Callable[[], object]]]:
        """What can be done to a seat, each with its caption. `who` names the table's four occupants."""
        room, bots = self.room, self.lobby.settings.bots
        for other, name in enumerate(who):
            if other != place.seat:
                swap = partial(seating.swap, at=place.at, one=place.seat, other=other)
                caption = words.SWAP if room.state.sitter(Place(place.at, other)) else words.MOVE
                yield caption.format(team=words.TEAMS[team(other)], who=name), partial(room.order, swap)
        if (person := room.state.sitter(place)) is None:
            for kind in ("bot", "human", "phone"):
                player = Player(kind, default_name(kind, place.seat), bots if kind == "bot" else None)
                enter = partial(room.enter, [player], at=place.at, seat=place.seat)
                yield words.FILL_WITH[kind].format(level=bots), enter
            return
        if person.kind != "bot":
            yield words.SIT_OUT.format(name=person.name), partial(room.watch, person.id)
        if not self._is_host(person):
            yield words.UNSEAT, partial(room.remove, person.id)

    def _and_back(self, act: Callable[[], object]) -> None:
        """Act, and close the submenu unless that was refused."""
        with self.lobby.trying():
            act()
            self.lobby.current.back()

    def _add(self, name: str) -> None:
        """Enter another person at this keyboard."""
        with self.lobby.trying():
            self.room.enter([Player("human", name)])

    def _set_format(self, field: str, value: object) -> None:
        self.room.order(partial(orders.set_format, format=self.room.state.format.but(**{field: value})))

    def _set_rules(self, rules: Rules, hints: bool) -> None:
        self.room.order(partial(orders.set_rules, rules=rules, hints=hints))

    def open_house_rules(self) -> None:
        set_rules = partial(self._set_rules, hints=self.room.state.terms.hints)
        self.lobby.current.open(HouseRules(self.lobby.settings, self.room.state.rules, set_rules))


def knock_rows(door: AdmissionControl) -> list[Row]:
    """A row to let in each phone that is at the door. One that claims a place has a question of its own."""
    newcomers = [name for name in door.knocking if name not in door.claims]
    return [Button(words.LET_IN.format(name=name), partial(door.let_in, name)) for name in newcomers]
