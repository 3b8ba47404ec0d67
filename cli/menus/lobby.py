"""The room between two matches: who sits where, the queue, the tally and the talk."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from cli.concurrency import first_of
from cli.failure import PersonLeft
from cli.games import describe
from cli.menus.arranging import Arranging, knock_rows
from cli.menus.menu import Button, Choice, Menu, MenuPicture, Row, Text, TextField, named
from cli.menus.seats import occupant, seating_of
from cli.menus.tournament import TournamentMenus
from cli.menus.web_page import WebPage, at_the_door
from cli.session import tournament_picture
from cli.session.picture import Action, Alert, Confirmation, PhoneLink
from cli.session.room_picture import (
    RoomPicture,
    RoomSeat,
    about_the_evening,
    closing_question,
    questions_for_the_host,
    room_picture,
    terms_of,
)
from cli.settings import Settings
from cli.words import menus as words
from cli.words import phones
from cli.words import room as of_room
from cli.words import tournament as of_tournament
from cli.words.network import for_laptops, how_to_join
from p2p.device.fair_match import FairMatch
from p2p.engine.cards import team
from p2p.i18n import joined
from p2p.room import orders
from p2p.room.room import Room
from p2p.room.state import Person, Place
from p2p.text import MAX_TALK

_BY_TEAM = (0, 2, 1, 3)
RECENT_TALK = 8  # lines
STANDS_OUT = 70  # characters, up to which a line can, since it is then never broken
A_QUICK_START = 1.0  # seconds, within which a start is not worth telling step by step


class Lobby(Menu[FairMatch | None]):
    """The menu of a room between matches.

    It comes to the next match, or to None when the room closes or is left.

    It has the host's rows for as long as this device has that role.
    """

    def __init__(self, settings: Settings, room: Room, page: WebPage | None = None) -> None:
        super().__init__(settings)
        self._room, self._page, self._menus = room, page, Arranging(self, room)
        self._tournament = TournamentMenus(self, room)
        self._chosen: int | None = None  # the tag of whom the keyboard is choosing for
        self._at: int | None = None  # the table that the host is arranging
        self._wanted = self._calls_for_attention()
        self._was_called = False
        self._hush: asyncio.TimerHandle | None = None

    @property
    def back_means(self) -> str:  # type: ignore[override]
        return words.CLOSE_THE_ROOM if self._room.hosting and not self._room.member.successor else words.LEAVE

    async def run(self) -> FairMatch | None:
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
        person, hosting = self._person, self._room.hosting
        room = room_picture(self._room, person.tag if person else None, self._at)
        link = self._page.invitation if self._page else None
        alerts = [*room.alerts, *(questions_for_the_host(self._room, self.settings.bots) if hosting else ())]
        door = self._page.admission if self._page else None
        alerts += (
            [at_the_door(door, name) for name in [*door.claims][:1]]
            if door and not any(alert.actions for alert in alerts)
            else []
        )
        rows: list[Row] = [self._button(action) for alert in alerts for action in alert.actions]
        rows += knock_rows(door) if door else []
        if self._room.state.tournament:
            rows += self._tournament_rows()
        else:
            rows += self._hosts_rows(room) if hosting else self._guests_rows(room)
        if door:
            rows.append(Button(words.WHO_COMES_IN, partial(self.show, partial(self._menus.door, door))))
        if hosting or not self._room.state.tournament:
            rows.append(Text(words.THE_EVENING, about_the_evening(self._room)))
        if person and len(people := self._people) > 1:
            names, choose = {each.tag: each.name for each in people}, partial(setattr, self, "_chosen")
            rows.append(Choice(words.CHOOSING_FOR, names, person.tag, choose))
        rows += map(self._button, [*room.actions, *(link.actions if link else ())])
        board = [
            *of_room.standing_by(room.queue, room.onlookers),
            joined(room.result, room.series),
            *room.tables,
        ]
        figures = [*filter(None, [room.board.lines() if room.board else [], of_room.tally(room.tally)])]
        talk = list(map(of_room.said, room.talk[-RECENT_TALK:]))
        intro = self._hosts_intro(room, alerts, link) if hosting else self._guests_intro(room, alerts, link)
        title = (
            (words.ROOM_IS_OPEN if self._room.networked else words.BETWEEN_MATCHES) if hosting else room.title
        )
        if tournament := self._room.state.tournament:
            title, board, figures = of_tournament.heading(tournament), self._tournament.board(), []
            intro = self._tournament_intro(alerts) if tournament.rounds else intro
        seating = None if tournament and room.you is None else seating_of(room)
        return MenuPicture(title, intro, rows, seating, list(filter(None, board)), talk, link, figures)

    def back(self) -> None:
        """Leave or close the room, asking first if that matters to anyone."""
        room = self._room
        stay = Button(words.KEEP_OPEN if room.hosting else words.STAY, lambda: self.current.back())
        if not room.hosting:
            self._ask(of_room.LEAVE_THE_ROOM, stay, Button(words.GO, partial(self._leave, words.LEFT)))
        elif successor := room.member.successor:
            hand_over = Button(words.HAND_OVER.format(name=successor.name), partial(self._leave, words.LEFT))
            self._ask(of_room.LEAVE_THE_ROOM, stay, hand_over, Button(words.CLOSE_FOR_ALL, self._close))
        elif question := closing_question(room):
            self._ask(question, stay, Button(words.CLOSE, self._close))
        else:
            self._close()

    @property
    def _people(self) -> list[Person]:
        """The people at this keyboard."""
        return [person for person in self._room.mine if person.kind == "human"]

    @property
    def _person(self) -> Person | None:
        """The one of them for whom the keyboard is choosing."""
        return next((p for p in self._people if p.tag == self._chosen), None) or next(
            iter(self._people), None
        )

    def _guests_intro(self, room: RoomPicture, alerts: list[Alert], link: PhoneLink | None) -> list[str]:
        """What a guest reads above the rows: any alerts, the terms, the code, and what is awaited."""
        state = self._room.state
        # An alert has any new terms.
        terms = "" if self._room.must_agree else of_room.rules_in_a_line(room.rules)
        code = words.THE_CODE.format(code=self._room.code) if self._room.code else ""
        about = [link.about if link else "", terms, code, of_room.phone_note(state)]
        match = room.table.match and self._room.matches.open.get(room.table.match.id)
        played_out = room.you is not None and match and match.ending
        status = of_room.OTHERS_PLAY_ON if played_out and room.status else room.status
        return [*(alert.text for alert in alerts), *filter(None, about), status]

    def _hosts_intro(self, room: RoomPicture, alerts: list[Alert], link: PhoneLink | None) -> list[str]:
        """What the host reads above the rows: how friends join, the terms, and any alerts."""
        host, terms, texts = self._room, of_room.rules_in_a_line(room.rules), [alert.text for alert in alerts]
        if not host.networked:
            return [terms, *texts]
        if link and self._page and self._page.admission:
            laptops = for_laptops(host.network, host.code, host.invitations)
            return [
                *texts,  # first, since there is little room beside a QR code
                phones.SCAN_TO_JOIN,
                of_room.CODE_SPENT if host.code_spent else laptops,
                terms,
                room.status,
            ]
        way_in = (
            [of_room.CODE_SPENT]
            if host.code_spent
            else how_to_join(host.network, host.code, host.invitations)
        )
        return [*way_in, terms, *texts, joined(room.status, of_room.phone_note(host.state))]

    def _tournament_intro(self, alerts: list[Alert]) -> list[str]:
        """Each person's news of the tournament. A lone person's first line stands out."""
        room, state, people = self._room, self._room.state, self._people
        if people[1:] and not (state.tournament and state.tournament.over):
            news = [(person.name, joined(*tournament_picture.own_news(state, person))) for person in people]
            lines: list[str] = [of_tournament.FOR_ONE.format(name=name, news=said) for name, said in news]
        else:
            lines = tournament_picture.own_news(state, self._person)
            lines[:1] = [f"  {line}" if len(line) <= STANDS_OUT else line for line in lines[:1]]
        awaited = "" if alerts else tournament_picture.what_is_awaited(room, self._person)
        return [*lines, *(alert.text for alert in alerts), *filter(None, [awaited])]

    def _tournament_rows(self) -> Iterator[Row]:
        yield from self._tournament.rows(self._person)
        yield from self._talk_row()
        yield self._rules_row()
        if self._room.hosting:
            caption = words.PEOPLE_AND_CODE if self._room.code else words.PEOPLE
            yield Button(caption, partial(self.show, self._menus.people))

    def _guests_rows(self, room: RoomPicture) -> Iterator[Row]:
        yield from self._talk_row()
        for seat, caption in self._seats(room, offering=True):
            yield Button(caption, seat.sit.act if seat.sit else partial(self._refuse, seat.seat != room.you))
        yield self._rules_row()

    def _hosts_rows(self, room: RoomPicture) -> Iterator[Row]:
        host, menus, table = self._room, self._menus, room.table
        yield self._start_row()
        if host.networked and orders.wants_a_table(host.state):
            yield Button(words.ADD_A_TABLE, partial(host.order, orders.add_table))
        if len(host.state.tables) > 1:
            numbers = named(each.at for each in host.state.tables)
            yield Choice(words.TABLE_IN_VIEW, numbers, table.at, partial(setattr, self, "_at"))
        for seat, caption in self._seats(room, offering=False):
            yield Button(caption, partial(self.show, partial(menus.seat, Place(table.at, seat.seat))))
        if host.networked:
            yield from self._talk_row()
        yield Button(words.DRAW, partial(menus.draw_for_partners, table.at, self._person))
        yield self._rules_row()
        yield Button(words.NEXT_MATCH, partial(self.show, menus.next_match))
        if host.networked:
            yield self._tournament.set_up_row()
        yield Button(words.PEOPLE_AND_CODE if host.code else words.PEOPLE, partial(self.show, menus.people))

    def _start_row(self) -> Button:
        """The row that starts the match, with bots in any open seats, or that calls a start off."""
        room, state = self._room, self._room.state
        if any(table.asked for table in state.tables):
            return Button(words.HOLD_ON, partial(room.order, orders.hold_on))
        start = partial(orders.start, level=self.settings.bots)
        bots = len(start(state).people) - len(state.people)
        caption = words.start_with(bots) if bots else words.START_FULL
        return Button(caption, partial(room.order, start))

    def _rules_row(self) -> Row:
        state = self._room.state
        return Text(
            words.READ_RULES,
            [words.TERMS.format(terms=terms_of(state)), *of_room.customs(state), *describe(state.rules)],
        )

    def _talk_row(self) -> Iterator[Row]:
        if person := self._person:
            yield TextField(words.SAY, "", partial(self._room.say, person.id), MAX_TALK)

    def _seats(self, room: RoomPicture, offering: bool) -> Iterator[tuple[RoomSeat, words.Caption]]:
        """The seats by team, each with its caption. With `offering`, one that can be taken says so."""
        you = room.you if len(self._people) == 1 else None
        for seat in (room.seats[at] for at in _BY_TEAM):
            who = occupant(replace(seat, tag=words.YOU) if seat.seat == you else seat)
            caption = words.SEAT_TO_TAKE if offering and seat.sit else words.SEAT
            yield seat, caption.format(team=words.TEAMS[team(seat.seat)], who=who)

    def _refuse(self, is_anothers: bool) -> None:
        """Say that a seat is not free, unless it is the person's own."""
        if is_anothers:
            self.notice = of_room.SEAT_NOT_FREE

    def _calls_for_attention(self) -> set[object]:
        """What rings the bell when it is new: a seat, a claim for the host, or someone at the door."""
        state, door = self._room.state, self._page and self._page.admission
        seats = {person.id for person in self._people if person.id in state.places}
        claims = {person.id for person in state.people if person.claims is not None and self._room.hosting}
        news = tournament_picture.announcements(state, self._person)
        return {*seats, *claims, *news, *(door.knocking if door else ())}

    def _look(self) -> None:
        """Take in a change to the room: ring for what is new, and redraw unless a match is about to start."""
        before, self._wanted = self._wanted, self._calls_for_attention()
        if self._wanted - before and self.settings.bell:
            self.ring_bell()
        state = self._room.state
        is_called = any(table.call for table in state.tables)
        if is_called and not (self._was_called or self._hush):
            self._hush = asyncio.get_running_loop().call_later(A_QUICK_START, self._speak_up)
        self._was_called = is_called
        is_about_to_play = (
            any(state.in_play(person.id) for person in self._people) and not self._room.host_away
        )
        if not self._hush and not (is_about_to_play and self._room.member.agenda.playing):
            self.changed()

    def _speak_up(self) -> None:
        """Redraw after all, since the start has not been quick."""
        self._hush = None
        self._look()

    def _ask(self, question: str, *answers: Row) -> None:
        """Show a question as a submenu of its answers."""
        self.show(lambda: MenuPicture(question, (), answers))

    def _button(self, action: Action) -> Button:
        """The row for one of the room's actions, which first puts any question that it has."""
        act = partial(self._confirm, action.confirm, action.act) if action.confirm else action.act
        return Button(_capitalised(action.label), act)

    def _confirm(self, asked: Confirmation, act: Callable[[], object]) -> None:
        """Ask before acting, with the cursor on no."""

        def answer(yes: bool) -> None:
            self.current.back()
            if yes:
                act()

        rows = [
            Button(_capitalised(label), partial(answer, yes))
            for label, yes in ((asked.no, False), (asked.yes, True))
        ]
        self.show(lambda: MenuPicture(asked.question, asked.details, rows))

    def _close(self) -> None:
        self._room.dismiss()
        self._leave(words.CLOSED)

    def _leave(self, parting: str) -> None:
        """End the lobby. If nothing was played, `parting` is what the command ends with."""
        if not self._room.state.played:
            raise PersonLeft(parting)
        self.finish(None)


def _capitalised(label: str) -> str:
    return label[:1].upper() + label[1:]
