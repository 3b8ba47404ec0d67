"""The room as its host has it: giving out the code, arranging the seats and starting each match."""

from collections.abc import Iterator
from functools import partial

from cli.failure import INTERRUPTED, Failure
from cli.menus.arranging import NextMatch, People, SeatMenu
from cli.menus.lobby import Farewell, Lobby
from cli.menus.menu import Button, Row
from cli.menus.web_page import PhoneDoor, WebPage, knock_rows
from cli.session.room_picture import RoomSeat, closing_question
from cli.settings import Settings
from cli.words import phones
from cli.words import room as words
from cli.words.network import for_laptops, how_to_join
from cli.words.phrases import count, joined
from p2p.room.hosting import HostRoom


class HostLobby(Lobby):
    back_means = "close the room"
    _room: HostRoom

    def __init__(self, settings: Settings, room: HostRoom, page: WebPage | None = None) -> None:
        super().__init__(settings, room, page)
        self._door = page.door if page and page.invitation else None
        self._knocking: list[str] = []

    def title(self) -> str:
        return "Your room is open" if self._room.networked else "Between matches"

    def intro(self) -> list[str]:
        room, picture = self._room, self.picture
        if not room.networked:
            return [f"{picture.terms}."]
        news = [f"{picture.terms}.", joined(picture.status, words.phone_note(room.evening))]
        if self._door:
            laptops = for_laptops(room.network, room.code, room.links)
            laptops = words.CODE_SPENT if room.code_spent else laptops
            return [phones.SCAN_TO_JOIN, laptops, f"{picture.terms}.", picture.status]
        if room.code_spent:
            return [words.CODE_SPENT, *news]
        return [*how_to_join(room.network, room.code, room.links), *news]

    def rows(self) -> list[Row]:
        picture = self.picture
        talk = self._talk_row() if self._room.networked else ()
        return [
            *(knock_rows(self._door) if self._door else ()),
            self._start_row(),
            *self._seat_rows(picture),
            *talk,
            *self._arrangements(),
            *self._own_rows(picture),
        ]

    def back(self) -> None:
        if question := closing_question(self._room):
            self.open(Farewell(self.settings, question, "Keep it open", "Close it", self._leave))
        else:
            self._leave()

    def _start_row(self) -> Button:
        room, evening = self._room, self._room.evening
        if evening.called:
            return Button("Hold on", room.hold_on, "do not start yet")
        bots = max(0, len(evening.free) - len(evening.waiting))
        about = f"with {count(bots, 'bot')}; or wait for friends" if bots else "all four seats have players"
        return Button("Start the match", partial(room.start, self.settings.bots), about)

    def _arrangements(self) -> Iterator[Row]:
        room, settings = self._room, self.settings
        yield Button("Draw for partners", room.draw_for_partners, "deal the seats out by chance")
        yield Button(
            "Game and rules", partial(self.open, NextMatch(settings, room)), "series, turns, hints and bots"
        )
        about = "add or remove someone; a new code" if room.code else "add or remove someone"
        yield Button("People", partial(self.open, People(settings, room)), about)
        if self._door:
            entrance = PhoneDoor(settings, self._door, how_to_join(room.network, room.code, room.links))
            yield Button("Who comes in", partial(self.open, entrance), "phones and laptops")

    def _look(self) -> None:
        before, self._knocking = self._knocking, self._door.knocking if self._door else []
        if set(self._knocking) - set(before) and self.settings.bell:
            self.ring_bell()
        super()._look()

    def _seat_offer(self, seat: RoomSeat) -> str:
        return ""

    def _pick_seat(self, seat: RoomSeat) -> None:
        self.open(SeatMenu(self.settings, self._room, seat.seat))

    def _leave(self) -> None:
        if not self._room.evening.played:
            raise Failure("You closed the table.", INTERRUPTED)
        self.finish(None)
