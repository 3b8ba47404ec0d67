"""A match whose devices sit at different tables, and how they come to one again."""

import pytest

from p2p.engine import DECK
from p2p.table.auto_voter import AutoVoter
from p2p.table.contradiction import contradiction
from p2p.table.events import Cheated, MatchOver, Reached, Rejoined, Returned
from p2p.table.messages import Items
from p2p.table.moves import MoveBody
from p2p.table.verify import check
from p2p.wire import pack
from tests.table.cheating import signed
from tests.table.legacy import drop_by
from tests.table.liar import heartbeat, sequel_of, switch_to
from tests.table.scenes import FOUR, TWO, is_one_table, leave, mid_trick, part, say_yes, split, vote, ways

pytestmark = pytest.mark.usefixtures("cheap_group")


def finish_together(lan):
    for device in lan:
        device.auto = AutoVoter(None)
    lan.wait(1).play_on().until(lambda: all(device.table.settled for device in lan))
    report = lan[0].verify()
    assert report.agreed and is_one_table(lan)
    return report


def test_sides_that_both_waited_simply_resume():
    lan = split([0, 1], went_on=[])
    assert not any(ways(lan)) and not finish_together(lan).changes


def test_the_smaller_side_goes_back_to_the_same_cards_if_the_larger_waited():
    lan = split([3], went_on=[[3]])
    assert ways(lan) == [None, None, None, "sit"] and lan[3].told(Reached)
    say_yes(lan)
    assert (lan[3].log.head, lan.mover.table.turn) == lan.interrupted
    (side_game,) = map(check, lan[3].side_games)
    assert side_game.left_by == (3,) and len(lan[3].told(Rejoined)) == 1
    assert contradiction(side_game, finish_together(lan)) is None


def test_the_smaller_side_joins_the_larger_at_the_next_deal_if_both_went_on():
    lan = split([3], went_on=[[0, 1, 2], [3]])
    assert ways(lan) == [None, None, None, "return"]
    assert finish_together(lan).changes[-1] == Returned(3, (3,)) and len(lan[3].side_games) == 1


@pytest.mark.parametrize(("owners", "side"), [(TWO, [1]), (FOUR, [1, 3])])
def test_a_half_that_waited_is_asked_to_join_the_half_that_went_on(owners, side):
    lan = split(side, went_on=[side], owners=owners)
    assert ways(lan) == [None if device.number in side else "return" for device in lan]
    assert not finish_together(lan).voided_by and not lan[0].side_games


@pytest.mark.parametrize(
    ("owners", "sides"), [(TWO, ([0], [1])), (FOUR, ([0, 2], [1, 3])), (FOUR, ([0], [1], [2], [3]))]
)
def test_level_sides_all_go_back_and_that_deal_is_dealt_again(owners, sides):
    lan = split(*sides, went_on=sides, owners=owners)
    assert set(ways(lan)) == {"merge"}
    report = finish_together(lan)
    assert report.voided_by == (0, 1, 2, 3) and report.deals[0].how == "redeal"
    assert all(len(device.side_games) == 1 for device in lan)


def test_level_sides_can_merge_again_later():
    lan = split([0], went_on=[[0], [1]], owners=TWO)
    say_yes(lan)
    lan.pause_when(lambda view: view.state.tricks)
    part(lan, [0], went_on=[[0], [1]])
    assert sum(span.is_merge for span in finish_together(lan).log.tables) == 2


def test_three_sides_become_one():
    finish_together(split([0, 1], [2], [3], went_on=[[0, 1], [2], [3]]))


def test_nobody_leaves_a_game_unasked_and_a_no_can_be_taken_back():
    lan = split([3], went_on=[[0, 1, 2], [3]])
    head, moving = lan[3].log.head, lan[3].table.moving
    assert lan.wait(60)[3].log.head == head and moving.must_answer
    moving.answer(moving.invitation, False)
    assert lan.wait(5)[3].log.head == head and moving.invitation and not moving.must_answer
    moving.answer(moving.invitation, True)
    finish_together(lan)


def test_a_merge_takes_everyones_yes():
    lan = split([0], went_on=[[0], [1]], owners=TWO)
    heads = [device.log.head for device in lan]
    lan[0].auto = AutoVoter(None)
    assert [device.log.head for device in lan.wait(40)] == heads


def finish_apart(lan, *sides):
    lan.split(*sides)
    for side in sides:
        for number in side:
            lan[number].auto, lan[number].plays = AutoVoter(1), True
    lan.until(lambda: all(lan[number].log.ended for side in sides for number in side))
    for device in lan:
        device.auto = None
    lan.heal()
    return lan.wait(5)


