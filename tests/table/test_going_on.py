"""Going on without someone, and coming back."""

from types import SimpleNamespace

import pytest

from p2p.deck.shuffle import shuffle
from p2p.table.auto_voter import PHONES_TURN, AutoVoter
from p2p.table.events import Cheated, DealOver, Dealt, Dropped, Returned, WalkedOut
from p2p.table.presence import IDLE
from p2p.table.restart import CHANCE
from p2p.table.steps import Reveal, Shuffle
from p2p.table.table import Table
from p2p.table.voting import VETO
from p2p.wire import Malformed, pack
from tests.table.cheating import just_before, signed
from tests.table.lan import Lan
from tests.table.legacy import drop_by
from tests.table.liar import heartbeat, sequel_of
from tests.table.scenes import TWO, is_one_table, leave, mid_trick, vote, ways

pytestmark = pytest.mark.usefixtures("cheap_group")


def test_a_lost_device_is_named_within_five_seconds_and_resumes_with_the_same_cards():
    lan = mid_trick(target=4)
    gone, view = lan.mover, lan.mover.table.turn
    assert all(device.table.presence.missing.silent == (gone.number,) for device in leave(lan, gone.number))
    assert gone.start().table.turn == view
    assert lan.play_on().finish()[0].verify().agreed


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
    assert not lan[0].verify().deals[0].seeds, "the interrupted deal's seeds stay closed"


def test_the_rest_can_agree_a_redeal_instead():
    lan = mid_trick()
    state = lan.mover.table.turn.state
    vote(lan, leave(lan, 1), redeal=True)
    assert lan[0].told(DealOver) == [DealOver(1, state.thrown_in(), "redeal")]


def test_it_is_a_redeal_when_both_teams_lose_someone():
    lan = mid_trick()
    vote(lan, leave(lan, 0, 1))
    assert [over.how for over in lan[2].told(DealOver)] == ["redeal"]


def test_a_no_is_told_and_the_motion_can_be_put_again():
    lan = mid_trick()
    asha, cy, di = rest = leave(lan, 1)
    asha.table.voting.propose(False, None, lan.now)
    lan.wait(0.5)
    cy.table.voting.answer(cy.table.voting.question, False, lan.now)
    lan.wait(1)
    assert asha.table.voting.refused_by == (2,) and not di.table.voting.question
    vote(lan, rest)
    assert di.told(Dropped)


def test_a_yes_binds_nobody():
    lan = mid_trick(target=4)
    asha, cy, _ = leave(lan, 1)
    vote(lan, [asha, cy])
    lan[1].start()
    report = lan.play_on().finish()[0].verify()
    assert report.agreed and not report.changes


def test_two_who_put_different_motions_end_at_one_table():
    lan = mid_trick(owners=(0, 1, 0, 2))
    asha, di = leave(lan, 1)
    asha.table.voting.propose(False, None, lan.now)
    di.table.voting.propose(True, None, lan.now)
    lan.wait(0.5)
    assert not asha.table.voting.question
    di.table.voting.answer(di.table.voting.question, True, lan.now)
    assert lan.wait(1)[0].log.head == di.log.head and asha.told(DealOver)[0].how == "forfeit"


def test_a_device_that_never_answers_can_be_left_behind_too():
    lan = mid_trick()
    leave(lan, 1)
    lan[0].auto, lan[2].auto = AutoVoter(1), AutoVoter(1)
    lan.until(lambda: lan[0].told(Dropped), within=2 * IDLE)
    assert lan.now > IDLE and lan[0].told(Dropped)[0].seats == (1, 3)


def test_a_leavers_partner_cannot_veto_the_forfeit_for_ever():
    lan = mid_trick()
    leave(lan, 1)
    lan[0].auto, lan[2].auto = AutoVoter(1), AutoVoter(1)
    lan[3].auto = SimpleNamespace(consider=lambda t, now: t.voting.answer(t.voting.question, False, now))
    lan.until(lambda: lan[0].told(DealOver), within=2 * VETO)
    assert lan.now > VETO and lan[0].told(Dropped)[0].seats == (1, 3)
    assert lan[0].told(DealOver)[0].how == "forfeit"


