import pytest

from p2p.bots import match_chance
from p2p.bots.worth import Worth
from p2p.engine import Award, choose_rules


def worth(score, target=14, side=0):
    return Worth(choose_rules("all-fours", switches={"target": target}).start(0, score), side)


@pytest.mark.parametrize("score", [(0, 0), (7, 3), (0, 90), (90, 0)])
def test_a_point_is_worth_about_one_however_the_match_stands(score):
    ours, theirs = (worth(score, 99).of(score, [Award("game", side, 1)]) for side in (0, 1))
    assert ours > 0 > theirs
    assert ours - theirs == pytest.approx(2)


def test_high_wins_a_close_match_before_a_hanged_jack_is_counted():
    close = worth((13, 13))
    high, hang_jack = Award("high", 0, 1), Award("hang-jack", 1, 3)
    assert close.of((13, 13), [high, hang_jack]) == close.of((14, 13)) > 0


def test_points_past_the_target_are_worth_nothing_more():
    assert worth((13, 5)).of((16, 5)) == worth((13, 5)).of((14, 5))


def test_one_teams_gain_is_the_others_loss():
    assert worth((9, 4), side=0).of((11, 5)) == pytest.approx(-worth((9, 4), side=1).of((11, 5)))


def test_the_chance_of_the_match_runs_from_lost_through_even_to_won():
    rules = choose_rules("hokm")
    chances = [match_chance(rules, score) for score in ((3, 7), (1, 5), (4, 4), (6, 2), (8, 6))]
    assert chances == sorted(set(chances))
    assert chances[::2] == pytest.approx([0, 0.5, 1])
