"""The room as one person in it sees it, as one frozen value. A menu or a phone draws it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from cli.games import differences
from cli.session import tournament_picture
from cli.session.picture import Action, Alert, Confirmation
from cli.words import room as words
from cli.words import tournament as of_tournament
from cli.words.menus import TEAMS
from cli.words.network import how_to_join
from cli.words.phrases import tag, titled
from cli.words.scoreboard import Board
from cli.words.table import STAY
from cli.words.voice import Score
from p2p.device.players import STAND_IN
from p2p.engine import Rules
from p2p.engine.cards import partner, team
from p2p.i18n import joined
from p2p.room import fixtures, orders, roster, seating
from p2p.room.draft import exposed_at
from p2p.room.host import late_for
from p2p.room.room import Room, RoomTalk
from p2p.room.state import Person, Place, Result, RoomState, RoomTable, names_of, places_at


@dataclass(frozen=True)
class RoomSeat:
    """One seat of the table in view."""

    seat: int
    name: str | None
    tag: str = ""  # as a `SeatPicture` has
    sit: Action | None = None
    on_a_phone: bool = False


@dataclass(frozen=True)
class RoomPicture:
    """All that may be shown of a room to one person, and all that they may do there."""

    title: str
    rules: Rules
    terms: str  # the rules, in a line, for a phone
    status: str
    table: RoomTable  # the viewer's own, or the one that they follow
    you: int | None  # the viewer's seat there
    seats: tuple[RoomSeat, ...]
    tables: tuple[str, ...]  # a line for each that is in use, if the room has several
    queue: tuple[str, ...]
    onlookers: tuple[str, ...]  # who are not in the queue
    result: str  # that the last match at that table had no winner, which a board cannot say
    board: Board | None  # of that match and its series, until the next begins
    series: str
    tally: tuple[Person, ...]
    talk: tuple[RoomTalk, ...]
    alerts: tuple[Alert, ...]
    actions: tuple[Action, ...]

    @property
    def on_offer(self) -> tuple[Action, ...]:
        answers = (action for alert in self.alerts for action in alert.actions)
        return (*answers, *self.actions, *(seat.sit for seat in self.seats if seat.sit))


def room_picture(room: Room, viewer: int | None, at: int | None = None) -> RoomPicture:
    """Make the picture of a room.

    `viewer` is the tag of one of this device's people, or None for a screen that is nobody's.
    """
    state, person = room.state, None if viewer is None else room.person(viewer)
    table = state.table(min(at or room.table_followed(person) or _first_in_use(state), len(state.tables)))
    place = state.places.get(person.id) if person else None
    you = place.seat if place and place.at == table.at else None
    ended, games = _last_result(state, table)
    return RoomPicture(
        title=words.title(state.host.name),
        rules=state.rules,
        terms=terms_of(state),
        status="" if room.host_away else _status(room, table, person),
        table=table,
        you=you,
        seats=tuple(_seat(room, person, place) for place in places_at(table)),
        tables=table_lines(state),
        queue=tuple(names_of(state.waiting)),
        onlookers=tuple(names_of(state.onlookers)),
        result=words.NO_WINNER if ended and ended.winner is None else "",
        board=words.result_board(state, ended, person, games) if ended else None,
        series=words.BEST_OF.format(matches=state.format.best_of)
        if games
        else _series(state, table, team(you or 0)),
        tally=tuple(state.tally),
        talk=tuple(room.talk),
        alerts=tuple(_alerts(room, table, person)),
        actions=tuple(_actions(room, table, person, at)) if person else (),
    )


class _TableLines:
    """A line for each table. Every phone's picture has the same, so those of the latest state are kept."""

    _state: RoomState | None = None

    def __call__(self, state: RoomState) -> tuple[str, ...]:
        if state is not self._state:
            self._state, self._lines = state, tuple(words.tables(state))
        return self._lines


table_lines = _TableLines()


def terms_of(state: RoomState) -> str:
    return words.terms(titled(state.rules), differences(state.rules))


