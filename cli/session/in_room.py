"""A match as part of an evening: the series, the onlookers, standing in, and the way back to the room."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cli.concurrency import first_of
from cli.games import Fact
from cli.session import tournament_picture
from cli.session.feature import NotNow
from cli.session.leaving import FollowUp
from cli.session.picture import Action, Alert, Confirmation, News, Picture, Reading, Stage
from cli.session.room_picture import (
    RoomPicture,
    about_the_evening,
    closing_question,
    host_away,
    questions_for_the_host,
    room_picture,
)
from cli.words import room as words
from cli.words.absence import ASKED_FOR_A_SEAT
from cli.words.cards import sort_hand
from cli.words.fanfare import for_the_series
from cli.words.phones import HOST_CANNOT_HEAR
from cli.words.phrases import marked
from cli.words.plain import hand_of
from cli.words.table import LEAVE, STAY, match_board
from p2p.device.events import Event, Questions
from p2p.device.fair_match import FairMatch
from p2p.net.wakeup import Wakeup
from p2p.room import orders
from p2p.room.room import Room, RoomTalk
from p2p.room.state import Person, names_of
from p2p.table.events import Cheated, MatchOver, Verified

A_LAST_LOOK = 5.0  # seconds at a score, before a session that nobody is asked about moves on


class InRoom(FollowUp):
    """The room as it is seen from a match, by the person whose tag is `viewer`, or by nobody.

    A `on_phone` is on a phone, whose page goes back to the room by itself and buzzes for its own seat.
    """

    def __init__(self, room: Room, match: FairMatch, viewer: int | None, on_phone: bool = False) -> None:
        self.afterwards = words.BACK_TO_THE_ROOM if room.networked else words.GO_ON
        self._room, self._match, self._viewer, self._on_phone = room, match, viewer, on_phone
        self._at = min(room.table_of(match), len(room.state.tables))
        self._opened: int | None = None  # the last deal whose hands may be shown
        self._asking_for: int | None = None  # the seat at which the viewer has asked to stand in
        self._stage = Stage.WATCHING
        self._best_of = room.state.format.best_of
        in_a_series = self._best_of > 1 and room.is_under_way(match)
        self._games = room.state.table(self._at).games if in_a_series else None
        self._onlookers: set[str] | None = None  # as announced
        self._host = room.state.host
        self._announced = tournament_picture.announcements(room.state, self._person)
        self._called = self._hurried = False
        self._last_heard = room.talk[-1] if room.talk else None
        self._changed = Wakeup()
        self._unsubscribe = [
            room.subscribe(self._look),
            match.subscribe(lambda event: self._changed.notify()),
        ]

    @property
    def is_needed(self) -> bool:  # type: ignore[override]
        return self._room.hosting or any(person.kind == "phone" for person in self._room.mine)

    async def move_on(self) -> bool:
        """Wait until the session should give way to the room, though nobody has asked."""
        await first_of(self._changed.wait_for(self._is_elsewhere), self._seen_out())
        return True

    def hear(self, event: Event) -> None:
        if self._onlookers is None:
            self._onlookers = set()
            asyncio.get_running_loop().call_soon(self._begin)
        if isinstance(event, MatchOver | Cheated) and self._games and event.winner is not None:
            self._games = self._games[0] + (event.winner == 0), self._games[1] + (event.winner == 1)
        elif isinstance(event, Verified) and event.deck:
            self._opened = event.deal
        elif isinstance(event, Questions) and event.asking_for is None:
            self._asking_for = None

    def add_to(self, picture: Picture) -> Picture:
        self._stage, room = picture.stage, room_picture(self._room, self._viewer, self._at)
        self._changed.notify()
        picture = replace(self._with_series(picture), onlookers=(*room.queue, *room.onlookers))
        if self._room.has_guests and (self._person or self._match.humans):
            picture = replace(picture, can_talk=True)
        if room.onlookers:
            picture = replace(picture, summary=(*picture.summary, words.watching(room.onlookers)))
        return picture.adding(self._alerts(room), self._actions(room), self._facts(room, picture))

    def pass_on(self, talk: str) -> bool:
        if self._room.host_away:
            raise NotNow(HOST_CANNOT_HEAR)
        if person := self._person:
            self._room.say(person.id, talk)
        return person is not None

    def parting(self) -> Confirmation | None:
        room = self._room
        if room.state.closed:
            return None
        if not room.hosting:
            return Confirmation(words.LEAVE_THE_ROOM, (words.COME_AGAIN,), LEAVE, STAY)
        if successor := room.member.successor:
            return Confirmation(
                words.LEAVE_THE_ROOM, (words.HANDS_OVER.format(name=successor.name),), LEAVE, STAY
            )
        if room.state.under_way:
            return Confirmation(words.LEAVE_THE_ROOM, (words.MATCH_GOES_ON, words.SAVED), LEAVE, STAY)
        question = closing_question(room)
        return Confirmation(question, (words.TALLY_GOES,), words.CLOSE_IT, STAY) if question else None

    def stop(self) -> None:
        while self._unsubscribe:
            self._unsubscribe.pop()()

    @property
    def _person(self) -> Person | None:
        return None if self._viewer is None else self._room.person(self._viewer)

    @property
    def _plays(self) -> bool:
        """Whether the viewer has a seat in this match."""
        person = self._person
        return person is not None and self._match.seat_of(person.name) is not None

    def _begin(self) -> None:
        """Tell the room's first news, once the match has begun to be shown."""
        self._look(*[words.BEST_OF.format(matches=self._best_of)] if self._games else [])

    def _look(self, *news: str) -> None:
        """Tell `news`, and whatever is new in the room: onlookers, a host, a draw, a call or talk."""
        state, person, lines = self._room.state, self._person, list(news)
        if self._onlookers is not None and self._room.is_under_way(self._match) and len(state.tables) == 1:
            others = (each for each in (*state.waiting, *state.onlookers) if each != person)
            now = names_of(each for each in others if each.claims is None)  # whose name may yet change
            if new := [name for name in now if name not in self._onlookers]:
                lines.append(words.watching(new))
            self._onlookers = set(now)
        if state.host.key != self._host.key and (self._room.attended or self._on_phone):
            self._host = state.host
            lines.append(words.new_host(state.host.name, self._room.hosting and not self._on_phone))
        was_called, self._called = self._called, self._is_wanted()
        before, self._announced = self._announced, tournament_picture.announcements(state, person)
        announced = [line for key, said in self._announced.items() if key not in before for line in said]
        if self._on_phone or not self._room.attended:  # a page and a script have them from the room
            announced = []
        rings = bool(announced) and not (self._plays and self._room.is_under_way(self._match))
        self.tell(News((*lines, *announced), bell=rings or (self._called and not was_called)))
        for talk in self._unheard_talk():
            self.tell(News((words.said_from_the_side(talk),)))
        self._changed.notify()

    def _unheard_talk(self) -> list[RoomTalk]:
        """The room's talk since the last look. A page gets none, since the room sends it that."""
        latest = self._room.talk_since(self._last_heard)
        self._last_heard = latest[-1] if latest else self._last_heard
        return [] if self._on_phone else latest

    def _is_wanted(self) -> bool:
        """Whether a seat has come free for this person, or the next match waits for them."""
        state, person = self._room.state, self._person
        place = person and state.places.get(person.id)
        if (
            self._on_phone
            or not self._room.attended
            or state.closed
            or not place
            or state.table(place.at).match
        ):
            return False
        return state.table(place.at).call is not None or not self._plays

    def _is_elsewhere(self) -> bool:
        """Whether this match will go no further here, or its onlooker has another table to be at."""
        room, person = self._room, self._person
        if room.is_left_behind(self._match):
            return True
        has_stopped_watching = person is not None and room.member.saved.follows.get(person.tag) == 0
        if has_stopped_watching and not self._plays:
            return True
        if self._plays or self._match.humans or not (at := room.table_followed(person)) or at == self._at:
            return False
        is_seated = person is not None and person.id in room.state.places
        return self._hurried or not is_seated or not room.attended or room.state.table(at).call is not None

    def _with_series(self, picture: Picture) -> Picture:
        """The picture, with what the end of the match has done to the series."""
        games, ending, voice = self._games, picture.ending, picture.voice
        if games and (fanfare := picture.fanfare) and picture.stage is Stage.SCORE:  # the match's own
            decides = 2 * (games[fanfare.team] + 1) > self._best_of
            return replace(picture, fanfare=for_the_series(voice, fanfare.team)) if decides else picture
        if not games or not ending or ending.winner is None:
            return picture
        board = match_board(voice, picture.score, ending.winner, games)
        picture = replace(picture, ending=replace(ending, board=board))
        if 2 * max(games) > self._best_of:
            return picture.ending_with(words.SERIES_DECIDED.format(matches=self._best_of))
        return picture.ending_with(words.SERIES_GOES_ON.format(matches=self._best_of))

    def _alerts(self, room: RoomPicture) -> Iterator[Alert]:
        if not (
            self._room.host_away and self._plays
        ):  # a player is told of a missing host by the match itself
            yield from room.alerts
        if self._room.hosting and self._room.attended and not self._on_phone:
            yield from questions_for_the_host(self._room)
        if self._asking_for is not None:  # the device's other people have not asked
            yield Alert(ASKED_FOR_A_SEAT.format(name=self._match.names[self._asking_for]))
        if self._room.state.tournament and not self._room.is_under_way(self._match):
            if self._match.ending and room.status:
                yield Alert(room.status)
        elif self._is_wanted() and self._match.humans:
            yield Alert(words.NEXT_MATCH_WAITS)
        elif self._is_wanted():
            yield Alert(words.SEAT_READY, (Action("g", "go", words.GO_TO_IT, self._hurry),))

    def _actions(self, room: RoomPicture) -> Iterator[Action]:
        if not self._plays:  # a player's keys are for cards
            for number, action in enumerate((*room.actions, *self._seats_on_offer())):
                yield replace(action, listed=number < 3)
        elif self._room.host_away and not self._on_phone:
            yield from host_away(self._room).actions
        if (
            self._room.hosting
            and not self._on_phone
            and self._room.networked
            and orders.wants_a_table(self._room.state)
        ):
            yield Action("*", "add table", words.ADD_A_TABLE, partial(self._room.order, orders.add_table))
        if self._opened and not (self._plays if self._on_phone else self._match.humans):
            yield Action("a", "hands", words.ALL_HANDS, self._show_hands, for_phones=True, guarded=False)
        listed = self._stage is not Stage.END  # where it would be taken for the way back
        yield Action("e", "room", words.THE_ROOM, self._show_evening, listed=listed, guarded=False)

    def _seats_on_offer(self) -> Iterator[Action]:
        """The actions that ask to stand in at a vacant seat, or that take the request back."""
        person, state = self._person, self._room.state
        if self._asking_for is not None:
            yield Action("n", "no", words.TAKE_IT_BACK, partial(self._ask_seat, None), for_phones=True)
        elif (
            person
            and person.claims is None
            and self._room.is_under_way(self._match)
            and not self._match.ending
        ):
            place = state.places.get(person.id)
            for seat in self._match.vacant if not place or place.at == self._at else ():
                label = words.STAND_IN_FOR.format(name=self._match.names[seat])
                yield Action(
                    str(seat), f"stand in {seat}", label, partial(self._ask_seat, seat), for_phones=True
                )

    def _facts(self, room: RoomPicture, picture: Picture) -> Iterator[Fact]:
        if room.tables:
            yield Fact(words.TABLE, words.TABLE_NUMBER.format(at=self._at), in_heading=True)
        if self._games and not picture.ending:  # which has it on its scoreboard
            yield Fact(words.SERIES, words.games(*picture.voice.ours_first(self._games)), in_heading=True)
        if room.queue and not self._on_phone:  # a page draws it from the room itself
            yield Fact(words.QUEUE, words.first_few(room.queue))

    def _ask_seat(self, seat: int | None) -> None:
        """Ask to stand in at that seat, or with None take the request back."""
        if person := self._person:
            self._asking_for = seat
            self._room.stand_in(self._match, person, seat)

    def _show_evening(self) -> None:
        """Show a page about the room, with what this person can do in it."""
        room = room_picture(self._room, self._viewer, self._at)
        actions = () if self._plays else (*room.actions, *self._seats_on_offer())
        offers = (words.PRESS.format(key=a.key, word=a.word, label=a.label) for a in actions)
        self.tell(News(reading=Reading(room.title, (*about_the_evening(self._room), *offers))))

    def _show_hands(self) -> None:
        """Show all four hands of the last deal that was opened."""
        assert self._opened
        hands = zip(marked(self._match.seats), self._match.hands(self._opened) or (), strict=False)
        lines = tuple(hand_of(name, sort_hand(hand), None) for name, hand in hands)
        self.tell(News(reading=Reading(words.HANDS_OF.format(deal=self._opened), lines)))

    def _hurry(self) -> None:
        """Leave for the seat that is ready, with no last look at this match."""
        self._hurried = True
        self._changed.notify()

    async def _seen_out(self) -> None:
        """Wait until an onlooker has seen the match end.

        Whoever only watched goes back by themselves, and at once if the next match is at hand.
        """
        room, match, wait_for = self._room, self._match, self._changed.wait_for

        def is_called() -> bool:
            return room.state.table(min(self._at, len(room.state.tables))).call is not None

        await wait_for(lambda: match.ending and room.attended and not match.humans)
        await wait_for(lambda: self._stage is Stage.END or room.has_next or is_called() or self._hurried)
        await wait_for(lambda: self._hurried or (self._is_wanted() and is_called()), A_LAST_LOOK)
