"""The room as one person in it sees it, as one frozen value. A menu or a phone draws it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from cli.games import differences
from cli.session.picture import Action, Alert
from cli.words import room as words
from cli.words.network import how_to_join
from cli.words.phrases import joined, tag, titled
from p2p.engine import Rules
from p2p.engine.cards import SEATS, partner, team
from p2p.room import seating, standing_in
from p2p.room.evening import Evening, Standing, Talk
from p2p.room.hosting import HostRoom
from p2p.room.room import Room

HOST_AWAY = Alert(words.HOST_AWAY)


@dataclass(frozen=True)
class RoomSeat:
    seat: int
    name: str | None
    tag: str = ""  # as a `Place` has
    sit: Action | None = None
    on_a_phone: bool = False


@dataclass(frozen=True)
class RoomPicture:
    title: str
    rules: Rules
    terms: str  # the rules, in a line
    status: str
    you: int | None  # the viewer's seat
    seat_ready: bool  # they have one, and its match has not begun
    seats: tuple[RoomSeat, ...]
    queue: tuple[str, ...]
    onlookers: tuple[str, ...]  # who are not in the queue
    result: str  # of the last match
    series: str
    tally: tuple[Standing, ...]
    talk: tuple[Talk, ...]
    alerts: tuple[Alert, ...]
    actions: tuple[Action, ...]

    @property
    def on_offer(self) -> tuple[Action, ...]:
        answers = (action for alert in self.alerts for action in alert.actions)
        return (*answers, *self.actions, *(seat.sit for seat in self.seats if seat.sit))


def room_picture(room: Room, name: str | None) -> RoomPicture:
    """`name` is one of this device's people, or None for a screen that is nobody's."""
    evening = room.evening
    if not any(person.name == name for person in evening.people):
        name = None
    you = evening.seat_of(name) if name else None
    terms = terms_of(evening)
    return RoomPicture(
        title=words.title(evening.host),
        rules=evening.rules,
        terms=terms,
        status="" if room.host_away else _status(evening, name, isinstance(room, HostRoom)),
        you=you,
        seat_ready=you is not None and not evening.playing,
        seats=tuple(_seat(room, name, seat) for seat in SEATS),
        queue=tuple(evening.waiting),
        onlookers=tuple(evening.onlookers[len(evening.waiting) :]),
        result=_result(evening),
        series=_series(evening, team(you or 0)),
        tally=evening.tally,
        talk=tuple(room.talk),
        alerts=tuple(_alerts(room, name, terms)),
        actions=tuple(_actions(room, name)) if name else (),
    )


def terms_of(evening: Evening) -> str:
    return "; ".join([titled(evening.rules), *differences(evening.rules)])


def about_the_evening(room: Room) -> list[str]:
    """In full, to be read."""
    evening, lines = room.evening, []
    if isinstance(room, HostRoom) and room.networked:
        lines += how_to_join(room.network, room.code, room.links)
    lines += [words.standing_by(evening.waiting, evening.onlookers[len(evening.waiting) :]) or words.NO_QUEUE]
    lines += [joined(_series(evening, 0), *words.customs(evening))]
    lines += [words.won_of(line) for line in evening.tally]
    return lines + [words.last_match(result) for result in reversed(evening.results)]


def closing_question(room: HostRoom) -> str:
    """What to ask a host before closing the room, if anything would be lost."""
    if room.has_guests:
        return words.CLOSE_THE_ROOM
    return words.END_THE_EVENING if room.evening.queue or any(room.evening.games or ()) else ""


def _status(evening: Evening, name: str | None, hosting: bool) -> str:
    if evening.done and not evening.playing:
        return words.CLOSED
    if name is None:
        return words.MATCH_ON if evening.playing else _what_is_awaited(evening, hosting)
    if (seat := evening.seat_of(name)) is not None:
        own = words.PLAYING if evening.playing else words.partnered(evening.seats[partner(seat)])
    else:
        own = words.in_line(place) if (place := evening.place_of(name)) else words.WATCHING
    return own if evening.playing else joined(own, _what_is_awaited(evening, hosting))


def _what_is_awaited(evening: Evening, hosting: bool) -> str:
    if evening.called:
        late = [p.name for p in evening.seated if p.kind != "bot" and p.device not in evening.ready]
        return words.not_ready(late) if late else words.STARTING
    if evening.free:
        return words.seats_to_fill(len(evening.free))
    return "" if hosting else words.HOST_STARTS.format(host=evening.host)


def _seat(room: Room, name: str | None, seat: int) -> RoomSeat:
    evening, sit = room.evening, None
    if name and evening.seats[seat] != name and seating.sit(evening, name, seat) != evening:
        take = partial(room.sit, name, seat)
        sit = Action(str(seat), f"sit {seat}", words.SIT_AT.format(seat=seat), take, for_guests=True)
    if (person := evening.at(seat)) is None:
        return RoomSeat(seat, None, sit=sit)
    kind = person.kind if person.here else "away"
    return RoomSeat(seat, person.name, tag(person.name, kind), sit, kind == "phone")


def _result(evening: Evening) -> str:
    if not evening.results:
        return ""
    series, last = evening.series, words.last_match(evening.results[-1])
    if series and series.decided and sum(series.games) > 1:
        return joined(last, words.series_won(series.names, series.games))
    return last


def _series(evening: Evening, ours: int) -> str:
    games = evening.games
    return words.series_so_far(evening.format.best_of, games[ours], games[1 - ours]) if games else ""


def _alerts(room: Room, name: str | None, terms: str) -> Iterator[Alert]:
    evening, request = room.evening, room.evening.stand_in
    if room.host_away:
        yield HOST_AWAY
    if room.must_agree:
        yield Alert(
            words.new_rules(evening, terms),
            (Action("y", "yes", words.AGREE, room.agree),),
        )
    if request is None:
        return
    sitter, refuse = evening.seated[request.seat].name, partial(room.answer, False)
    if request.name == name and not standing_in.carried(evening):
        withdraw = Action("n", "no", words.TAKE_IT_BACK, refuse, for_guests=True)
        yield Alert(words.YOU_ASKED.format(sitter=sitter), (withdraw,))
    elif room.question:
        answers = (
            Action("y", "yes", words.YES, partial(room.answer, True)),
            Action("n", "no", words.NO, refuse),
        )
        yield Alert(words.ASKS_TO_STAND_IN.format(name=request.name, sitter=sitter), answers)


def _actions(room: Room, name: str) -> Iterator[Action]:
    evening, offer = room.evening, partial(Action, for_guests=True)
    seated, queued = name in evening.seats, name in evening.queue
    if seated and evening.playing:
        return
    if not queued and (evening.waiting or not seated):
        label = words.GIVE_UP_SEAT if seated else words.JOIN_THE_QUEUE
        yield offer("u", "queue", label, partial(room.queue, name))
    if seated or queued:
        yield offer(
            "w", "watch", words.JUST_WATCH if seated else words.LEAVE_THE_QUEUE, partial(room.watch, name)
        )
    if evening.stand_in:
        return
    for seat in standing_in.on_offer(evening):
        label = words.STAND_IN_FOR.format(name=evening.seated[seat].name)
        yield offer(str(seat), f"stand in {seat}", label, partial(room.ask_seat, name, seat))
