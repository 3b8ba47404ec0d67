"""Taking and giving up seats and places. Each function takes a room, and returns it as it is afterwards.

No request moves anyone whose match is under way: it returns the room unchanged.
"""

from random import Random

from p2p.engine.cards import SEATS
from p2p.room.state import Person, Place, RoomState, Sitters, places_at
from p2p.text import bot_name, name_key


def sit(state: RoomState, who: int, place: Place) -> RoomState:
    """Choose a seat that is open or a bot's. It is no way past the queue, or to break up a series."""
    if state.tournament or place.at > len(state.tables) or state.table(place.at).match or state.in_play(who):
        return state
    there, old = state.sitter(place), state.places.get(who)
    if there and (there.kind != "bot" or any(state.table(place.at).games)):
        return state
    if old and old.at == place.at:
        return swap(state, place.at, old.seat, place.seat)
    is_next = not state.waiting or state.waiting[0].id == who
    return put(state, place, who) if old or is_next else state


def join_queue(state: RoomState, who: int) -> RoomState:
    """Give up any seat, and go to the back of the queue. A bot does not queue, and is gone."""
    if who in state.queue or state.in_play(who):
        return state
    is_bot, state = state.person(who).kind == "bot", look_on(state, who)
    return state if is_bot else state.but(queue=(*state.queue, who))


def look_on(state: RoomState, who: int) -> RoomState:
    """Give up a seat, or a place in the queue. A bot with no seat is gone."""
    if state.in_play(who):
        return state
    state = unplace(state, who).with_person(who, notice=None)
    return state.with_person(who, presence="gone") if state.person(who).kind == "bot" else state


def release(state: RoomState, place: Place) -> RoomState:
    """Open a seat. Its player goes to the back of the queue, or after a lost connection to the head."""
    if (person := state.sitter(place)) is None:
        return state
    state = unplace(state, person.id)
    if person.kind == "bot" or person.presence == "gone":
        return state.with_person(person.id, presence="gone")
    if person.here:
        return state.but(queue=(*state.queue, person.id))
    return state.with_person(person.id, notice="seat lost").but(queue=(person.id, *state.queue))


def put(state: RoomState, place: Place, who: int) -> RoomState:
    """Seat someone at that place, and `release` whoever had it."""
    state = release(unplace(state, who), place)
    since = 1 + max(person.since for person in state.people)
    state = state.with_person(who, since=since, turns=0, notice=None)
    seats = state.table(place.at).seats
    return _reseat(state, place.at, tuple(who if seat == place.seat else seats[seat] for seat in SEATS))


def call_in_bot(state: RoomState, place: Place, level: str) -> RoomState:
    """Seat a new bot of the room's own at that place."""
    bot = Person(state.next_id, bot_name(place.seat, _names_in_use(state, place)), "bot", level=level)
    return put(state.but(people=(*state.people, bot), next_id=bot.id + 1), place, bot.id)


def rename_bots(state: RoomState) -> RoomState:
    """Rename each bot that has the name of a person in the room, or of another bot at its table.

    A call and a match have their names fixed, so there it waits.
    """
    idle = (table for table in state.tables if not (table.call or table.match))
    for place in reversed([place for table in idle for place in places_at(table)]):
        if (bot := state.sitter(place)) and bot.kind == "bot":
            taken = _names_in_use(state, place)
            if name_key(bot.name) in map(name_key, taken):
                state = state.with_person(bot.id, name=bot_name(place.seat, taken))
    return state


def swap(state: RoomState, at: int, one: int, other: int) -> RoomState:
    """Exchange whoever is in two seats of a table."""
    table, moved = state.table(at), {one: other, other: one}
    return state if table.match else _reseat(state, at, tuple(table.seats[moved.get(s, s)] for s in SEATS))


def draw_for_partners(state: RoomState, at: int, luck: Random) -> RoomState:
    """Shuffle a table's seats."""
    table = state.table(at)
    return state if table.match else _reseat(state, at, tuple(luck.sample(table.seats, 4)))


def unplace(state: RoomState, who: int) -> RoomState:
    """Take someone out of their seat or the queue, and put them nowhere."""
    if place := state.places.get(who):
        seats = state.table(place.at).seats
        return _reseat(state, place.at, tuple(None if other == who else other for other in seats))
    return state.but(queue=tuple(other for other in state.queue if other != who))


def _names_in_use(state: RoomState, place: Place) -> list[str]:
    """The names that a bot at this place may not have."""
    others = (state.sitter(other) for other in places_at(state.table(place.at)) if other != place)
    return [person.name for person in (*filter(None, others), *(p for p in state.people if p.kind != "bot"))]


def _reseat(state: RoomState, at: int, seats: Sitters | tuple[int | None, ...]) -> RoomState:
    """Replace a table's seats. A promise is for one line-up, so any call is void."""
    return state.with_table(at, seats=seats, call=None)
