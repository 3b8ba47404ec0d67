"""What a host may decide. Each function takes a room, and returns it as it is afterwards."""

from p2p.engine import Rules
from p2p.room import roster, rotation, seating
from p2p.room.host import late_for, pass_over
from p2p.room.state import MAX_TABLES, Format, Place, RoomState, RoomTable
from p2p.table.terms import Terms


def start(state: RoomState, level: str) -> RoomState:
    """Call the next match at each idle table in use. Bots of this level have the seats that stay open."""
    state = rotation.fill_seats(state)
    for table in state.tables:
        if not table.match and (not table.empty or (table.at == 1 and not state.places)):
            for seat in table.open_seats:
                state = seating.call_in_bot(state, Place(table.at, seat), level)
            state = state.with_table(table.at, asked=True)
    return state


def hold_on(state: RoomState) -> RoomState:
    """Take back a `start` that still waits for someone."""
    return state.but(tables=tuple(table.but(asked=False, call=None) for table in state.tables))


def go_without(state: RoomState, at: int, level: str) -> RoomState:
    """Give the seats of those who are late to the queue, or to bots, and start."""
    return pass_over(state, late_for(state, state.table(at)), level)


def set_rules(state: RoomState, rules: Rules, hints: bool) -> RoomState:
    """Change the rules of the matches that have not begun.

    Another game starts its own series, and from nothing.
    """
    same_game = rules.game is state.rules.game
    tables = tuple(table.but(call=None, series=table.series if same_game else None) for table in state.tables)
    score = state.score if same_game and max(state.score) < rules.target else (0, 0)
    return state.but(terms=Terms.of(rules, hints), score=score, tables=tables)


def set_format(state: RoomState, format: Format) -> RoomState:
    """Change how the evening runs. A new length of series starts every series again."""
    if format.best_of != state.format.best_of:
        state = state.but(tables=tuple(table.but(series=None) for table in state.tables))
    return state.but(format=format)


def wants_a_table(state: RoomState) -> bool:
    """Whether four are waiting whom no table can seat, and another table is allowed."""
    return len(state.waiting) >= 4 and len(state.tables) < MAX_TABLES


def add_table(state: RoomState) -> RoomState:
    number = len(state.tables) + 1
    return state.but(tables=(*state.tables, RoomTable(number))) if number <= MAX_TABLES else state


def remove(state: RoomState, who: int, ticket: bytes) -> RoomState:
    """Put someone out. A person at a guest's keyboard takes that device along, so the ticket changes."""
    person = state.find(who)
    if person is None:
        return state
    if person.kind != "human" or person.device in (None, state.host.key):
        return state if state.in_play(who) and person.kind == "bot" else roster.depart(state, who, "removed")
    party = state.on(person.device or b"")
    if any(state.in_play(other.id) for other in party):
        return state
    for other in party:
        state = roster.depart(state, other.id, "removed")
    return state.but(guests=tuple(g for g in state.guests if g.key != person.device), ticket=ticket)