def test_the_rest_may_accept_what_half_have_finished():
    lan = finish_apart(mid_trick(target=14), [0, 2])
    assert ways(lan) == [None, "accept", None, "accept"]
    say_yes(lan)
    assert lan[1].told(MatchOver) == lan[0].told(MatchOver) and not lan[1].verify().agreed


def test_a_device_that_finished_alone_goes_back_like_any_smaller_side():
    lan = finish_apart(mid_trick(target=14), [3])
    assert ways(lan) == [None, None, None, "sit"]
    finish_together(lan)
    assert check(lan[3].side_games[0]).outcome.status == "side game"


def test_halves_that_have_both_finished_go_back_together():
    lan = finish_apart(mid_trick(target=14), [0, 2], [1, 3])
    assert set(ways(lan)) == {"merge"}
    finish_together(lan)


@pytest.mark.parametrize(("owners", "liars"), [(TWO, (1,)), (FOUR, (1, 3))])
def test_a_backdated_sequel_draws_nobody_not_even_a_script(owners, liars):
    lan = mid_trick(owners=owners, target=40)
    early, liars = lan[0].log.step, [lan[n] for n in liars]
    lan.pause_when(lambda view: lan[0].log.flow.number == 4)
    trunk, head = liars[0].log, lan[0].log.head
    for liar in liars:
        switch_to(liar, [*trunk.before(early), sequel_of(liars, trunk, early)])
    lan[0].auto = AutoVoter(None)
    assert lan.wait(25)[0].log.head == head and ways(lan)[:2] == [None, "sit"]


def test_one_device_of_four_cannot_capture_another_after_a_blip():
    lan = mid_trick(target=40)
    head = lan[0].log.head
    switch_to(lan[1], [*lan[1].items, sequel_of([lan[1]], lan[1].log)])
    lan.split([0, 1])
    lan.wait(20)
    assert lan[0].log.head == head


@pytest.mark.parametrize("place", [0, 99])
def test_a_forged_entry_at_another_table_is_not_taken_as_proved(place):
    lan = mid_trick(owners=TWO, target=40)
    liar = lan[1]
    switch_to(liar, [*liar.items, sequel_of([liar], liar.log)])
    lan.wait(7).until(lambda: liar.table.turn)
    while not liar.table.turn.state.trick:
        liar.table.move(lan.choose(liar.table.turn))
        lan.wait(1).until(lambda: liar.table.turn)
    forged = signed(liar.table, MoveBody(DECK.index(liar.table.turn.legal[0]), place, b"no proof", None))
    lan.wait(2).post(1, 0, pack(Items((forged,), more=False)))
    lan.post(1, 0, pack(heartbeat(liar, ended=True)))
    (branch,) = lan.wait(0.5)[0].table.logs[1:]
    assert branch.verdict.seats == (1, 3) and branch.head == liar.log.head


def test_a_device_that_comes_back_to_a_table_which_caught_a_cheat_is_told_of_it():
    lan = mid_trick(target=40)
    vote(lan, leave(lan, 0))
    lan.post(1, 2, pack(signed(lan[1].table, "junk")))
    lan.wait(1)[1].table = None
    lan[0].start()
    say_yes(lan)
    assert lan[0].told(Cheated) == lan[2].told(Cheated) != []


def test_a_signature_shown_to_one_device_only_cannot_part_two_honest_ones():
    lan = mid_trick(target=40)
    asha, bo, cy = leave(lan, 3)
    vote(lan, [asha, cy])
    lan.split([0, 1])
    lan.post(1, 0, pack(sequel_of([asha, bo, cy], bo.log)))
    bo.table = None
    lan.wait(2).heal()
    assert lan.wait(5)[0].log.head == cy.log.head and len(cy.log.tables) == 2


@pytest.mark.parametrize("others_are_there", [True, False])
def test_a_stored_match_that_followed_its_own_drop_can_still_go_on(others_are_there):
    """An earlier release applied a drop of itself, and watched."""
    lan = mid_trick(owners=TWO, version=2, target=20)
    drop = drop_by([lan[1]], lan[1].log)
    for device in lan:
        device.items = [*device.items, drop]
        device.start().auto = AutoVoter(1)
    if not others_are_there:
        lan[1].table = None
        lan.wait(4)[0].auto = None
        vote(lan.wait(5), [lan[0]])
    assert lan.wait(4).play_on().finish()[0].verify().agreed == others_are_there