def about_the_evening(room: Room) -> list[str]:
    """The whole state of the evening, as lines to read."""
    state, lines = room.state, []
    if room.hosting and room.networked:
        lines += how_to_join(room.network, room.code, room.invitations)
    if state.tournament:
        return lines + of_tournament.in_full(state)
    lines += words.tables(state)
    standing_by = words.standing_by(names_of(state.waiting), names_of(state.onlookers), in_full=True)
    lines.append(joined(*standing_by) or words.NO_QUEUE)
    lines += [
        joined(_series(state, state.table(1), 0) if len(state.tables) == 1 else "", *words.customs(state))
    ]
    lines += words.tally(state.tally)
    return lines + [words.result(result) for result in reversed(state.results)]


def closing_question(room: Room) -> str:
    """What to ask a host before closing the room, if anything would be lost."""
    if (tournament := room.state.tournament) and tournament.rounds and not tournament.over:
        return of_tournament.CLOSE_IT
    if room.has_guests:
        return words.CLOSE_THE_ROOM
    in_a_series = any(any(table.games) for table in room.state.tables)
    return words.END_THE_EVENING if room.state.queue or in_a_series else ""


def host_away(room: Room) -> Alert:
    """The alert for a missing host. It names whom the room waits for, and after a while offers the way on."""
    host = room.state.host.name
    if not room.member.may_take_over:
        return Alert(words.HOST_AWAY.format(host=host))
    take_over = Action("=", "take over", words.TAKE_OVER, room.take_over)
    return Alert(
        (words.NOBODY_ANSWERS if room.member.is_deserted else words.HOST_GONE).format(host=host), (take_over,)
    )


def questions_for_the_host(room: Room, bots: str = STAND_IN) -> Iterator[Alert]:
    """Each wait that only the host can end. `bots` is the level of any bot that an answer seats."""
    state = room.state
    for person, claimed in [(p, state.person(p.claims)) for p in state.people if p.claims is not None][:1]:
        answer = partial(roster.answer_claim, who=person.id)
        yes = Action("=", "same", words.SAME_PERSON, partial(room.order, partial(answer, yes=True)))
        no = Action("/", "another", words.ANOTHER_PERSON, partial(room.order, partial(answer, yes=False)))
        yield Alert(words.claim(claimed, person.kind == "phone"), (yes, no))
    if state.tournament:
        yield from tournament_picture.questions_for_the_host(room)
        return
    for table in [table for table in state.tables if room.is_overdue(table)][:1]:
        go_on = partial(room.order, partial(orders.go_without, at=table.at, level=bots))
        late = words.not_ready(state, table, late_for(state, table))
        yield Alert(late, (Action("!", "start without", words.START_WITHOUT, go_on),))
    for table in [table for table in state.tables if table.match and table.match.abandoned][:1]:
        call_off = partial(room.order, partial(fixtures.call_off, at=table.at))
        yield Alert(words.abandoned(state, table), (Action("c", "call off", words.CALL_IT_OFF, call_off),))


def _first_in_use(state: RoomState) -> int:
    return next((fixture.at for fixture in state.under_way), 1)


def _status(room: Room, table: RoomTable, person: Person | None) -> str:
    state = room.state
    if state.closed:
        return joined(*of_tournament.winners(state.tournament) if state.tournament else (), words.CLOSED)
    if state.tournament:
        news = tournament_picture.own_news(state, person)
        return joined(*news, tournament_picture.what_is_awaited(room, person))
    awaited = "" if table.match else _what_is_awaited(room, table)
    if person is None:
        return awaited if not table.match else words.MATCH_ON
    if place := state.places.get(person.id):
        beside = state.sitter(Place(place.at, partner(place.seat)))
        at = place.at if len(state.tables) > 1 else None
        own = (
            words.PLAYING
            if state.in_play(person.id)
            else words.partnered(beside.name if beside else None, at)
        )
    else:
        own = words.in_line(number) if (number := state.place_in_queue(person.id)) else words.WATCHING
    return joined(words.NOTICES.get(person.notice, ""), own, awaited)


def _what_is_awaited(room: Room, table: RoomTable) -> str:
    state = room.state
    if table.call:
        if room.hosting and room.attended and room.is_overdue(table):
            return ""  # an alert says it
        late = late_for(state, table)
        return words.not_ready(state, table, late) if late else words.STARTING
    if table.open_seats:
        return words.seats_to_fill(len(table.open_seats))
    if len(state.tables) > 1 and (state.played or state.under_way):
        return words.STARTING
    return "" if room.hosting else words.HOST_STARTS.format(host=state.host.name)


