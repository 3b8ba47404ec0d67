"""What a tournament's host does unasked, and when.

    entries ──enough people, or the host's word──▶ a round ──every tie over──▶ a break ──BREAK──▶ a round
                                                   the last round ──every tie over──▶ over

A person decides about no-shows and abandoned matches. A script waits, and then decides for itself.
"""

from collections.abc import Callable

from p2p.room import tournament_orders as orders
from p2p.room import tournament_rounds as rounds
from p2p.room.state import Place, RoomState
from p2p.room.tournament import entered, no_shows
from p2p.room.waits import Waits

# Seconds.
BREAK = 15.0  # between rounds, in which a person can rule on the last. A script takes none.
NO_SHOW = 20.0  # for which a script waits for someone who is away
UNREADY = 120.0  # and for someone who is here, and does not promise to play
CUT_OFF = 300.0  # and for anyone while most people are away, since it may be the host that is lost


def direct(state: RoomState, waits: Waits, attended: bool, entropy: Callable[[int], bytes]) -> RoomState:
    """Take the host's step in a tournament: fill the seats, draw a round that is due, or finish."""
    state = rounds.fill_seats(state)
    tournament = state.tournament
    assert tournament
    if not tournament.rounds:
        is_full = tournament.size and sum(person.here for person in entered(state)) >= tournament.size
        return rounds.draw_round(state, entropy(16)) if is_full else state
    if not tournament.rounds[-1].over:
        return state if attended else _stop_waiting(state, waits, len(tournament.rounds))
    if tournament.over or rounds.is_played_out(state):
        return orders.finish(state)
    waited = waits.lasted("break", len(tournament.rounds))
    if not rounds.can_draw(state):  # a mixer has too few people left
        return orders.finish(state) if not attended and waited >= _timeout(state) else state
    is_due = not attended or (waited >= BREAK and not tournament.held)
    return rounds.draw_round(state, tournament.seed) if is_due else state


def _timeout(state: RoomState) -> float:
    """Seconds for which a script waits for someone who is away."""
    people = entered(state)
    return NO_SHOW if 2 * sum(person.here for person in people) >= len(people) else CUT_OFF


def _stop_waiting(state: RoomState, waits: Waits, round: int) -> RoomState:
    """Decide, for a script, about the no-shows and abandoned matches that have had their time."""
    timeout = _timeout(state)
    for at in range(1, len(state.tables) + 1):
        if (match := state.table(at).match) and match.abandoned:
            if waits.lasted("unplayed", match.id) >= timeout:
                state = orders.replay(state, at)
        elif seats := no_shows(state, at):
            are_here = all((sitter := state.sitter(Place(at, seat))) and sitter.here for seat in seats)
            if waits.lasted("no-show", round, at, are_here) >= (UNREADY if are_here else timeout):
                state = orders.settle_no_shows(state, at)
    return state
