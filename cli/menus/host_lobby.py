"""The room as its host has it: giving out the code, arranging the seats and starting each match."""

from collections.abc import Iterator
from functools import partial

from cli.menus.arranging import Arranging, knock_rows
from cli.menus.lobby import Lobby
from cli.menus.menu import Button, Row
from cli.menus.web_page import WebPage
from cli.session.picture import PhoneLink
from cli.session.room_picture import RoomPicture, closing_question
from cli.settings import Settings
from cli.words import menus as words
from cli.words import phones
from cli.words import room as of_room
from cli.words.network import for_laptops, how_to_join
from cli.words.phrases import count, joined
from p2p.room.hosting import HostRoom


class HostLobby(Lobby):
    back_means, _parting = words.CLOSE_THE_ROOM, words.CLOSED
    _room: HostRoom

    def __init__(self, settings: Settings, room: HostRoom, page: WebPage | None = None) -> None:
        super().__init__(settings, room, page)
        self._door = page.door if page and page.invitation else None
        self._menus = Arranging(self, room)
        self._knocking: list[str] = []

    def back(self) -> None:
        if question := closing_question(self._room):
            self._ask_before_leaving(question, words.KEEP_OPEN, words.CLOSE)
        else:
            self._leave()

    def _title(self, room: RoomPicture) -> str:
        return words.ROOM_IS_OPEN if self._room.networked else words.BETWEEN_MATCHES

    def _intro(self, room: RoomPicture, link: PhoneLink | None) -> list[str]:
        host, terms = self._room, f"{room.terms}."
        if not host.networked:
            return [terms]
        if self._door:
            laptops = for_laptops(host.network, host.code, host.links)
            return [
                phones.SCAN_TO_JOIN,
                of_room.CODE_SPENT if host.code_spent else laptops,
                terms,
                room.status,
            ]
        way_in = [of_room.CODE_SPENT] if host.code_spent else how_to_join(host.network, host.code, host.links)
        return [*way_in, terms, joined(room.status, of_room.phone_note(host.evening))]

    def _rows(self, room: RoomPicture) -> Iterator[Row]:
        menus, people = self._menus, words.PEOPLE_AND_CODE if self._room.code else words.PEOPLE
        if self._door:
            yield from knock_rows(self._door)
        yield self._start_row()
        for seat, caption in self._seats(room, offering=False):
            yield Button(caption, partial(self.show, partial(menus.seat, seat.seat)))
        if self._room.networked:
            yield from self._talk_row()
        yield Button(words.DRAW, self._draw)
        yield Button(words.NEXT_MATCH, partial(self.show, menus.next_match))
        yield Button(people, partial(self.show, menus.people))
        if self._door:
            yield Button(words.WHO_COMES_IN, partial(self.show, partial(menus.door, self._door)))

    def _start_row(self) -> Button:
        room, evening = self._room, self._room.evening
        if evening.called:
            return Button(words.HOLD_ON, room.hold_on)
        bots = max(0, len(evening.free) - len(evening.waiting))
        caption = words.START_WITH_BOTS.format(bots=count(bots, words.BOT)) if bots else words.START_FULL
        return Button(caption, partial(room.start, self.settings.bots))

    def _draw(self) -> None:
        """Guests are sent only the new seats, so they learn why from the room's talk."""
        self._room.draw_for_partners()
        if self._name and self._room.has_guests and not self._room.evening.playing:
            self._room.say(self._name, words.DRAWN)

    def _look(self) -> None:
        before, self._knocking = self._knocking, self._door.knocking if self._door else []
        if set(self._knocking) - set(before) and self.settings.bell:
            self.ring_bell()
        super()._look()
