"""What the host of a tournament may decide. An order that does not apply leaves the room as it was.

Only the latest round is open to a decision, and each is kept with its tie for every screen to say.
"""

from typing import Any

from p2p.engine.cards import SEATS, team
from p2p.room import fixtures, seating
from p2p.room import tournament_rounds as rounds
from p2p.room.state import (
    MAX_BEST_OF,
    MAX_DECISIONS,
    Counted,
    HostDecision,
    Person,
    Place,
    RoomState,
    Tie,
    Tournament,
)
from p2p.room.tournament import no_shows, tie_at


def set_up(state: RoomState, tournament: Tournament | None) -> RoomState:
    """Take entries for this tournament, or with None go back to a social night."""
    if state.under_way:
        return state
    for table in state.tables:
        state = rounds.clear_table(state, table.at)
    best_of = min(state.format.best_of, MAX_BEST_OF)
    format = state.format.but(matches=None, one_series=False, best_of=best_of)
    return state.but(tournament=tournament, format=format)


def start_now(state: RoomState) -> RoomState:
    """Cut short the time that people have to find their tables."""
    return state.but(tables=tuple(t if t.match or t.open_seats else t.but(asked=True) for t in state.tables))


def hold(state: RoomState) -> RoomState:
    """Call a break, so that the next round waits to be drawn by hand."""
    return state.but(tournament=state.tournament and state.tournament.but(held=True))


def finish(state: RoomState) -> RoomState:
    """End it between two rounds, as it stands."""
    tournament = state.tournament
    if not tournament or not tournament.rounds or not tournament.rounds[-1].over:
        return state
    return state.but(tournament=tournament.but(over=True, held=False))


def substitutes(state: RoomState) -> list[Person]:
    """Those who are here to play, and whom no table needs."""
    return [person for person in map(state.person, state.queue) if person.here]


def substitute(state: RoomState, place: Place, who: int | None = None) -> RoomState:
    """Give a no-show's seat, for this tie, to that person or else to a bot."""
    tie = tie_at(state, place.at)
    if not tie or place.seat not in no_shows(state, place.at):
        return state
    if who is not None and state.find(who) not in substitutes(state):
        return state
    state = seating.release(state, place) if who is None else seating.put(state, place, who)
    missed = tuple(sorted({*tie.missed, place.seat}))
    return rounds.fill_seats(
        _decide(state, place.at, HostDecision("substitute", seat=place.seat), missed=missed)
    )


def seat_bots(state: RoomState, at: int) -> RoomState:
    """Give a bot the seat of each no-show at that table."""
    for seat in no_shows(state, at):
        state = substitute(seating.release(state, Place(at, seat)), Place(at, seat))
    return state


def walkover(state: RoomState, at: int, winner: int | None) -> RoomState:
    """Give that team the whole tie, unplayed. A knockout needs a winner, and the other styles need none."""
    tie, absent = tie_at(state, at), no_shows(state, at)
    if (
        not state.tournament
        or not tie
        or not absent
        or (winner is None and state.tournament.style == "knockout")
    ):
        return state
    missed = tuple(sorted({*tie.missed, *absent}))
    return _decide(state, at, HostDecision("walkover", winner), over=True, winner=winner, missed=missed)


def can_rule_on(state: RoomState, at: int) -> bool:
    """Whether that table has a match to dispute: one under way, or else its last, or a walkover."""
    tie = tie_at(state, at)
    return tie is not None and bool(state.table(at).match or tie.matches or tie.over)


def replay(state: RoomState, at: int) -> RoomState:
    """Strike out the disputed match, so that it is played again."""
    return _decide(_strike_out(state, at), at, HostDecision("replay")) if can_rule_on(state, at) else state


def award(state: RoomState, at: int, winner: int) -> RoomState:
    """Strike out the disputed match, and give it to that team with no points."""
    if not can_rule_on(state, at):
        return state
    return rounds.count(
        _decide(_strike_out(state, at), at, HostDecision("award", winner)), at, Counted(winner)
    )


def settle_no_shows(state: RoomState, at: int) -> RoomState:
    """What a script decides: bots stand in, unless a side has nobody at all, which gives a walkover."""
    assert state.tournament
    absent, table = no_shows(state, at), state.table(at)
    people = [seat for seat in SEATS if (sitter := state.find(table.seats[seat])) and sitter.kind != "bot"]
    came = sorted({team(seat) for seat in people if seat not in absent})
    if len(came) == 2:
        return seat_bots(state, at)
    return walkover(state, at, came[0] if came else 0 if state.tournament.style == "knockout" else None)


def _strike_out(state: RoomState, at: int) -> RoomState:
    """Call off a table's match, or else undo its tie's walkover or last result."""
    if state.table(at).match:
        return fixtures.call_off(state, at)
    tie = _tie(state, at)
    if tie.over and 2 * max(tie.games) <= state.format.best_of:  # by a walkover
        return rounds.with_tie(state, at, over=False, winner=None, missed=())
    return rounds.with_tie(state, at, over=False, winner=None, matches=tie.matches[:-1])


def _decide(state: RoomState, at: int, decision: HostDecision, **changes: Any) -> RoomState:
    """Note a decision with the tie at that table, and make these changes to the tie."""
    decisions = (*_tie(state, at).decisions, decision)[-MAX_DECISIONS:]
    return rounds.with_tie(state, at, decisions=decisions, **changes)


def _tie(state: RoomState, at: int) -> Tie:
    tie = tie_at(state, at)
    assert tie
    return tie
