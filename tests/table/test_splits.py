"""A table that splits becomes one again. `p2p/table/merging.py` has the rules."""

import pytest

from p2p.table.contradiction import contradiction
from p2p.table.events import Reached, Rejoined, Returned
from p2p.table.verify import check
from tests.table.scenes import courses, go_on, is_one_table, mid_trick, part, say_yes, split

pytestmark = pytest.mark.usefixtures("cheap_group")

TWO = (0, 1, 0, 1)


def is_at_the_interrupted_deal(lan):
    return is_one_table(lan) and (lan[0].log.head, lan.mover.table.turn) == lan.interrupted


def play_until_seated(lan):
    return lan.wait(1).play_on().until(lambda: is_one_table(lan))


def test_the_smaller_side_goes_back_to_the_same_cards_if_the_larger_waited():
    lan = split([0], went_on=[[0]])
    assert courses(lan) == ["go back", "stay", "stay", "stay"]
    assert all(device.told(Reached) for device in lan)
    say_yes(lan)
    assert is_at_the_interrupted_deal(lan)
    assert [(event.deal, event.score) for event in lan[0].told(Rejoined)] == [(1, lan[1].log.script.score)]
    (side_game,) = map(check, lan[0].side_games)
    assert side_game.left_by == (0,) and not side_game.problem and not side_game.finished


def test_the_smaller_side_joins_the_larger_at_the_next_deal_if_both_went_on():
    lan = split([0], went_on=[[0], [1, 2, 3]])
    theirs, way = lan[1].log.branch, lan[0].table.meetings.current.way
    assert courses(lan) == ["join", "stay", "stay", "stay"]
    assert (way.score, way.played_by) == (lan[1].log.script.standing, (1, 2, 3))
    say_yes(lan)
    assert play_until_seated(lan)[0].log.branch == theirs
    assert lan[0].told(Returned) == [Returned(3, (0,))] and len(lan[0].side_games) == 1


@pytest.mark.parametrize(("owners", "side"), [(TWO, [0]), ((0, 1, 2, 3), [0, 1])])
def test_a_half_that_waited_joins_the_half_that_went_on_but_is_asked_before_it_sits(owners, side):
    lan = split(side, went_on=[side], owners=owners)
    assert len({device.log.head for device in lan}) == 1 and not any(device.side_games for device in lan)
    lan.pause_when(lambda view: lan[0].log.script.number == 4)
    assert not lan[0].told(Returned)
    say_yes(lan, 1)
    play_until_seated(lan)


@pytest.mark.parametrize(("owners", "sides"), [(TWO, [[0], [1]]), ((0, 1, 2, 3), [[0, 2], [1, 3]])])
def test_halves_that_both_went_on_both_go_back_and_the_record_shows_it(owners, sides):
    lan = split(*sides, went_on=sides, owners=owners, target=14)
    assert set(courses(lan)) == {"both back"}
    say_yes(lan)
    assert is_at_the_interrupted_deal(lan) and all(len(device.side_games) == 1 for device in lan)
    report = lan.play_on().finish()[0].verify()
    assert report.agreed and not report.changes and report.voided_by == (0, 1, 2, 3)
    assert contradiction(report, check(lan[1].side_games[0])) is None


def test_sides_that_both_waited_simply_resume():
    lan = split([0, 1], went_on=[])
    assert is_at_the_interrupted_deal(lan) and courses(lan) == [None] * 4


def test_nobody_leaves_a_game_unasked():
    lan = split([0], went_on=[[0], [1, 2, 3]])
    own = lan[0].log.branch
    assert lan.wait(120)[0].log.branch == own != lan[1].log.branch


def test_three_sides_merge_two_at_a_time():
    lan = split([0], [1], went_on=[[0], [1], [2, 3]])
    largest = lan[2].log.branch
    say_yes(lan, 15)
    assert play_until_seated(lan)[0].log.branch == largest


def test_four_devices_that_each_went_on_alone_all_go_back():
    lan = split([0], [1], [2], went_on=[[0], [1], [2], [3]])
    say_yes(lan, 15)
    assert is_at_the_interrupted_deal(lan)


def test_a_person_may_refuse_to_go_back_and_the_other_may_then_ask_for_a_seat():
    lan = split([0], went_on=[[0], [1]], owners=TWO)
    standing = lan[0].log.branch
    lan[1].table.merge(lan[1].table.meetings.current, True, lan.now)
    lan[0].table.merge(lan[0].table.meetings.current, False, lan.now)
    assert courses(lan.wait(3)) == ["apart", "apart"] and not lan[1].side_games
    lan[1].table.merge(lan[1].table.meetings.current, True, lan.now)
    assert play_until_seated(lan)[1].log.branch == standing


def after_a_second_equal_split():
    lan = split([0], went_on=[[0], [1]], owners=TWO)
    say_yes(lan)
    part(lan, [0], went_on=[[0], [1]])
    return lan


def test_halves_go_back_only_once_in_a_match_and_never_into_an_earlier_side_game():
    lan = after_a_second_equal_split()
    say_yes(lan, 40)
    assert courses(lan) == ["apart", "apart"]
    assert all(device.log.branch != check(device.side_games[0]).log.branch for device in lan)


def test_two_people_who_give_way_at_once_are_not_stranded_in_each_others_games():
    lan = after_a_second_equal_split()
    for device in lan:
        device.table.merge(device.table.meetings.current, True, lan.now)
    assert is_one_table(lan.wait(10))


def test_a_side_that_has_finished_hands_over_its_record():
    lan = mid_trick(target=7)
    lan.split([0])
    lan.wait(4)
    go_on(lan, [1, 2, 3], cards=0)
    lan.play_on().until(lambda: all(lan[number].log.ended for number in (1, 2, 3))).heal()
    report = lan.finish()[0].verify()
    assert report.finished and not report.agreed and report.log.head == lan[1].log.head


def test_a_device_that_finished_alone_draws_nobody():
    lan = mid_trick(target=7)
    lan.split([0])
    lan.wait(4)
    go_on(lan, [0], cards=0)
    lan[0].plays = True
    lan.until(lambda: lan[0].log.ended).heal()
    say_yes(lan)
    assert not any(lan[number].log.drops for number in (1, 2, 3))
    assert all(lan[number].table.meetings.current.finished for number in (1, 2, 3))


def test_whoever_comes_back_and_plays_to_the_end_has_signed_the_result():
    lan = split([0], went_on=[[1, 2, 3]], target=14)
    say_yes(lan, 1)
    assert all(device.verify().agreed for device in lan.play_on().finish())
