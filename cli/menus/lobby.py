"""The room between two matches: who sits where, the queue, the tally and the talk."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cli.concurrency import first_of
from cli.failure import Left
from cli.games import describe
from cli.menus.menu import Button, Choice, Entry, Menu, Page, Row, Seating, Text, named
from cli.menus.web_page import WebPage
from cli.session.picture import Action, PhoneLink
from cli.session.room_picture import RoomPicture, RoomSeat, about_the_evening, room_picture
from cli.settings import Settings
from cli.words import menus as words
from cli.words import room as of_room
from cli.words.phrases import joined
from p2p.device.match import Match
from p2p.engine.cards import team
from p2p.room.room import Room
from p2p.text import MAX_TALK

_BY_TEAM = (0, 2, 1, 3)
RECENT_TALK = 8  # lines
A_QUICK_START = 1.0  # seconds, within which a start is not worth telling step by step


class Lobby(Menu[Match | None]):
    """As a guest has it. It comes to the next match, or to None when the room closes or is left."""

    back_means, _parting = words.LEAVE, words.LEFT

    def __init__(self, settings: Settings, room: Room, page: WebPage | None = None) -> None:
        super().__init__(settings)
        self._room, self._page = room, page
        self._chosen: str | None = None
        self._queued = self._in_the_queue()
        self._showing, self._was_called, self._quiet_until = False, False, 0.0

    async def run(self) -> Match | None:
        unsubscribe, self._showing = self._room.subscribe(self._look), True
        try:
            return await first_of(self._room.next_match(), self.outcome)
        finally:
            self._showing = False
            unsubscribe()

    def go_unasked(self) -> bool:
        return True

    @property
    def picture(self) -> RoomPicture:
        return room_picture(self._room, self._name)

    def title(self) -> str:
        return self.picture.title

    def intro(self) -> list[str]:
        picture = self.picture
        about = joined(f"{picture.terms}.", *of_room.customs(self._room.evening))
        page = [link.about] if (link := self.link()) else []
        played_out = picture.you is not None and self._room.is_at_latest
        status = of_room.OTHERS_PLAY_ON if played_out and picture.status else picture.status
        return [*page, about, *(alert.text for alert in picture.alerts), status]

    def seating(self) -> Seating:
        return seating_of(self.picture)

    def link(self) -> PhoneLink | None:
        return self._page.invitation if self._page else None

    def board(self) -> list[str]:
        picture = self.picture
        waiting = of_room.standing_by(picture.queue, picture.onlookers)
        lines = joined(picture.result, picture.series), waiting, of_room.tally(picture.tally)
        return list(filter(None, lines))

    def talk(self) -> list[str]:
        return [of_room.said(line) for line in self.picture.talk[-RECENT_TALK:]]

    def rows(self) -> list[Row]:
        picture = self.picture
        answers = [button(action) for alert in picture.alerts for action in alert.actions]
        rules = Text(words.READ_RULES, describe(picture.rules))
        return [*answers, *self._talk_row(), *self._seat_rows(picture), rules, *self._own_rows(picture)]

    def back(self) -> None:
        self._ask_before_leaving(of_room.LEAVE_THE_ROOM, words.STAY, words.GO)

    @property
    def _people(self) -> list[str]:
        """Those at this keyboard."""
        return [person.name for person in self._room.mine if person.kind == "human"]

    @property
    def _name(self) -> str | None:
        return self._chosen if self._chosen in self._people else next(iter(self._people), None)

    def _talk_row(self) -> Iterator[Row]:
        if self._name:
            yield Entry(words.SAY, "", partial(self._room.say, self._name), MAX_TALK)

    def _seat_rows(self, picture: RoomPicture) -> Iterator[Row]:
        you = picture.you if len(self._people) == 1 else None
        for seat in (picture.seats[at] for at in _BY_TEAM):
            who = occupant(replace(seat, tag=words.YOU) if seat.seat == you else seat)
            caption = self._seat_caption(seat).format(seat=seat.seat, team="AB"[team(seat.seat)], who=who)
            yield Button(caption, partial(self._pick_seat, seat))

    def _own_rows(self, picture: RoomPicture) -> Iterator[Row]:
        yield Text(words.THE_EVENING, about_the_evening(self._room))
        if self._name and len(self._people) > 1:
            yield Choice(
                words.CHOOSING_FOR, named(self._people), self._name, partial(setattr, self, "_chosen")
            )
        yield from map(button, picture.actions)
        if link := self.link():
            yield from map(button, link.actions)

    def _seat_caption(self, seat: RoomSeat) -> words.Caption:
        return words.SEAT_TO_TAKE if seat.sit else words.SEAT

    def _pick_seat(self, seat: RoomSeat) -> None:
        if seat.sit:
            seat.sit.act()
        elif seat.seat != self.picture.you:
            self.notice = of_room.SEAT_NOT_FREE

    def _in_the_queue(self) -> set[str]:
        return set(self._people) & set(self._room.evening.queue)

    def _look(self) -> None:
        waited, self._queued = self._queued, self._in_the_queue()
        if waited & set(self._room.evening.seats) and self.settings.bell:
            self.ring_bell()
        evening = self._room.evening
        if evening.called and not self._was_called:
            self._quiet_until = time.monotonic() + A_QUICK_START
            asyncio.get_running_loop().call_later(A_QUICK_START, self._look_again)
        self._was_called = evening.called is not None
        if time.monotonic() >= self._quiet_until and not (evening.playing and self._room.my_seats):
            self.changed()

    def _look_again(self) -> None:
        self._quiet_until = 0.0
        if self._showing:
            self._look()

    def _ask_before_leaving(self, question: str, stay: str, go: str) -> None:
        self.open_page(lambda: Page([question], [Button(stay, self.current.back), Button(go, self._leave)]))

    def _leave(self) -> None:
        if not self._room.evening.played:
            raise Left(self._parting)
        self.finish(None)


def occupant(seat: RoomSeat) -> str:
    return of_room.tagged(seat.name, seat.tag) if seat.name else words.OPEN


def button(action: Action) -> Button:
    return Button(action.label[:1].upper() + action.label[1:], action.act)


def seating_of(picture: RoomPicture) -> Seating:
    return Seating(picture.rules, [seat.name or "· · ·" for seat in picture.seats], picture.you or 0)
