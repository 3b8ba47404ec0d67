"""The draws, for every size from 4 to 64 people."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from p2p.room import draws
from p2p.room.state import MAX_ROUNDS, MAX_TABLES

SIZES = range(4, 65)
PAIRS = sorted({(people + 1) // 2 for people in SIZES})


def night(people, rounds, seed):
    drawn = []
    for _ in range(rounds):
        drawn.append(draws.mixer(range(people), drawn, rounds, seed))
    return drawn


def partnerships(rounds):
    return Counter(frozenset(four[team::2]) for tables in rounds for four in tables for team in (0, 1))


@pytest.mark.parametrize("pairs", PAIRS)
def test_a_knockout_has_byes_only_in_its_first_round_and_spreads_them(pairs):
    lines = draws.knockout(pairs)
    assert sorted(line for line in lines if line is not None) == list(range(pairs))
    assert len(lines).bit_count() == 1 and len(lines) < 2 * pairs
    assert None not in lines[0::2]  # so every box sends someone on, and later rounds are full
    assert abs(lines[: len(lines) // 2].count(None) - lines[len(lines) // 2 :].count(None)) <= 1


@pytest.mark.parametrize("pairs", PAIRS)
def test_in_a_round_robin_every_pair_meets_every_other_once(pairs):
    rounds = [draws.round_robin(pairs, turn) for turn in range(draws.rounds_of_a_round_robin(pairs))]
    assert sorted(tuple(sorted(meeting)) for each in rounds for meeting in each) == [
        *combinations(range(pairs), 2)
    ]
    assert len(rounds) == pairs - 1 + pairs % 2 <= MAX_ROUNDS
    for meetings in rounds:
        assert len({pair for meeting in meetings for pair in meeting}) == pairs // 2 * 2 <= 2 * MAX_TABLES


def check_mixer(people, rounds):
    played = Counter(dict.fromkeys(range(people), 0))
    for tables in rounds:
        seated = [who for four in tables for who in four]
        assert len(set(seated)) == len(seated) == people // 4 * 4
        played.update(seated)
        assert len(played) == people and max(played.values()) - min(played.values()) <= 1


@pytest.mark.parametrize("people", SIZES)
def test_a_mixer_repeats_no_partners_and_shares_the_sitting_out(people):
    rounds = night(people, 3 if people == 4 else 5, b"%d" % people)
    check_mixer(people, rounds)
    assert set(partnerships(rounds).values()) == {1}


@pytest.mark.parametrize("people", range(4, 18))
def test_a_mixer_repeats_no_partners_for_as_many_rounds_as_there_are_new_ones(people):
    length = people * (people - 1) // 2 // (people // 4 * 2)
    rounds = night(people, length, b"%d" % people)
    check_mixer(people, rounds)
    assert set(partnerships(rounds).values()) == {1}
    assert draws.all_have_partnered(range(people), rounds) == (people % 4 < 2)


@pytest.mark.parametrize("people", [4, 5, 6, 7, 8])
def test_a_mixer_that_outlasts_its_partners_goes_round_again(people):
    rounds = night(people, 16, b"long")
    check_mixer(people, rounds)
    assert draws.all_have_partnered(range(people), rounds)
    assert max(partnerships(rounds).values()) - min(partnerships(rounds).values()) <= 2


@pytest.mark.parametrize("size", SIZES)
def test_a_latecomer_plays_the_next_round_of_a_mixer_and_a_leaver_does_not(size):
    luck, people, rounds = Random(size), list(range(size)), []
    for late in range(size, size + 4):
        rounds.append(draws.mixer(people, rounds, 5, b"late"))
        people.remove(luck.choice(people))
        people.append(late)
        seated = {who for four in draws.mixer(people, rounds, 5, b"late") for who in four}
        assert late in seated <= set(people)
    assert size < 8 or set(partnerships(rounds).values()) == {1}


def test_a_mixer_follows_from_its_seed():
    assert night(9, 5, b"one") == night(9, 5, b"one") != night(9, 5, b"other")
