"""Leaving on purpose, standing in, and watching."""

import pytest

from p2p.table.auto_voter import AutoVoter
from p2p.table.events import DealOver, Dealt, Dropped, Left, MatchOver, Moved, Said, Seated
from p2p.table.messages import Bid
from p2p.table.table import HOLD
from tests.table.lan import Lan
from tests.table.scenes import TWO, leave, mid_trick, queue_up, say_yes, split, vote

pytestmark = pytest.mark.usefixtures("cheap_group")


def test_leaving_after_the_deal_asks_nobody_costs_nothing_and_stays_agreed():
    lan = mid_trick(target=20)
    lan[1].table.seating.leaving.add(1)
    lan.wait(1).play_on().until(lambda: lan[1].told(Left))[1].table = None
    report = lan.finish()[0].verify()
    assert report.agreed and report.changes == [Left(2, (1,))]
    assert {deal.how for deal in report.deals} == {"played"} and report.deals[1].runners == (0, 3, 2, 3)
    assert report.outcome.people == ("Asha", "Bo", "Cy", "Di")


def test_the_head_of_the_queue_has_a_leavers_seat_with_no_question_and_no_deal_by_a_bot():
    lan = mid_trick(target=20, onlookers=1)
    queue_up(lan, 4)
    lan[1].table.seating.leaving.add(1)
    report = lan.wait(1).play_on().finish()[4].verify()
    assert report.agreed and report.changes == [Left(2, (1,)), Seated(2, 1, "Ed", "human")]
    assert report.deals[1].runners == (0, 4, 2, 3) and report.outcome.people[1] == "Bo"
    assert min(event.deal for event in lan[4].told(Dealt) if event.hands) == 2
    assert max(event.deal for event in lan[1].told(Dealt) if event.hands) == 1


def test_one_of_two_people_at_a_device_can_leave():
    lan = mid_trick(owners=TWO, target=20)
    lan[1].table.seating.leaving.add(3)
    report = lan.wait(1).play_on().finish()[0].verify()
    assert report.agreed and report.changes == [Left(2, (3,))] and report.deals[1].runners == TWO


def test_one_question_drops_a_player_and_seats_the_head_of_the_queue():
    lan = mid_trick(target=20, onlookers=1)
    queue_up(lan, 4)
    rest = leave(lan, 1)
    vote(lan, rest, successor=rest[0].table.successor)
    assert lan[4].told(Dropped | Seated) == [Dropped(1, (1,), (0, 2, 3)), Seated(2, 1, "Ed", "human")]
    lan[1].start()
    assert lan.wait(5)[1].table.moving.invitation.way == "watch"
    report = lan.play_on().until(lambda: lan[4].log.ended)[4].verify()
    assert not report.agreed and report.outcome.stands


@pytest.mark.parametrize("yes", [True, False])
def test_a_newcomer_needs_a_yes_from_every_device_that_is_playing(yes):
    lan = mid_trick(owners=(0, 1, None, None), target=20, onlookers=1)
    asha, bo, ed = lan
    ed.table.seating.ask(Bid("Ed", "human", 2))
    lan.wait(1)
    asha.table.seating.answer(asha.table.seating.question, True)
    lan.pause_when(lambda view: asha.log.flow.number == 2)
    assert not asha.told(Seated) and bo.table.seating.question
    bo.table.seating.answer(bo.table.seating.question, yes)
    assert lan.wait(1)[2].table.seating.declined_by == (() if yes else (1,))
    report = lan.play_on().finish()[0].verify()
    assert report.changes == [Seated(3, 2, "Ed", "human")] * yes and report.agreed
    assert report.outcome.people == ("Asha", "Bo", "Ed" if yes else None, None)


@pytest.mark.parametrize(
    "bid", [Bid("Ed", "human", 1), Bid("b O", "human", 2)], ids=["a person's seat", "a name"]
)
def test_nobody_is_even_asked_for_what_is_taken(bid):
    lan = mid_trick(owners=(0, 1, None, None), onlookers=1)
    lan[2].table.seating.ask(bid)
    assert not lan.wait(2)[0].table.seating.question


def test_a_stand_in_for_one_seat_does_not_hand_a_leavers_cards_to_an_opponent():
    lan = mid_trick(owners=(0, 1, None, 2), target=30, onlookers=1)
    vote(lan, leave(lan, 1))
    lan[3].table.seating.ask(Bid("Ed", "human", 2))
    lan[0].auto, lan[2].auto = AutoVoter(None), AutoVoter(None)
    assert lan.wait(1).play_on().finish()[0].verify().deals[-1].runners == (0, 2, 3, 2)


def test_a_newcomer_who_goes_quiet_holds_the_next_deal_up_only_briefly():
    lan = mid_trick(owners=(0, 1, None, None), target=20, onlookers=1)
    lan[2].table.seating.ask(Bid("Ed", "human", 2))
    say_yes(lan, 1)
    lan[2].table._wanted = lambda *_: None
    lan.play_on().until(lambda: lan[0].told(DealOver))
    lan.until(lambda: lan[0].told(Moved)[-1].deal > 1, within=HOLD + 2)


def test_an_onlooker_follows_from_any_one_player_and_is_told_no_hand():
    lan = Lan(target=5, onlookers=1)
    lan.cut = {frozenset((4, player)) for player in (0, 1, 3)}
    for player in lan.devices[:4]:
        player.start()
    lan.pause_when(lambda view: view.state.tricks)
    lan[4].start()
    lan.wait(2)[0].table.notes.say(lan[0].log, 0, "hello", lan.now)
    lan.play_on().finish()
    assert lan[4].told(Moved | MatchOver) == lan[0].told(Moved | MatchOver) and lan[4].verify().agreed
    assert lan[4].told(Said) and not any(event.hands for event in lan[4].told(Dealt))
    assert not lan[4].table.has_stake


def test_an_onlooker_carries_messages_between_players_who_cannot_reach_each_other():
    lan = Lan(owners=TWO, target=3, onlookers=1)
    lan.cut = {frozenset((0, 1))}
    assert lan.start().finish()[0].verify().agreed


def test_an_onlooker_of_a_side_game_goes_to_where_most_sit():
    lan = split([3, 4], went_on=[[0, 1, 2], [3]], onlookers=1)
    assert lan[4].log.head == lan[0].log.head and not lan[4].side_games


def test_a_built_in_bot_gives_its_name_up_to_a_newcomer_who_takes_another_seat():
    lan = mid_trick(owners=(0, None, None, None), target=20, onlookers=1)
    asha, newcomer = lan
    newcomer.table.seating.ask(Bid("cy", "human", 1))
    lan.wait(1)
    asha.table.seating.answer(asha.table.seating.question, True)
    report = lan.wait(1).play_on().finish()[0].verify()
    assert report.agreed and report.deals[-1].lineup.names == ("Asha", "cy", "Reza", "Di")
