"""A match as part of an evening: the series, the onlookers, standing in, and the way back to the room."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from cli.concurrency import first_of
from cli.games import Fact
from cli.session.leaving import Sequel
from cli.session.picture import Action, Alert, Confirmation, News, Picture, Reading, Stage
from cli.session.room_picture import HOST_AWAY, RoomPicture, about_the_evening, closing_question, room_picture
from cli.words import room as words
from cli.words.cards import sort_hand
from cli.words.plain import hand_of
from cli.words.table import LEAVE, STAY
from p2p.device.events import Event
from p2p.room import standing_in
from p2p.room.evening import StandIn
from p2p.room.hosting import HostRoom
from p2p.room.room import Room
from p2p.table.events import Cheated, DealOver, MatchOver, Verified

A_LAST_LOOK = 5.0  # seconds at a score, before a session that nobody is asked about moves on
MOST_LAG = 30.0  # seconds for a match that has been taken over to be shown to its end


class InRoom(Sequel):
    """For `room.match`, as `name` sees it: one of this device's people, or None for nobody's screen.

    A `guest` is on a phone, whose page goes back to the room by itself and buzzes for its own seat.
    """

    def __init__(self, room: Room, name: str | None, guest: bool = False) -> None:
        assert room.match
        one_computer = isinstance(room, HostRoom) and not room.networked
        self.afterwards = words.GO_ON if one_computer else words.BACK_TO_THE_ROOM
        self._room, self._match, self._name = room, room.match, name
        self._guest = guest
        self._only_watches = name not in room.match.names if guest else not room.match.players
        self._latest: DealOver | None = None
        self._shown: Event | None = None  # the last score or ending
        self._opened: int | None = None  # the last deal whose hands may be shown
        self._stage = Stage.WATCHING
        self._games = room.evening.games if room.is_at_latest else None
        self._best_of = room.evening.format.best_of
        self._onlookers: set[str] | None = None  # as announced
        self._request: StandIn | None = None  # as last seen
        self._carried = self._called = self._hurried = False
        self._stirred = asyncio.Event()
        self._unsubscribe: Callable[[], None] | None = room.subscribe(self._look)
        self._match.subscribe(self._note)

    async def move_on(self) -> bool:
        """Returns when the session should give way to the room, though nobody has asked."""
        await first_of(self._cut_short(), self._seen_out())
        return True

    def hear(self, event: Event) -> None:
        if self._onlookers is None:
            self._onlookers = set()
            asyncio.get_running_loop().call_soon(self._begin)
        if isinstance(event, MatchOver | Cheated) and self._games and event.winner is not None:
            self._games = self._games[0] + (event.winner == 0), self._games[1] + (event.winner == 1)
        if isinstance(event, DealOver | MatchOver | Cheated):
            self._shown = event
        elif isinstance(event, Verified) and event.deck:
            self._opened = event.deal

    def add_to(self, picture: Picture) -> Picture:
        self._stage, room = picture.stage, room_picture(self._room, self._name)
        self._stirred.set()
        picture = replace(self._with_series(picture), onlookers=(*room.queue, *room.onlookers))
        if room.onlookers:
            picture = replace(picture, summary=(*picture.summary, words.watching(room.onlookers)))
        return picture.adding(self._alerts(room), self._actions(room), self._facts(room, picture))

    def parting(self) -> Confirmation | None:
        room, evening = self._room, self._room.evening
        if evening.done:
            return None
        if not isinstance(room, HostRoom):
            return Confirmation(words.LEAVE_THE_ROOM, (words.COME_AGAIN,), LEAVE, STAY)
        if not self._match.ending:
            return Confirmation(words.LEAVE_THE_ROOM, (words.MATCH_GOES_ON, words.SAVED), LEAVE, STAY)
        question = closing_question(room)
        return Confirmation(question, (words.TALLY_GOES,), words.CLOSE_IT, STAY) if question else None

    def stop(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self._unsubscribe = None

    def _note(self, event: Event) -> None:
        self._stirred.set()
        if isinstance(event, DealOver):
            self._latest = event

    def _begin(self) -> None:
        evening, lines = self._room.evening, []
        if evening.playing and evening.opening.continues:
            lines.append(words.CARRIED_ON)
        if self._games:
            lines.append(room_picture(self._room, self._name).series)
        self._look(*lines)

    def _look(self, *news: str) -> None:
        room, lines = self._room, list(news)
        if self._onlookers is not None and room.is_at_latest and self._unsubscribe:
            now = [name for name in room.evening.onlookers if name != self._name]
            if new := [name for name in now if name not in self._onlookers]:
                lines.append(words.watching(new))
            self._onlookers = set(now)
        lines += self._news_of_standing_in()
        was_called, self._called = self._called, self._is_wanted()
        self.tell(News(tuple(lines), bell=self._called and not was_called))
        self._stirred.set()

    def _news_of_standing_in(self) -> Iterator[str]:
        evening, at_latest = self._room.evening, self._room.is_at_latest
        before, self._request = self._request, evening.stand_in if at_latest else None
        was_carried, self._carried = self._carried, at_latest and standing_in.carried(evening)
        if self._request and self._carried and not was_carried:
            yield words.STANDS_IN.format(
                name=self._request.name, sitter=evening.seated[self._request.seat].name
            )
        elif before and at_latest and not self._request:
            yield words.NO_STAND_IN.format(name=before.name)

    def _is_wanted(self) -> bool:
        """A seat has come free for this person, or the next match waits for them."""
        evening = self._room.evening
        is_seated = self._name is not None and self._name in evening.seats
        if self._guest or not self._room.attended or evening.playing or evening.done or not is_seated:
            return False
        return evening.called is not None or self._name not in self._match.names

    def _with_series(self, picture: Picture) -> Picture:
        """The end of a match also says what it has done to the series."""
        games, ending = self._games, picture.ending
        if not games or not ending or ending.winner is None:
            return picture
        if 2 * max(games) > self._best_of:
            line = words.series_won(self._match.names, games)
        else:
            line = words.series_so_far(self._best_of, *picture.voice.ours_first(games))
        return picture.ending_with(line)

    def _alerts(self, room: RoomPicture) -> Iterator[Alert]:
        evening = self._room.evening
        # A player is told of a missing host by the match itself.
        yield from (a for a in room.alerts if a is not HOST_AWAY or not self._match.players)
        if self._is_wanted() and self._match.humans:
            yield Alert(words.NEXT_MATCH_WAITS)
        elif self._is_wanted():
            yield Alert(words.SEAT_READY, (Action("g", "go", words.GO_TO_IT, self._hurry),))
        hosting = self._room if isinstance(self._room, HostRoom) else None
        if hosting and evening.playing and not any(person.here for person in evening.seated):
            yield Alert(words.ALL_GONE, (Action("c", "call off", words.CALL_IT_OFF, hosting.call_off),))

    def _actions(self, room: RoomPicture) -> Iterator[Action]:
        if self._name not in self._match.names:  # a player's keys are for cards
            for number, action in enumerate(room.actions):
                yield replace(action, listed=number < 2)
        if self._opened and self._only_watches:
            yield Action("a", "hands", words.ALL_HANDS, self._show_hands, for_guests=True, guarded=False)
        listed = self._stage is not Stage.END  # where it would be taken for the way back
        yield Action("e", "room", words.THE_ROOM, self._show_evening, listed=listed, guarded=False)

    def _facts(self, room: RoomPicture, picture: Picture) -> Iterator[Fact]:
        if self._games:
            yield Fact(words.SERIES, words.games(*picture.voice.ours_first(self._games)), in_heading=True)
        if room.queue and not self._guest:  # a page draws it from the room itself
            yield Fact(words.QUEUE, ", ".join(room.queue))

    def _show_evening(self) -> None:
        room = room_picture(self._room, self._name)
        offers = (words.PRESS.format(key=a.key, word=a.word, label=a.label) for a in room.actions)
        self.tell(News(reading=Reading(room.title, (*about_the_evening(self._room), *offers))))

    def _show_hands(self) -> None:
        assert self._opened
        hands = zip(self._match.names, self._match.hands(self._opened) or (), strict=False)
        lines = tuple(hand_of(name, sort_hand(hand), None) for name, hand in hands)
        self.tell(News(reading=Reading(words.HANDS_OF.format(deal=self._opened), lines)))

    def _hurry(self) -> None:
        self._hurried = True
        self._stirred.set()

    async def _cut_short(self) -> None:
        await self._room.cut_short()
        if self._room.attended and self._room.evening.playing:
            await self._wait(lambda: self._shown is self._latest, MOST_LAG)
            await self._wait(lambda: self._stage is not Stage.SCORE, A_LAST_LOOK)

    async def _seen_out(self) -> None:
        """Whoever only watched goes back by themselves, and at once if the next match is at hand."""
        room = self._room
        await self._wait(lambda: self._match.ending and room.attended and not self._match.humans)
        await self._wait(lambda: self._stage is Stage.END or room.has_next or room.evening.called)
        await self._wait(lambda: self._is_wanted() and room.evening.called, A_LAST_LOOK)

    async def _wait(self, condition: Callable[[], object], seconds: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (condition() or (self._hurried and self._match.ending)):
                    self._stirred.clear()
                    await self._stirred.wait()
