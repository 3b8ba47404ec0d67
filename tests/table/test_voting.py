"""Going on without someone, and coming back."""

import pytest

from p2p.table.events import DealOver, Dealt, Dropped, Moved, Returned
from p2p.table.messages import Drop, Proposal
from p2p.table.patience import Patience
from p2p.table.presence import IDLE, Missing
from p2p.table.steps import Reveal, Shuffle
from p2p.wire import pack
from tests.table.cheating import just_before
from tests.table.liar import ballot
from tests.table.scenes import leave, mid_trick, vote


def forged_drop(lan, by, absent, redeal=False):
    log = lan[absent[0]].log
    proposal = Proposal(log.step, log.head, absent, redeal, 0)
    return pack(Drop(tuple(ballot(lan[device], proposal) for device in by)))


def test_a_lost_device_is_named_within_four_seconds_and_resumes_with_the_same_cards():
    lan = mid_trick(target=4)
    gone, view = lan.mover, lan.mover.table.turn
    assert all(device.table.presence.missing == Missing((gone.number,)) for device in leave(lan, gone.number))
    assert gone.start().table.turn == view
    assert lan.play_on().finish()[0].verify().finished


@pytest.mark.parametrize("preset", ["sundial", "classic", "hokm", "double-sir", "trinidad", "tobago"])
def test_leaving_forfeits_the_deal_and_a_bot_on_the_partners_device_takes_the_seat(preset):
    lan = mid_trick(preset)
    state = lan.mover.table.turn.state
    rest = leave(lan, 1)
    vote(lan, rest)
    for device in rest:
        assert device.told(Dropped) == [Dropped(1, (1,), (0, 2, 3))]
        assert device.told(DealOver) == [DealOver(1, state.forfeit(1), "forfeit")]
    assert state.forfeit(1).score[0] > state.score[0]
    assert set(lan[3].told(Dealt)[-1].hands) == {1, 3}


def test_the_rest_can_agree_a_redeal_instead():
    lan = mid_trick()
    state = lan.mover.table.turn.state
    vote(lan, leave(lan, 1), redeal=True)
    assert lan[0].told(DealOver) == [DealOver(1, state.thrown_in(), "redeal")]


def test_it_is_a_redeal_when_both_teams_lose_someone():
    lan = mid_trick()
    vote(lan, leave(lan, 0, 1))
    assert [over.how for over in lan[2].told(DealOver)] == ["redeal"]


def test_one_no_frees_the_others_and_play_goes_on():
    lan = mid_trick(target=4)
    rest = leave(lan, 1)
    rest[0].table.voting.propose(False, lan.now)
    lan.wait(0.5)
    assert rest[0].table.voting.bound
    rest[1].table.voting.answer(rest[1].table.voting.question, False, lan.now)
    lan[1].start()
    assert not lan.play_on().finish()[0].verify().changes


def test_a_yes_still_binds_after_a_crash():
    lan = mid_trick()
    rest = leave(lan, 1)
    rest[0].table.voting.propose(False, lan.now)
    lan.wait(0.5)
    assert rest[0].start().table.voting.bound


def test_a_voter_who_never_answers_can_be_left_behind_too():
    lan = mid_trick()
    leave(lan, 1)
    lan[0].patience = lan[2].patience = Patience(1)
    lan.until(lambda: lan[0].told(Dropped), within=2 * IDLE)
    assert lan[0].told(Dropped)[0].seats == (1, 3)


def test_a_device_that_answers_heartbeats_but_never_moves_can_be_voted_out():
    lan = mid_trick()
    rest = [device for device in lan if device is not lan.mover]
    lan.wait(IDLE + 1)
    assert rest[0].table.presence.missing == Missing((lan.mover.number,), answering=True)
    vote(lan, rest)
    assert all(device.told(DealOver)[0].how == "forfeit" for device in lan)


def test_coming_and_going_does_not_stall_for_ever():
    lan = mid_trick()
    watcher = lan[(lan.mover.number + 1) % 4]
    for _ in range(9):
        lan.split([lan.mover.number])
        lan.wait(4)
        lan.heal()
        lan.wait(2)
    assert watcher.table.presence.missing == Missing((lan.mover.number,), answering=True)


def test_before_any_card_is_dealt_a_drop_costs_nothing():
    lan = just_before("all-fours", Shuffle, 1)
    for number in (0, 2, 3):
        lan[number].start().patience = Patience(1)
    lan.until(lambda: lan[0].told(DealOver))
    (over,) = lan[0].told(DealOver)
    assert (over.how, over.state.score) == ("redeal", (0, 0))


def test_a_withheld_seed_leaves_the_result_standing_and_shows_as_missing():
    lan = just_before("all-fours", Reveal, 1)
    for number in (0, 2, 3):
        lan[number].start().patience = Patience(1)
    report = lan.finish()[0].verify()
    deal = report.deals[0]
    assert report.finished and deal.state == lan.past[0].verify().deals[0].state
    assert (sorted(deal.seeds), deal.deck) == ([0, 2, 3], None)


def test_the_player_takes_the_seat_back_between_deals():
    lan = mid_trick(target=14)
    vote(lan, leave(lan, 1))
    lan[1].start().patience = Patience(None)
    lan.wait(3)
    report = lan.play_on().finish()[1].verify()
    assert report.finished and report.changes == [Dropped(1, (1,), (0, 2, 3)), Returned(3, (1,))]
    assert len({device.log.head for device in lan}) == 1
    assert {event.deal for event in lan[1].told(Dealt) if event.hands} >= {3}
    assert not any(event.hands for event in lan[1].told(Dealt) if event.deal == 2)


@pytest.mark.parametrize("version", [1, 2])
def test_coming_back_is_consent_to_the_score_only_from_version_2(version):
    lan = mid_trick(owners=(0, 1, 0, 1), version=version, target=20)
    drop = forged_drop(lan, by=[1], absent=(0,))
    lan[0].table.receive(drop, 1, lan.now)
    lan[0].table.ask_back()
    lan[1].table.receive(drop, 0, lan.now)
    lan.wait(2).play_on().until(lambda: lan[0].told(Returned) and lan[0].told(Moved)[-1].deal >= 3)
    script = lan[0].log.script
    assert any(script.score) and script.score_signed_by_all == (script.score if version > 1 else (0, 0))


def test_one_device_cannot_drop_three_that_are_together():
    lan = mid_trick()
    drop = forged_drop(lan, by=[0], absent=(1, 2, 3))
    lan[1].table.receive(drop, 0, lan.now)
    assert not lan[1].log.script.away


def test_a_drop_needs_every_remaining_vote():
    lan = mid_trick()
    lan[3].table.receive(forged_drop(lan, by=[0, 2], absent=(1,)), 0, lan.now)
    assert not lan[3].log.script.away


def test_two_drops_for_one_step_cannot_be_played_off_against_each_other():
    lan = mid_trick()
    drops = [forged_drop(lan, by=[0, 2, 3], absent=(1,), redeal=redeal) for redeal in (False, True)]
    for drop in drops * 3:
        lan[1].table.receive(drop, 0, lan.now)
    lan[1].work()
    assert len(lan[1].told(Dropped)) == 1


def test_a_device_whose_record_lost_its_tail_does_not_sign_that_step_again():
    lan = just_before("all-fours", Shuffle, 0)
    lan.split([0, 1])
    lan.start().wait(1)  # only Bo hears of Asha's shuffle
    lan[0].items = lan[2].items[:]
    lan.split([0, 2, 3])
    lan[0].start()
    lan.wait(3).heal()
    assert lan.finish()[0].verify().finished