def test_a_script_leaves_a_question_to_its_phone_guest_for_a_while():
    lan = mid_trick(owners=(0, 1, 0, 2))
    asha, di = leave(lan, 1)
    di.auto = AutoVoter(None)
    di.auto.has_phones = True
    asha.table.voting.propose(False, None, lan.now)
    assert lan.wait(PHONES_TURN - 1)[2].table.voting.question and not di.told(Dropped)
    assert lan.wait(3)[2].told(Dropped)


def test_a_device_that_answers_heartbeats_but_never_moves_can_be_voted_out():
    lan = mid_trick()
    rest = [device for device in lan if device is not lan.mover]
    missing = lan.wait(IDLE + 1) and rest[0].table.presence.missing
    assert missing.devices == (lan.mover.number,) and missing.answering
    vote(lan, rest)
    assert all(device.told(DealOver)[0].how == "forfeit" for device in rest)


def test_coming_and_going_does_not_stall_for_ever():
    lan = mid_trick()
    watcher = lan[(lan.mover.number + 1) % 4]
    for _ in range(9):
        lan.split([lan.mover.number])
        lan.wait(4)
        lan.heal()
        lan.wait(2)
    assert watcher.table.presence.missing.devices == (lan.mover.number,)


def test_someone_who_says_goodbye_is_missed_at_once_and_may_still_resume():
    lan = mid_trick(target=4)
    lan[1].table.walk_out(lan.now)
    lan.wait(0.5)[1].table = None
    assert lan[0].told(WalkedOut) == [WalkedOut((1,))]
    assert lan.wait(10)[0].table.presence.missing.gone == (1,) and not lan[0].table.presence.missing.silent
    lan[1].start()
    assert lan.play_on().finish()[0].verify().agreed


def test_before_any_card_is_dealt_a_drop_costs_nothing():
    lan = just_before("all-fours", Shuffle, 1)
    for number in (0, 2, 3):
        lan[number].start().auto = AutoVoter(1)
    (over,) = lan.until(lambda: lan[0].told(DealOver))[0].told(DealOver)
    assert (over.how, over.state.score) == ("redeal", (0, 0))


def test_a_withheld_seed_leaves_the_result_standing_and_shows_as_missing():
    lan = just_before("all-fours", Reveal, 1)
    for number in (0, 2, 3):
        lan[number].start().auto = AutoVoter(1)
    report = lan.finish()[0].verify()
    deal = report.deals[0]
    assert report.finished and deal.state == lan.past[0].verify().deals[0].state
    assert (sorted(deal.seeds), deal.deck) == ([0, 2, 3], None)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_player_takes_the_seat_back_between_deals_and_so_agrees_the_score(version):
    lan = mid_trick(target=20, version=version)
    vote(lan, leave(lan, 1))
    lan[1].start()
    assert ways(lan.wait(4)) == [None, "return", None, None]
    lan[1].table.moving.answer(lan[1].table.moving.invitation, True)
    report = lan.wait(1).play_on().finish()[1].verify()
    assert report.agreed and report.changes == [Dropped(1, (1,), (0, 2, 3)), Returned(3, (1,))]
    assert is_one_table(lan) and report.changes == lan[1].told(Dropped | Returned)
    assert {event.deal for event in lan[1].told(Dealt) if event.hands} >= {3}
    assert not any(event.hands for event in lan[1].told(Dealt) if event.deal == 2)


def test_a_sequel_needs_the_signature_of_every_device_that_it_lists():
    lan = mid_trick()
    with pytest.raises(Malformed, match="not every device"):
        lan[3].log.add(sequel_of([lan[0], lan[2]], lan[0].log, present=(0, 2, 3)))


def test_one_device_cannot_drop_three_that_are_together():
    lan = mid_trick()
    lan.post(0, 1, pack(sequel_of([lan[0]], lan[0].log)))
    assert not lan.wait(5)[1].log.flow.away and not any(ways(lan))


