"""A tournament's rules: its pairs, its rounds, its order, and what its host may decide."""

from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

import msgspec
import pytest

from p2p.room import roster, seating
from p2p.room import tournament as read
from p2p.room import tournament_orders as orders
from p2p.room import tournament_rounds as rounds
from p2p.room.messages import MAX_STATE, RoomUpdate
from p2p.room.state import MAX_BEST_OF, Competitor, Counted, HostDecision, Place, Round, Tie, Tournament
from p2p.room.storage import read_room
from p2p.wire import MAX_MESSAGE, Malformed
from tests.room.tournaments import arrive, entries, night, play_round

SEED = bytes(16)


def sent(state):
    return RoomUpdate.of(msgspec.msgpack.encode(state), b"").read(b"")[0]


def pairs_of(tournament):
    return {frozenset(line.names) for line in read.leaderboard(tournament)}


def table_of(*results, style="round-robin"):
    """Each result is the winning pair, the losing pair and the margin. Returns the places of the pairs."""
    size = 2 + 2 * max(pair for result in results for pair in result[:2])
    ties = (
        Tie((2 * a, 2 * b, 2 * a + 1, 2 * b + 1), (Counted(0, (by, 0)),), True, 0) for a, b, by in results
    )
    competitors = tuple(Competitor(f"P{number}") for number in range(size))
    tournament = Tournament(style, competitors=competitors, rounds=tuple(Round((tie,)) for tie in ties))
    return [(line.place, line.side[0] // 2) for line in read.leaderboard(tournament)]


def with_someone_away(style, people=8, seats=(0,), **plan):
    state = rounds.draw_round(entries(style, people, **plan), SEED)
    absent = [state.sitter(Place(1, seat)) for seat in seats]
    for person in absent:
        state = roster.lose(state, person.device)
    return state, absent[0]


@pytest.mark.parametrize("people", range(4, 65))
def test_a_knockout_ends_with_the_one_pair_that_never_lost(people):
    tournament = sent(night("knockout", people, seed=people)).tournament
    pairs, ties = (people + 1) // 2, [tie for each in tournament.rounds for tie in each.ties]
    losers = Counter(tie.players[1 - tie.winner :: 2] for tie in ties)
    assert len(ties) == len(losers) == pairs - 1
    assert [line.side for line in read.champions(tournament)] == [ties[-1].players[ties[-1].winner :: 2]]
    assert read.champions(tournament)[0].side not in losers
    assert not any(each.byes for each in tournament.rounds[1:])
    assert sum(bool(each.level) for each in tournament.competitors) == people % 2


@pytest.mark.parametrize("people", [*range(4, 20), 33])
def test_a_round_robin_plays_every_meeting(people):
    tournament = sent(night("round-robin", people, seed=people)).tournament
    met = [
        sorted((tie.players[0] // 2, tie.players[1] // 2)) for each in tournament.rounds for tie in each.ties
    ]
    assert tournament.over and sorted(map(tuple, met)) == [*combinations(range((people + 1) // 2), 2)]


@pytest.mark.parametrize(("people", "length"), [(4, 3), (5, 5), (9, 5), (64, 5)])
def test_a_mixer_has_five_rounds_or_as_many_as_there_are_partners(people, length):
    tournament = sent(night("mixer", people)).tournament
    assert tournament.over and len(tournament.rounds) == length
    assert not any(each.level for each in tournament.competitors)
    merit = [(line.won, line.difference) for line in read.leaderboard(tournament)]
    assert merit == sorted(merit, reverse=True)


def test_the_longest_tournament_fits_in_one_message():
    names = [f"{'ڑ' * 12} {n}" for n in range(64)]
    packed = msgspec.msgpack.encode(night("round-robin", names, best_of=MAX_BEST_OF))
    assert (
        len(packed) < MAX_STATE - 20_000 and len(RoomUpdate.of(packed, b"").deflated) < MAX_MESSAGE - 20_000
    )


def test_a_stored_tournament_opens_whole_and_can_be_played_out():
    state = read_room(Path(__file__).parents[1] / "samples" / "room-2.tournament").state
    assert (len(state.tournament.competitors), len(state.tournament.rounds)) == (10, 2)
    assert state.tournament.ties[0].decisions == (HostDecision("award", 1),)
    assert len(read.champions(play_round(state, Random(0)).tournament)) == 1


def test_a_round_robin_goes_by_wins_then_the_result_between_those_level_then_points():
    # Pairs 0 and 1 have two wins each, and 2 and 3 one. In both cases the loser has the better points.
    results = [(1, 0, 1), (0, 2, 9), (0, 3, 9), (1, 2, 1), (3, 1, 5), (2, 3, 1)]
    assert table_of(*results) == [(1, 1), (2, 0), (3, 2), (4, 3)]
    assert table_of((0, 1, 2), (1, 2, 9), (2, 0, 1)) == [(1, 1), (2, 0), (3, 2)]  # a circle
    assert table_of((0, 1, 3), (1, 2, 3), (2, 0, 3)) == [(1, 0), (1, 1), (1, 2)]


def test_partners_are_those_who_name_each_other_or_share_a_keyboard():
    state = arrive(arrive(entries("knockout", []), "Asha", partner="BO"), "Bo", partner="asha")
    state = arrive(arrive(arrive(state, "Cy", "Di"), "Ed", partner="Asha"), "Flo", "Gus", "Hal", kind="phone")
    assert [(a.name, b.name) for a, b in read.chosen_pairs(state)] == [("Asha", "Bo"), ("Cy", "Di")]
    drawn = [pairs_of(rounds.draw_round(state, bytes([n] * 16)).tournament) for n in range(20)]
    assert set.intersection(*drawn) == {frozenset(["Asha", "Bo"]), frozenset(["Cy", "Di"])}


def test_the_odd_person_out_sits_with_a_bot_whose_name_is_nobody_elses():
    state = rounds.draw_round(entries("round-robin", ["Amir", *"BCDEFG"]), SEED)
    (bot,) = [person for person in state.people if person.level]
    assert bot.name != "Amir" and bot.name in {each.name for each in state.tournament.competitors}
    assert len(state.places) == 8 and rounds.fill_seats(state) == state


def test_a_latecomer_plays_a_mixers_next_round_and_is_spare_among_fixed_pairs():
    for style, plays in (("mixer", True), ("round-robin", False)):
        state = arrive(play_round(entries(style, 8), Random(1)), "Late")
        state = rounds.draw_round(state, SEED)
        assert (state.named("Late").id in state.places) == plays
        assert (state.named("Late") in orders.substitutes(state)) != plays


def test_nobody_chooses_a_seat_and_a_draw_needs_four():
    state = entries("mixer", 3)
    assert seating.sit(state, 0, Place(1, 0)) == state == rounds.draw_round(state, SEED)


def test_a_series_is_won_by_most_of_its_matches():
    state = rounds.draw_round(entries("knockout", 4, best_of=3), SEED)
    for winner in (0, 1):
        state = rounds.fill_seats(rounds.count(state, 1, Counted(winner)))
    assert state.table(1).games == (1, 1) and not state.tournament.ties[0].over
    assert rounds.count(state, 1, Counted(1)).tournament.ties[0].winner == 1


def test_a_substitute_plays_one_tie_for_the_pair():
    state, absent = with_someone_away("round-robin")
    state = arrive(state, "Spare")
    assert read.no_shows(state, 1) == [0]
    assert (
        orders.substitute(state, Place(1, 1))
        == state
        == orders.substitute(state, Place(1, 0), state.table(2).seats[0])
    )
    state = sent(orders.substitute(state, Place(1, 0), state.named("Spare").id))
    assert state.sitter(Place(1, 0)).name == "Spare" and not read.no_shows(state, 1)
    assert state.tournament.ties[0].decisions == (HostDecision("substitute", seat=0),)
    state = rounds.count(rounds.count(state, 1, Counted(0, (14, 2))), 2, Counted(0, (14, 13)))
    assert absent.name in read.leaderboard(state.tournament)[0].names
    state = rounds.draw_round(rounds.fill_seats(state), SEED)
    assert absent.id in state.places and state.named("Spare").id not in state.places


def test_in_a_mixer_a_no_show_has_nothing_from_the_tie_and_is_not_drawn_while_away():
    state, absent = with_someone_away("mixer", 9)
    state = orders.seat_bots(state, 1)
    assert state.sitter(Place(1, 0)).level
    state = rounds.fill_seats(rounds.count(rounds.count(state, 1, Counted(0, (14, 2))), 2, Counted(0)))
    assert [(s.played, s.won) for s in read.leaderboard(state.tournament) if s.names == (absent.name,)] == [
        (0, 0)
    ]
    state = rounds.draw_round(state, SEED)
    assert len(state.places) == 8 and absent.id not in state.places


@pytest.mark.parametrize(
    ("style", "seats", "decided"),
    [
        ("knockout", (1,), [HostDecision("substitute", seat=1)]),
        ("knockout", (0, 2), [HostDecision("walkover", 1)]),
        ("knockout", (0, 1, 2, 3), [HostDecision("walkover", 0)]),
        ("round-robin", (0, 1, 2, 3), [HostDecision("walkover")]),
    ],
)
def test_a_script_seats_bots_unless_a_whole_side_is_missing(style, seats, decided):
    state, _ = with_someone_away(style, seats=seats)
    assert [*orders.settle_no_shows(state, 1).tournament.ties[0].decisions] == decided


def test_a_walkover_is_only_for_a_no_show_and_can_be_taken_back():
    state, _ = with_someone_away("knockout")
    assert orders.walkover(state, 2, 0) == state == orders.walkover(state, 1, None)
    given = rounds.fill_seats(orders.walkover(state, 1, 1))
    assert given.tournament.ties[0].winner == 1 and given.table(1).empty
    assert rounds.fill_seats(orders.replay(given, 1)).table(1).seats == state.table(1).seats


def test_a_disputed_final_is_replayed_or_awarded_and_the_champions_follow():
    state = night("knockout", 4)
    final = state.tournament.ties[0]
    again = rounds.fill_seats(orders.replay(state, 1))
    assert not again.tournament.over and not again.tournament.ties[0].matches and len(again.places) == 4
    awarded = orders.finish(orders.award(state, 1, 1 - final.winner)).tournament
    assert [line.side for line in read.champions(awarded)] == [final.players[1 - final.winner :: 2]]
    assert awarded.ties[0].decisions == (HostDecision("award", 1 - final.winner),)
    assert not read.most_feats(awarded) and {line.difference for line in read.leaderboard(awarded)} == {0}


def test_level_winners_are_all_named_and_so_are_the_most_jacks():
    state = rounds.draw_round(entries("mixer", 8, length=1), SEED)
    state = rounds.count(rounds.count(state, 1, Counted(0, (14, 3), (0, 2))), 2, Counted(1, (3, 14), (1, 0)))
    tournament = orders.finish(state).tournament
    one, two = tournament.ties
    assert {line.side[0] for line in read.champions(tournament)} == {*one.players[0::2], *two.players[1::2]}
    assert {line.side[0] for line in read.most_feats(tournament)} == {*one.players[1::2]}


@pytest.mark.parametrize(
    "forged",
    [
        {"competitors": (Competitor("A"),) * 7},
        {"competitors": (Competitor("\x1b[2J"),) * 8},
        {"rounds": ()},
        {"rounds": (Round((Tie((0, 2, 1, 3)),)),) * 32},
        {"rounds": (Round((Tie((0, 2, 1, 3)),), byes=(0,)),)},
        {"rounds": (Round((Tie((0, 8, 1, 9)),)),)},
        {"rounds": (Round((Tie((0, 1, 2, 3)),)),)},
        {"rounds": (Round((Tie((0, 2, 1, 3)),)),) * 4},
        {"rounds": (Round((Tie((0, 2, 1, 3), over=True, winner=0),)),)},
        {"rounds": (Round((Tie((0, 6, 1, 7), over=True), Tie((2, 4, 3, 5), over=True))),)},
    ],
)
def test_a_tournament_that_could_not_have_been_drawn_is_refused(forged):
    state = night("knockout", 8, 0)
    with pytest.raises(Malformed):
        sent(state.but(tournament=state.tournament.but(**forged)))
