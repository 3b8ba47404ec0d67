"""The room as one page follows it: the seats, the queue, the tally and the talk."""

import time
from collections.abc import Callable
from dataclasses import replace

from cli.phone import messages, tournament
from cli.phone.page_socket import Json
from cli.session.picture import Action, Confirmation
from cli.session.room_picture import RoomPicture, room_picture
from cli.session.tournament_picture import announcements
from cli.words import phones as words
from cli.words.room import CLOSED, SEAT_READY
from cli.words.table import STAY, TALK_TOO_FAST
from p2p.i18n import joined
from p2p.rate import TokenBucket
from p2p.room.room import Room, RoomTalk
from p2p.room.state import Person
from p2p.text import TALK_A_SECOND, TALK_BURST


class InLobby:
    """The room for the guest tagged `viewer`. `leave` is for one who could come back."""

    def __init__(
        self, room: Room, viewer: int, send: Callable[[Json], None], leave: Callable[[], None] | None
    ) -> None:
        self._room, self._viewer, self._send, self._leave = room, viewer, send, leave
        self._talk = TokenBucket(TALK_A_SECOND, TALK_BURST)
        self._last_heard: RoomTalk | None = None
        self.picture = self._look()
        self._announced = announcements(room.state, self._person)
        self.seated_at = time.monotonic()
        self.as_it_stands = self._message()

    def refresh(self) -> None:
        """Send whatever is new in the room: its picture, announcements and talk."""
        before, self.picture = self.picture, self._look()
        if (message := self._message()) != self.as_it_stands:
            self.as_it_stands = message
            self._send(message)
        earlier, self._announced = self._announced, announcements(self._room.state, self._person)
        news = [line for key, lines in self._announced.items() if key not in earlier for line in lines]
        if before.you is None and self.picture.you is not None:
            self.seated_at, news = time.monotonic(), news or [SEAT_READY]
        if news:
            self._send({"type": "buzz", "text": joined(*news)})
        self._pass_on_talk()

    def say(self, text: str) -> str:
        """Say a line to the room. Returns why it is refused, or an empty string."""
        if self._room.host_away:
            return words.HOST_CANNOT_HEAR
        if not (person := self._person) or not self._talk.take(time.monotonic()):
            return TALK_TOO_FAST
        self._room.say(person.id, text)
        return ""

    def close(self, match_finished: bool) -> None:
        """Send the room's last picture, with nothing on offer. It takes the place of an unfinished match."""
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
        self.as_it_stands = self._message(is_open=False) | ({} if match_finished else {"between": True})
        self._send(self.as_it_stands)

    @property
    def _person(self) -> Person | None:
        return self._room.person(self._viewer)

    def _look(self) -> RoomPicture:
        """The room's picture for this guest, with a tournament's choices and the way to leave."""
        picture = room_picture(self._room, self._viewer)
        if self._room.state.tournament and (person := self._person):
            picture = replace(picture, actions=(*picture.actions, *tournament.choices(self._room, person)))
        if not self._leave:
            return picture
        playing = picture.you is not None and bool(picture.table.match)
        confirm = Confirmation(words.LEAVE_THE_ROOM, (words.on_leaving(playing),), words.LEAVE, STAY)
        leave = Action("", "leave", words.LEAVE, self._leave, confirm, for_phones=True)
        return replace(picture, actions=(*picture.actions, leave))

    def _message(self, is_open: bool = True) -> Json:
        state, person = self._room.state, self._person
        if person and (own := tournament.message(self._room, person, is_open)):
            status = "" if is_open else CLOSED if state.closed else self.picture.status
            picture = replace(
                self.picture, title=str(own["title"]), status=status, tables=(), tally=(), series=""
            )
            return messages.room(picture, not self._room.match_for(person)) | {"tournament": own}
        # A room of one match ends at the table.
        return messages.room(
            self.picture, not self.picture.table.match and (state.has_several_matches or not state.played)
        )

    def _pass_on_talk(self) -> None:
        own = self._person
        for talk in self._room.talk_since(self._last_heard):
            self._last_heard = talk
            self._send(messages.said(talk.name, talk.text, own is not None and talk.name == own.name))