def test_a_false_heartbeat_holds_a_resumed_device_for_less_time_than_it_takes_to_look_idle():
    lan = mid_trick(target=40)
    liar, step = lan[(lan.mover.number + 1) % 4], lan[0].log.step
    liar.table.notes.send_heartbeat = lambda *_: None
    liar.auto = SimpleNamespace(
        consider=lambda table, now: table.outbox.broadcast(heartbeat(liar, step=step + 1))
    )
    lan.mover.start().plays = True
    lan.until(lambda: lan[0].log.step > step, within=CHANCE + 2)
    assert lan.now > CHANCE and not any(device.table.presence.missing.devices for device in lan)


@pytest.mark.parametrize(
    ("bots", "version", "how", "winner"),
    [([3], 3, "forfeit", 1), ([3], 1, "redeal", None), ([], 3, "redeal", None), ([0, 3], 3, "redeal", None)],
)
def test_a_devices_team_is_that_of_its_people(bots, version, how, winner):
    lan = mid_trick(owners=(0, 1, 2, 0), bots=bots, version=version)
    vote(lan, leave(lan, 0))
    assert lan[1].told(DealOver)[0].how == how
    lan = mid_trick(owners=(0, 1, 2, 0), bots=bots, version=version)
    lan.post(0, 1, pack(signed(lan[0].table, "junk")))
    assert lan.wait(1)[1].told(Cheated)[0].winner == winner


class Holding(Table):
    """It keeps back its entry for any step that `holds` names."""

    holds = staticmethod(lambda table, step: False)

    @property
    def to_write(self):
        step = super().to_write
        return None if step and self.holds(self, step) else step


def test_a_second_cut_costs_what_leaving_a_deal_does():
    lan = Lan("court-piece", seed=1, target=9)
    for device in lan:
        device.start(Holding).auto = AutoVoter(1)
    lan[1].table.holds = lambda table, step: isinstance(step, Reveal) and step.deal.number == 0
    (over, *_) = lan.until(lambda: lan[0].told(DealOver))[0].told(DealOver)
    assert over.how == "forfeit" and over.state.score[0] > 0 == over.state.score[1]


def test_a_cheat_whose_stacked_deck_shows_only_after_a_drop_is_not_given_the_match():
    class Stacking(Holding):
        def _write(self, step):
            if not isinstance(step, Shuffle):
                return super()._write(step)
            return signed(
                self, shuffle(self.log.context(1), step.deal.key, step.deal.decks[-1], list(range(52)))
            )

    def on_points(seed):
        lan = Lan("all-fours", seed=seed, target=1)
        for device in lan:
            device.start(Stacking if device.number == 1 else Holding)
        lan[3].table.holds = lambda t, step: (
            isinstance(step, Reveal) and step.deal.number and not t.log.flow.away
        )
        flow = lan[0].log.flow
        lan.until(lambda: flow.number and flow.deals[-1].number and len(flow.deals[-1].seeds) == 3)
        vote(lan, leave(lan, 1))
        return lan.finish()[0].verify()

    report = next(report for report in map(on_points, range(20)) if report.log.flow.score[1])
    assert (report.problem.seats, report.winner, report.finished) == ((1,), 0, False)
    assert report.outcome.stands and report.outcome.winner == 0


def test_a_device_whose_record_lost_its_tail_does_not_sign_that_step_again():
    lan = just_before("all-fours", Shuffle, 0)
    lan.split([0, 1])
    lan.start().wait(1)  # only Bo hears of Asha's shuffle
    lan[0].items = lan[2].items[:]
    lan.split([0, 2, 3])
    lan[0].start()
    lan.wait(3).heal()
    assert lan.finish()[0].verify().agreed


def test_nothing_but_a_stored_match_may_hold_an_earlier_versions_drop():
    old, new = mid_trick(owners=TWO, version=2), mid_trick(owners=TWO)
    old[0].log.add(drop_by([old[1]], old[0].log))
    assert old[0].log.flow.away == {0}
    with pytest.raises(Malformed):
        new[0].log.add(drop_by([new[1]], new[0].log))
