"""The room as one page follows it: the seats, the queue, the tally and the talk."""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from cli.phone import messages
from cli.phone.line import Json
from cli.session.picture import Action, Confirmation
from cli.session.room_picture import RoomPicture, room_picture
from cli.words import phones as words
from cli.words.room import CLOSED, SEAT_READY
from cli.words.table import STAY, TALK_TOO_FAST
from p2p.rate import TokenBucket
from p2p.room.room import Room, Talk
from p2p.room.state import Person
from p2p.text import TALK_A_SECOND, TALK_BURST


class InLobby:
    """The room for the guest tagged `viewer`, or a television. `leave` is for one who could come back."""

    def __init__(
        self, room: Room, viewer: int | None, send: Callable[[Json], None], leave: Callable[[], None] | None
    ) -> None:
        self._room, self._viewer, self._send, self._leave = room, viewer, send, leave
        self.at: int | None = None  # the table that a television shows
        self._talk = TokenBucket(TALK_A_SECOND, TALK_BURST)
        self._last_heard: Talk | None = None
        self.picture = self._look()
        self.seated_at = time.monotonic()
        self.as_it_stands = self._message()

    def refresh(self) -> None:
        before, self.picture = self.picture, self._look()
        if (message := self._message()) != self.as_it_stands:
            self.as_it_stands = message
            self._send(message)
        if before.you is None and self.picture.you is not None:
            self.seated_at = time.monotonic()
            self._send({"type": "buzz", "text": SEAT_READY})
        self._pass_on_talk()

    def say(self, text: str) -> str:
        """Returns any refusal."""
        if self._room.host_away:
            return words.HOST_CANNOT_HEAR
        if not (person := self._person) or not self._talk.take(time.monotonic()):
            return TALK_TOO_FAST
        self._room.say(person.id, text)
        return ""

    def close(self, match_finished: bool) -> None:
        """A match that has no end to show gives way to the room."""
        self.refresh()
        closed = self._room.state.closed
        status, seats = CLOSED if closed else words.LAPTOP_HAS_LEFT, self.picture.seats
        seats = tuple(replace(seat, sit=None) for seat in seats)
        self.picture = replace(
            self.picture,
            status=status,
            seats=seats,
            series="",
            tables=(),
            queue=(),
            onlookers=(),
            alerts=(),
            actions=(),
        )
        self.as_it_stands = self._message() if match_finished else messages.room(self.picture, True)
        self._send(self.as_it_stands)

    @property
    def _person(self) -> Person | None:
        return None if self._viewer is None else self._room.person(self._viewer)

    def _look(self) -> RoomPicture:
        picture = room_picture(self._room, self._viewer, self.at)
        if not self._leave:
            return picture
        playing = picture.you is not None and bool(picture.table.match)
        confirm = Confirmation(words.LEAVE_THE_ROOM, (words.on_leaving(playing),), words.LEAVE, STAY)
        leave = Action("", "leave", words.LEAVE, self._leave, confirm, for_guests=True)
        return replace(picture, actions=(*picture.actions, leave))

    def _message(self) -> Json:
        state = self._room.state
        # A room of one match ends at the table.
        return messages.room(
            self.picture, not self.picture.table.match and (state.several or not state.played)
        )

    def _pass_on_talk(self) -> None:
        unheard = list(takewhile(lambda talk: talk is not self._last_heard, reversed(self.picture.talk)))
        own = self._person
        for talk in reversed(unheard):
            self._last_heard = talk
            self._send(messages.said(talk.name, talk.text, own is not None and talk.name == own.name))
