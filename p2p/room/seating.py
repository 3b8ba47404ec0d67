"""Coming, going and choosing seats. Each function takes a room, and returns it as it is afterwards.

Nobody changes seat while a match is being played: a request that would do so returns the room unchanged.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from p2p.engine.cards import SEATS, partner
from p2p.net.link import Refused
from p2p.room.evening import MAX_PEOPLE, Evening, Person
from p2p.text import unique_name


def admit(evening: Evening, person: Person) -> Evening:
    """They come last in `people`, as an onlooker. Raises `Refused`."""
    crowd = [other for other in evening.people if other.kind != "bot"]
    if person.kind != "bot" and len(crowd) >= MAX_PEOPLE:
        absent = [other for other in crowd if not other.here and other.name not in evening.seats]
        if not absent:
            raise Refused("room full")
        evening = depart(evening, absent[0].name)
    name = unique_name(person.name, (other.name for other in evening.people))
    return evening.but(people=(*evening.people, replace(person, name=name)))


def seat_party(evening: Evening, names: Sequence[str], wish: int | None, waits: bool) -> Evening:
    """Seat people who came together, as partners if they can be. If they `waits`, they may queue instead.

    Raises `Refused`.
    """
    free = evening.free
    if waits:  # they have no claim on a seat that is being kept for someone
        free = [seat for seat in free if not evening.seats[seat]]
    elif len(names) > len(free):
        raise Refused("full")
    elif wish is not None and wish not in free:
        raise Refused("seat taken")
    if free:
        if wish is None or wish not in free:
            wish = next((seat for seat in free if len(names) > 1 and partner(seat) in free), free[0])
        first, second = wish, partner(wish)
        free.sort(key=lambda seat: (seat != first, seat != second))
    for seat, name in zip(free, names, strict=False):
        evening = put(evening, seat, name)
    for name in names[len(free) :]:
        evening = join_queue(evening, name)
    return evening


def sit(evening: Evening, name: str, seat: int) -> Evening:
    """Choose a seat that is free or a bot's. It is no way past the queue, or to break up a series."""
    there, first = evening.at(seat), evening.waiting[:1]
    spare_bot = there is not None and there.kind == "bot" and not any(evening.games or ())
    if evening.playing or not (seat in evening.free or spare_bot):
        return evening
    if (old := evening.seat_of(name)) is not None:
        return swap(evening, old, seat)
    return put(evening, seat, name) if first in ([], [name]) else evening


def join_queue(evening: Evening, name: str) -> Evening:
    if name in evening.queue or _in_play(evening, name):
        return evening
    is_bot, evening = evening.person(name).kind == "bot", look_on(evening, name)
    return evening if is_bot else evening.but(queue=(*evening.queue, name))


def look_on(evening: Evening, name: str) -> Evening:
    """Give up a seat, or a place in the queue. A bot without a seat is gone."""
    if _in_play(evening, name):
        return evening
    evening = _unplace(evening, name)
    return _forget(evening, name) if evening.person(name).kind == "bot" else evening


def depart(evening: Evening, name: str) -> Evening:
    """For good. A seat in play is given up when the match ends."""
    if _in_play(evening, name):
        return amend(evening, name, here=False, once=True)
    return _forget(_unplace(evening, name), name)


def release(evening: Evening, seat: int) -> Evening:
    """Open a seat. Someone who is away is next in line once they are back, for this seat first."""
    person = evening.at(seat)
    if person is None:
        return evening
    evening = _unplace(evening, person.name)
    if person.kind == "bot" or (person.once and not person.here):
        return _forget(evening, person.name)
    if person.here:
        return evening.but(queue=(*evening.queue, person.name))
    return amend(evening, person.name, seat=seat).but(queue=(person.name, *evening.queue))


def put(evening: Evening, seat: int, name: str) -> Evening:
    evening = release(_unplace(evening, name), seat)
    since = 1 + max(person.since for person in evening.people)
    evening = amend(evening, name, since=since, turns=0, seat=None)
    return evening.but(seats=tuple(name if s == seat else evening.seats[s] for s in SEATS))


def call_in_bot(evening: Evening, seat: int, tag: int | None = None) -> Evening:
    """The host's device runs it."""
    evening = admit(release(evening, seat), Person(f"Bot {seat}", "bot", evening.hosts_key, tag))
    return put(evening, seat, evening.people[-1].name)


def swap(evening: Evening, one: int, other: int) -> Evening:
    moved = {one: other, other: one}
    seats = tuple(evening.seats[moved.get(seat, seat)] for seat in SEATS)
    return evening if evening.playing else evening.but(seats=seats)


def draw_for_partners(evening: Evening, luck: Random) -> Evening:
    return evening if evening.playing else evening.but(seats=tuple(luck.sample(evening.seats, 4)))


def serve_queue(evening: Evening) -> Evening:
    """Those who have waited longest take the open seats, and between two turns the bots' seats too."""
    while evening.waiting and not evening.playing:
        person = evening.person(evening.waiting[0])
        seats = [seat for seat in SEATS if not evening.seats[seat]] or _bots_seats(evening)
        if not seats:
            break
        evening = put(evening, person.seat if person.seat in seats else seats[0], person.name)
    return evening


def amend(evening: Evening, name: str, **changes: Any) -> Evening:
    return evening.but(people=tuple(replace(p, **changes) if p.name == name else p for p in evening.people))


def _bots_seats(evening: Evening) -> list[int]:
    """The losers' first. The first match has the bots that the host chose, and a series keeps its four."""
    if not evening.results or any(evening.games or ()):
        return []
    seats = [seat for seat in SEATS if (person := evening.at(seat)) and person.kind == "bot"]
    return sorted(seats, key=lambda seat: seat % 2 == evening.results[-1].winner)


def _in_play(evening: Evening, name: str) -> bool:
    return evening.playing is not None and name in evening.seats


def _unplace(evening: Evening, name: str) -> Evening:
    return evening.but(
        seats=tuple(None if other == name else other for other in evening.seats),
        queue=tuple(other for other in evening.queue if other != name),
    )


def _forget(evening: Evening, name: str) -> Evening:
    return evening.but(people=tuple(person for person in evening.people if person.name != name))
