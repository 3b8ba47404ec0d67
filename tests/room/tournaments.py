"""Tournaments played by the pure functions alone, for tests of the rules and of whatever draws one."""

from random import Random

from p2p.engine import choose_rules
from p2p.room import roster
from p2p.room import tournament_orders as orders
from p2p.room import tournament_rounds as rounds
from p2p.room.messages import Entrant
from p2p.room.state import Counted, Device, Format, RoomState, Tournament
from p2p.table.terms import Terms

HOST = bytes(32)


def entries(style, people, best_of=1, **plan):
    """`people` is how many, or their names. Each has a device of their own."""
    terms = Terms.of(choose_rules("all-fours"), hints=False)
    state = RoomState(bytes(16), Device(HOST, "Host"), terms, Format(best_of=best_of))
    state = state.but(tournament=Tournament(style, **plan))
    for name in [f"Player {n + 1}" for n in range(people)] if isinstance(people, int) else people:
        state = arrive(state, name)
    return state


def arrive(state, *names, kind="human", **wishes):
    """On one new device."""
    device = state.next_id.to_bytes(32, "big")
    return roster.take_party(
        state, device, [Entrant(n, name, kind, **wishes) for n, name in enumerate(names)]
    )


def play_round(state, luck):
    """Draw a round and finish it, with chance for the cards."""
    state = rounds.draw_round(state, luck.randbytes(16))
    for at in range(1, len(state.tournament.ties) + 1):
        while not state.tournament.tie_at(at).over:
            winner, points = luck.randrange(2), luck.randrange(14)
            score = (points, 14) if winner else (14, points)
            state = rounds.count(state, at, Counted(winner, score, (luck.randrange(2), luck.randrange(2))))
    state = rounds.fill_seats(state.but(tournament=state.tournament.but(feat="hang-jack")))
    return orders.finish(state) if rounds.is_played_out(state) else state


def night(style, people, rounds_played=99, seed=0, **plan):
    """The room after so many rounds, with the next one drawn and seated if there is one."""
    state, luck = entries(style, people, **plan), Random(seed)
    while not state.tournament.over and len(state.tournament.rounds) < rounds_played:
        state = play_round(state, luck)
    return rounds.draw_round(state, luck.randbytes(16))
