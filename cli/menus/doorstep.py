"""Entering a room. A guest walks straight in, unless there is something to ask first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cli.failure import PersonLeft
from cli.games import describe, differences
from cli.menus.menu import Button, Menu, MenuPicture, Row, Text, TextField, name_entry
from cli.menus.seats import occupant, seating_of
from cli.session.room_picture import room_picture
from cli.settings import Settings, remembered_name
from cli.words import menus as words
from cli.words import room as of_room
from cli.words import tournament as of_tournament
from p2p.device.players import Player
from p2p.i18n import listed
from p2p.room.room import Room
from p2p.room.state import Person
from p2p.text import MAX_NAME, clean


@dataclass(frozen=True)
class Party:
    """Those whom a device brings, and what they came for."""

    players: Sequence[Player]
    seat: int | None = None  # for the first of them
    queues: bool = False
    plays: bool = True
    follows: int | None = None  # the table to watch
    partner: str | None = None  # whom the first of them names, for a tournament
    is_television: bool = False  # it is let in even to a full room, as nobody

    def namesake(self, room: Room) -> Person | None:
        """Someone whom the room knows by the first one's name, and who came on another device."""
        person = room.state.named(self.players[0].name) if self.players[0].kind != "bot" else None
        return person if person and person.device != room.key else None

    def enter(self, room: Room, claims: Person | None = None, warned: bool = False) -> None:
        """Bring the party into the room: for the evening, or for one match if a script does not queue."""
        stays = room.attended or self.queues or not self.plays or room.state.tournament is not None
        tags = room.enter_afresh(
            () if self.is_television and room.state.is_full else self.players,
            seat=self.seat,
            plays=self.plays,
            waits=stays,
            once=not stays,
            claims=claims.id if claims else None,
            partner=self.partner,
        )
        room.pair_up(tags)
        room.agree(exposed=warned)
        if self.follows:
            room.follow(min(tags, default=0), self.follows)


class Doorstep(Menu[None]):
    """The room as someone sees it who has the code, and has not come in."""

    back_means = words.LEAVE

    def __init__(self, settings: Settings, room: Room, party: Party) -> None:
        super().__init__(settings)
        self._room, self._party = room, party
        self._unasked = False
        first = party.players[0]
        self._is_nameless = first.kind == "human" and not settings.name and first.name == remembered_name()

    def go_unasked(self) -> bool:
        self._unasked = True
        self._enter(self._party, None)
        return True

    def try_the_door(self) -> bool:
        """Go in if there is nothing to ask. True if that worked, so that the menu need not be shown."""
        is_back = bool(self._room.mine) and not self._room.must_agree
        if is_back or not self._party.plays:
            return self.go_unasked()
        if not self._is_nameless:
            self._walk_in()
        return self.outcome.done()

    async def run(self) -> None:
        unsubscribe = self._room.subscribe(lambda: self.changed())
        try:
            await self.outcome
        finally:
            unsubscribe()

    def picture(self) -> MenuPicture:
        state, room = self._room.state, room_picture(self._room, None)
        if self._is_nameless and not self._unasked:
            advice = words.OR_KEEP.format(name=self._party.players[0].name)
            return MenuPicture(
                words.YOUR_NAME,
                [advice],
                [TextField(words.NAME, "", self._first_name, MAX_NAME, words.THE_NAME_TO_TYPE)],
            )
        intro = [
            of_room.rules_in_a_line(room.rules),
            *(f"- {change}" for change in differences(room.rules) if of_room.house_rules(room.rules)),
            *of_room.customs(state),
            *[of_room.EXPOSED] * self._would_be_exposed(),
        ]
        names = [seat.name and occupant(seat) for seat in room.seats]
        board = list(room.tables) or [of_room.side(team, names[team::2]) for team in (0, 1)]
        board += of_room.standing_by(room.queue, room.onlookers)
        if tournament := state.tournament:
            board = [of_tournament.heading(tournament), *(room.tables or of_tournament.entries(state))]
        title = room.title if self._unasked else words.DOORSTEP
        return MenuPicture(title, intro, list(self._rows()), seating_of(room), board)

    def back(self) -> None:
        raise PersonLeft(words.LEFT)

    def _walk_in(self) -> None:
        """Enter unasked, unless house rules, a head start or a hand that could be worked out needs a yes."""
        state = self._room.state
        is_unusual = of_room.house_rules(state.rules) or of_room.head_start(state)
        if not (is_unusual or self._room.mine or self._would_be_exposed()):
            self._ask_who(self._party)

    def _first_name(self, typed: str) -> None:
        self._is_nameless = False
        self._rename(clean(typed, MAX_NAME) or self._party.players[0].name)
        self._walk_in()

    def _would_be_exposed(self) -> bool:
        return self._party.plays and self._room.would_be_exposed(self._party.players, self._party.seat)

    def _rows(self) -> Iterator[Row]:
        state, party = self._room.state, self._party
        way_in = of_tournament.ENTER_AS if state.tournament else words.SIT_DOWN if state.free else words.QUEUE
        way_in = words.COME_BACK if self._room.mine else way_in
        yield Button(way_in.format(who=listed(p.name for p in party.players)), partial(self._ask_who, party))
        yield Button(words.JUST_WATCH, partial(self._ask_who, replace(party, plays=False)))
        yield Text(words.READ_RULES, describe(state.rules))
        if party.players[0].kind == "human" and not self._room.mine:
            yield name_entry(words.NAME, party.players[0].name, self._rename)

    def _rename(self, name: str) -> None:
        first, *others = self._party.players
        self._party = replace(self._party, players=[replace(first, name=name), *others])
        self.keep("name", name)

    def _ask_who(self, party: Party) -> None:
        if not (namesake := party.namesake(self._room)):
            return self._enter(party, None)
        name, host = namesake.name, self._room.state.host.name
        answers = [
            Button(words.THAT_IS_ME.format(host=host), partial(self._enter, party, namesake)),
            Button(words.SOMEONE_ELSE.format(name=name), partial(self._enter, party, None)),
        ]
        return self.show(lambda: MenuPicture(of_room.ARE_YOU.format(name=name), (), answers))

    def _enter(self, party: Party, claims: Person | None) -> None:
        party.enter(self._room, claims, warned=self._would_be_exposed())
        self.finish(None)
