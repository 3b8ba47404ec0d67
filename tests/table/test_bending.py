"""Nothing is gained by a false drop, a false heartbeat, a veto or a withheld seed."""

from types import SimpleNamespace

import pytest

from p2p.deck.shuffle import shuffle
from p2p.table.contradiction import contradiction
from p2p.table.events import Cheated, DealOver, Dropped, Returned
from p2p.table.messages import Pulse
from p2p.table.patience import Patience
from p2p.table.record import framed, record_bytes
from p2p.table.restart import CHANCE
from p2p.table.steps import Reveal, Shuffle
from p2p.table.table import Table
from p2p.table.verify import check
from p2p.table.voting import VETO
from p2p.wire import pack
from tests.table.arithmetic import shared_arithmetic
from tests.table.cheating import signed
from tests.table.lan import Lan
from tests.table.liar import drop_by, switch_to
from tests.table.scenes import courses, leave, mid_trick, say_yes, vote


@pytest.mark.usefixtures("cheap_group")
@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("owners", "leavers"), [((0, 1, 0, 1), (1,)), ((0, 1, 2, 3), (1, 3))])
def test_a_leaver_who_asks_back_cannot_erase_later_deals_with_a_backdated_drop(owners, leavers, version):
    lan = mid_trick(owners=owners, target=40, version=version)
    left_at, leavers = lan[0].log.step, [lan[number] for number in leavers]
    rest = leave(lan, *(device.number for device in leavers))
    vote(lan, rest)
    for device in leavers:
        device.start().patience = Patience(None)
    lan.pause_when(lambda view: lan[0].told(Returned))
    head, log = lan[0].log.head, lan[0].log
    backdated = drop_by(leavers, log, left_at - 1)
    for device in leavers:
        switch_to(device, [*log.before(left_at - 1), backdated]).patience = None
    for device in rest:
        lan.post(leavers[0].number, device.number, pack(backdated))
        device.patience = Patience(None)
    lan.wait(20)
    assert all(device.log.head == head and not device.table.meetings.current.way for device in rest)


def test_a_half_cannot_void_a_game_that_it_has_asked_back_into():
    lan = mid_trick(owners=(0, 1, 0, 1), target=40)
    trunk, left_at = lan[1].items, lan[0].log.step
    vote(lan, leave(lan, 1))
    lan[1].start()
    lan.until(lambda: lan[1].table.away)[1].table.ask_back()
    lan.wait(1)
    switch_to(lan[1], [*trunk, drop_by([lan[1]], lan[0].log, left_at)])
    head = lan[0].log.head
    say_yes(lan, 20)
    assert lan[0].log.head == head and courses(lan)[0] != "both back"


def test_one_device_of_four_cannot_capture_another_after_a_blip():
    lan = mid_trick(target=40)
    lan.split([0])
    lan.wait(4)
    drop = drop_by([lan[1]], lan[1].log)
    switch_to(lan[1], [*lan[1].items, drop])
    lan.split([0, 1])
    lan.post(1, 0, pack(drop))
    lan[0].patience = Patience(None)
    assert not lan.wait(20)[0].log.drops


def test_a_false_pulse_holds_a_resumed_device_for_less_time_than_it_takes_to_look_idle():
    lan = mid_trick(target=40)
    liar, step = lan[(lan.mover.number + 1) % 4].table, lan[0].log.step
    notes, log = liar.notes, liar.log
    notes.beat = lambda *_, **__: notes._send(Pulse(step + 1, log.head, log.branch, (), False, (), ()))
    lan.mover.start().plays = True
    lan.until(lambda: lan[0].log.step > step, within=CHANCE + 2)
    assert not any(device.table.presence.missing.devices for device in lan)


def test_a_leavers_partner_cannot_veto_the_forfeit_for_ever():
    lan = mid_trick()
    leave(lan, 1)
    lan[0].patience = lan[2].patience = Patience(1)
    lan[3].patience = SimpleNamespace(consider=lambda t, now: t.voting.answer(t.voting.question, False, now))
    lan.until(lambda: lan[0].told(DealOver), within=2 * VETO)
    assert lan.now > VETO and lan[0].told(Dropped)[0].seats == (1, 3)
    assert lan[0].told(DealOver)[0].how == "forfeit"


@pytest.mark.parametrize(
    ("bots", "version", "how", "winner"),
    [([3], 2, "forfeit", 1), ([3], 1, "redeal", None), ([], 2, "redeal", None), ([0, 3], 2, "redeal", None)],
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
        device.start(Holding).patience = Patience(1)
    lan[1].table.holds = lambda table, step: isinstance(step, Reveal) and step.deal.number == 0
    (over, *_) = lan.until(lambda: lan[0].told(DealOver))[0].told(DealOver)
    assert over.how == "forfeit" and over.state.score[0] > 0 == over.state.score[1]


@pytest.mark.usefixtures("cheap_group")
def test_a_cheat_whose_stacked_deck_shows_only_after_a_drop_is_not_given_the_match():
    class Stacking(Holding):
        def _write(self, step):
            if not isinstance(step, Shuffle):
                return super()._write(step)
            deal = step.deal
            return signed(self, shuffle(self.log.context(1), deal.key, deal.decks[-1], list(range(52))))

    def on_points(seed):
        lan = Lan("all-fours", seed=seed, target=1)
        for device in lan:
            device.start(Stacking if device.number == 1 else Holding)
        lan[3].table.holds = lambda t, step: isinstance(step, Reveal) and step.deal.number and not t.log.drops
        script = lan[0].log.script
        lan.until(lambda: script.number and script.deals[-1].number and len(script.deals[-1].seeds) == 3)
        vote(lan, leave(lan, 1))
        return lan.finish()[0].verify()

    report = next(report for report in map(on_points, range(20)) if report.log.script.score[1])
    assert (report.problem.seats, report.winner, report.finished) == ((1,), 0, False)


@pytest.fixture(scope="module")
def finished():
    with shared_arithmetic():
        return Lan("all-fours", seed=2, target=5).start().finish()


def test_an_entry_after_the_end_is_damage_and_changes_no_result(finished):
    winner = finished[0].verify().winner
    report = check(finished[0].record + framed([pack(signed(finished[winner].table, None))]))
    assert (report.problem.seats, report.winner) == ((), winner)


def test_a_rewritten_ending_is_not_agreed_and_the_true_record_contradicts_it(finished):
    real, alone = finished[0].verify(), Lan("all-fours", seed=2, target=5)
    alone[1].items = [*real.log.before(14), drop_by([alone[1]], real.log, 14)]
    alone[1].start()
    rewritten = alone.finish()[1].verify()
    assert rewritten.finished and not rewritten.agreed
    dispute = contradiction(real, rewritten)
    assert (dispute.step, dispute.deal, dispute.signers) == (14, 1, ((0, 1, 2, 3), (1,)))


def test_a_record_does_not_contradict_its_own_beginning(finished):
    real = finished[0].verify()
    beginning = check(record_bytes(finished.charter, real.log.before(14)))
    assert contradiction(real, beginning) is contradiction(beginning, real) is None
