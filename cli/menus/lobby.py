"""The room between two matches: who sits where, the queue, the tally and the talk."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cli.concurrency import first_of
from cli.failure import Left
from cli.games import describe
from cli.menus.menu import Button, Choice, Entry, Menu, MenuPicture, Row, Seating, Text, named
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
        self._was_called = False
        self._hush: asyncio.TimerHandle | None = None

    async def run(self) -> Match | None:
        unsubscribe = self._room.subscribe(self._look)
        try:
            return await first_of(self._room.next_match(), self.outcome)
        finally:
            unsubscribe()
            if self._hush:
                self._hush.cancel()

    def go_unasked(self) -> bool:
        return True

    def picture(self) -> MenuPicture:
        room, link = room_picture(self._room, self._name), self._page.invitation if self._page else None
        title, intro, rows = self._title(room), self._intro(room, link), list(self._rows(room))
        rows.append(Text(words.THE_EVENING, about_the_evening(self._room)))
        if self._name and len(self._people) > 1:
            choose = partial(setattr, self, "_chosen")
            rows.append(Choice(words.CHOOSING_FOR, named(self._people), self._name, choose))
        rows += map(_button, [*room.actions, *(link.actions if link else ())])
        waiting = of_room.standing_by(room.queue, room.onlookers)
        board = list(filter(None, [joined(room.result, room.series), waiting, of_room.tally(room.tally)]))
        talk = list(map(of_room.said, room.talk[-RECENT_TALK:]))
        return MenuPicture(title, intro, rows, seating_of(room), board, talk, link)

    def back(self) -> None:
        self._ask_before_leaving(of_room.LEAVE_THE_ROOM, words.STAY, words.GO)

    @property
    def _people(self) -> list[str]:
        """Those at this keyboard."""
        return [person.name for person in self._room.mine if person.kind == "human"]

    @property
    def _name(self) -> str | None:
        return self._chosen if self._chosen in self._people else next(iter(self._people), None)

    def _title(self, room: RoomPicture) -> str:
        return room.title

    def _intro(self, room: RoomPicture, link: PhoneLink | None) -> list[str]:
        if self._room.must_agree:  # the alert has the terms
            about = of_room.phone_note(self._room.evening)
        else:
            about = joined(f"{room.terms}.", *of_room.customs(self._room.evening))
        played_out = room.you is not None and self._room.is_at_latest
        status = of_room.OTHERS_PLAY_ON if played_out and room.status else room.status
        return [*filter(None, [link.about if link else "", about]), *(a.text for a in room.alerts), status]

    def _rows(self, room: RoomPicture) -> Iterator[Row]:
        yield from (_button(action) for alert in room.alerts for action in alert.actions)
        yield from self._talk_row()
        for seat, caption in self._seats(room, offering=True):
            yield Button(caption, seat.sit.act if seat.sit else partial(self._refuse, seat.seat != room.you))
        yield Text(words.READ_RULES, describe(room.rules))

    def _talk_row(self) -> Iterator[Row]:
        if self._name:
            yield Entry(words.SAY, "", partial(self._room.say, self._name), MAX_TALK)

    def _seats(self, room: RoomPicture, offering: bool) -> Iterator[tuple[RoomSeat, words.Caption]]:
        you = room.you if len(self._people) == 1 else None
        for seat in (room.seats[at] for at in _BY_TEAM):
            who = occupant(replace(seat, tag=words.YOU) if seat.seat == you else seat)
            caption = words.SEAT_TO_TAKE if offering and seat.sit else words.SEAT
            yield seat, caption.format(seat=seat.seat, team=words.TEAMS[team(seat.seat)], who=who)

    def _refuse(self, is_anothers: bool) -> None:
        if is_anothers:
            self.notice = of_room.SEAT_NOT_FREE

    def _in_the_queue(self) -> set[str]:
        return set(self._people) & set(self._room.evening.queue)

    def _look(self) -> None:
        waited, self._queued = self._queued, self._in_the_queue()
        if waited & set(self._room.evening.seats) and self.settings.bell:
            self.ring_bell()
        evening = self._room.evening
        if evening.called and not (self._was_called or self._hush):
            self._hush = asyncio.get_running_loop().call_later(A_QUICK_START, self._speak_up)
        self._was_called = evening.called is not None
        if not self._hush and not (evening.playing and self._room.my_seats):
            self.changed()

    def _speak_up(self) -> None:
        self._hush = None
        self._look()

    def _ask_before_leaving(self, question: str, stay: str, go: str) -> None:
        answers = [Button(stay, lambda: self.current.back()), Button(go, self._leave)]
        self.show(lambda: MenuPicture(question, (), answers))

    def _leave(self) -> None:
        if not self._room.evening.played:
            raise Left(self._parting)
        self.finish(None)


def occupant(seat: RoomSeat) -> str:
    return of_room.tagged(seat.name, seat.tag) if seat.name else words.OPEN


def _button(action: Action) -> Button:
    return Button(action.label[:1].upper() + action.label[1:], action.act)


def seating_of(picture: RoomPicture) -> Seating:
    return Seating(picture.rules, [seat.name or "· · ·" for seat in picture.seats], picture.you or 0)