def _seat(room: Room, person: Person | None, place: Place) -> RoomSeat:
    state, sitter, sit = room.state, room.state.sitter(place), None
    if person and sitter != person and seating.sit(state, person.id, place) != state:
        way = words.SIT_IN_PLACE_OF if sitter else words.SIT_AT
        label = way.format(team=TEAMS[team(place.seat)], name=sitter and sitter.name)
        take = partial(room.sit, person.id, place)
        sit = Action(str(place.seat), f"sit {place.seat}", label, take, for_phones=True)
    if sitter is None:
        return RoomSeat(place.seat, None, sit=sit)
    kind = sitter.kind if sitter.here else "away"
    return RoomSeat(place.seat, sitter.name, tag(sitter.name, kind), sit, kind == "phone")


def _last_result(state: RoomState, table: RoomTable) -> tuple[Result | None, Score | None]:
    """An idle table's last result, with the games of the series that it decided or that goes on."""
    ended = next((result for result in reversed(state.results) if result.at == table.at), None)
    if not ended or table.match:
        return None, None
    games = ended.games or table.games
    return ended, games if any(games) and state.format.best_of > 1 else None


def _series(state: RoomState, table: RoomTable, ours: int) -> str:
    best_of, games = state.format.best_of, table.games
    return words.series_so_far(best_of, games[ours], games[1 - ours]) if best_of > 1 else ""


def _alerts(room: Room, table: RoomTable, person: Person | None) -> Iterator[Alert]:
    state = room.state
    if room.host_away:
        yield host_away(room)
    is_exposed = person is not None and exposed_at(state, table) == person
    if room.must_agree:
        agreed = room.member.saved.agreed
        is_new = not is_exposed or not agreed or agreed.terms != state.terms
        changed = words.new_rules(state, terms_of(state)) if is_new else ""
        text = joined(changed, words.EXPOSED if is_exposed else "")
        yield Alert(text, (Action("y", "yes", words.AGREE if is_new else words.PLAY_ANYWAY, room.agree),))
    elif is_exposed:
        yield Alert(words.EXPOSED)
    if person and (claimed := state.find(person.claims)):
        yield Alert(words.CLAIM_WAITS.format(host=state.host.name, name=claimed.name))
    yield from tournament_picture.alerts(room, person)


def _actions(room: Room, table: RoomTable, person: Person, at: int | None) -> Iterator[Action]:
    state, offer = room.state, partial(Action, for_phones=True)
    seated, queued = person.id in state.places, person.id in state.queue
    if state.in_play(person.id):
        return
    if state.tournament:
        yield from tournament_picture.actions(room, person, at)
        return
    if not queued and (state.waiting or not seated):
        label = words.GIVE_UP_SEAT if seated else words.JOIN_THE_QUEUE
        yield offer("u", "queue", label, partial(room.queue, person.id), _if_for_good(state, person, label))
    if seated or queued:
        label = words.JUST_WATCH if seated else words.LEAVE_THE_QUEUE
        yield offer("w", "watch", label, partial(room.watch, person.id), _if_for_good(state, person, label))
    others = [fixture.at for fixture in state.under_way if fixture.at != table.at]
    if others and not seated:
        at = next((at for at in others if at > table.at), others[0])
        label, follow = words.WATCH_TABLE.format(at=at), partial(room.follow, person.tag, at)
        yield offer(">", "next table", label, follow, guarded=False)


def _if_for_good(state: RoomState, person: Person, yes: str) -> Confirmation | None:
    """The question before giving up a seat, or a place in the queue, that someone else would take."""
    if person.id in state.places and state.waiting:
        taker = words.SEAT_GOES_TO.format(name=state.waiting[0].name)
        return Confirmation(words.GIVE_UP_FOR_GOOD, (taker,), yes, STAY)
    if person.id in state.queue[:-1]:
        return Confirmation(words.LOSE_YOUR_PLACE, (words.BACK_OF_THE_QUEUE,), yes, STAY)
    return None
