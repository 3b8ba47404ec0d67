import pytest

from p2p.bots.arena import Estimate, Hand, Tally, duel
from p2p.engine import choose_rules
from tests.bots.positions import PRESETS, name


def result(rules, a, b, deals, seed=1):
    *_, tally = duel(rules, a, b, deals, seed)
    return tally


@pytest.mark.parametrize("rules", PRESETS, ids=name)
def test_a_bot_ties_with_itself_because_both_sides_get_the_same_cards(rules):
    for first, second in result(rules, "easy", "easy", deals=2).decks:
        assert (first.score, first.run) == (second.score[::-1], second.run[::-1])


def test_a_seed_repeats_a_run_and_another_seed_does_not():
    runs = [result(choose_rules("all-fours"), "random", "random", 8, seed).decks for seed in (5, 5, 6)]
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize("game", ["court-piece", "all-fours"])
def test_easy_is_clearly_better_than_random(game):
    lead = result(choose_rules(game), "easy", "random", deals=30).points_a_hand
    assert lead.mean > lead.margin


def test_a_hand_is_won_even_where_only_courts_score():
    tally = result(choose_rules("kot"), "easy", "easy", deals=3)
    assert (tally.won(0), tally.won(1)) == (3, 3)


def test_a_tally_counts_hands_points_and_time():
    tally = Tally(
        [(Hand((3, 1)), Hand((2, 2))), (Hand((0, 4)), Hand((1, 0)))], ([n / 1000 for n in range(1, 101)], [])
    )
    assert tally.to_json() == {"deals": 2, "won": [2, 1], "points": [6, 7], "p95_ms": [95.0, 0.0]}
    assert (tally.share_won.mean, tally.points_a_hand.mean) == (0.5, -0.25)


@pytest.mark.parametrize(("trials", "student"), [(2, 12.706), (6, 2.571), (10, 2.262), (100, 1.984)])
def test_the_interval_is_students(trials, student):
    estimate = Estimate.of([1, -1] * (trials // 2))
    assert estimate.margin == pytest.approx(student / (trials - 1) ** 0.5, rel=0.002)


def test_a_few_decks_that_end_alike_do_not_make_a_certainty():
    assert Estimate.of([1.0] * 5) == Estimate(1.0, 0.6)
