"""A social night: who sits at which table next, what a result does to the seats, and when the night is over.

These three functions are all that a room asks about the order of play.
"""

from p2p.engine.cards import team
from p2p.room import seating
from p2p.room.state import Person, Place, RoomState, RoomTable, places_at


def fill_seats(state: RoomState) -> RoomState:
    """Seat people from the queue.

    Those who have waited longest take the open seats, then a further table, then the seats of bots.
    """
    state = _close_a_short_table(state)
    while state.waiting and (place := _next_seat(state)):
        state = seating.put(state, place, state.waiting[0].id)
    return state


def after_series(state: RoomState, at: int, players: list[Person], winner: int | None) -> RoomState:
    """Rotate a table's players.

    Once the other seats are filled, one of `players` gets up for each person who is still waiting.
    """
    state = fill_seats(state)
    stayed = [
        place for place in places_at(state.table(at)) if state.places.get(players[place.seat].id) == place
    ]
    for place in stayed:
        state = state.with_person(players[place.seat].id, turns=players[place.seat].turns + 1)

    def order_of_rising(place: Place) -> tuple[int, bool, int]:
        """A sort key: most turns first, then losers, then whoever has sat longest."""
        return -players[place.seat].turns, team(place.seat) == winner, players[place.seat].since

    liable = {"none": [], "losers": [place for place in stayed if team(place.seat) != winner], "all": stayed}
    rising = sorted(liable[state.format.rotate], key=order_of_rising)
    for place, person in zip(rising, state.waiting, strict=False):
        state = seating.put(state, place, person.id)
    return state


def matches_to_come(state: RoomState) -> int | None:
    """How many more may start, besides those under way. None if there is no telling."""
    if state.format.one_series:
        return 0 if any(table.series and table.series.decided for table in state.tables) else None
    limit = state.format.matches
    return None if limit is None else max(0, limit - state.played - len(state.under_way))


def _next_seat(state: RoomState) -> Place | None:
    """The seat that the head of the queue should have, if there is one."""
    idle = [table for table in state.tables if not table.match]
    in_use = [table for table in idle if table.at == 1 or not table.empty]
    spare = [table for table in idle if len(state.waiting) >= 4]
    open_seats = (Place(table.at, seat) for table in (*in_use, *spare) for seat in table.open_seats)
    return next(open_seats, None) or next((p for table in in_use for p in _bots_seats(state, table)), None)


def _bots_seats(state: RoomState, table: RoomTable) -> list[Place]:
    """The bots' seats that the queue may take, the losers' first.

    A first match has the bots that the host chose, and a series keeps its four.
    """
    if not table.series or any(table.games) or table.asked:
        return []
    games = table.series.games
    places = [place for place in places_at(table) if (sitter := state.sitter(place)) and sitter.kind == "bot"]
    return sorted(places, key=lambda place: games[team(place.seat)])


def _close_a_short_table(state: RoomState) -> RoomState:
    """Empty the last short-handed table, if its people would fit at the others."""
    short = [table for table in state.tables if table.open_seats and not table.empty]
    if len(short) < 2 or not short[-1].series:
        return state
    *others, last = short
    people = [person.id for person in state.seated(last) if person.kind != "bot"]
    if len(people) + len(state.waiting) > sum(len(table.open_seats) for table in others):
        return state
    for place in places_at(last):
        state = seating.release(state, place)
    return state.but(queue=(*people, *(who for who in state.queue if who not in people)))
