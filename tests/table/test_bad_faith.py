"""Devices that keep an Agree or a yes back, refuse for ever, or make up keys, gain nothing by it."""

from hashlib import sha512
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace
from nacl import bindings as sodium

from p2p.deck.group import ORDER
from p2p.table.auto_voter import AutoVoter
from p2p.table.lineup import DeviceId
from p2p.table.messages import Bid, Heartbeat, Newcomer, Note, SignedNote, Stance, Wishes
from p2p.table.record import record_bytes
from p2p.table.ruling import rule
from p2p.table.secrets import Secrets
from p2p.table.sequels import CHANGES_A_DEAL
from p2p.table.steps import Agree, Commit, Reveal
from p2p.table.verify import check
from p2p.wire import pack
from tests.table.cheating import signed
from tests.table.lan import Lan
from tests.table.liar import sequel_of, signed_by, switch_to
from tests.table.scenes import FOUR, TWO, leave, mid_trick, queue_up, say_yes, vote
from tests.table.test_results import losers_of, made_up, won_by


@pytest.fixture(autouse=True)
def _cheap_unless_the_curve_matters(request):
    if "subgroup" not in request.node.name:
        request.getfixturevalue("cheap_group")


def keep_back(device, when):
    """From now on it writes no entry for a step that `when` picks."""

    class Sly(type(device.table)):
        @property
        def to_write(self):
            step = super().to_write
            return None if step is None or when(step, self.log) else step

    device.table.__class__ = Sly


def keep_back_yes(device):
    """It shows the others no yes, and so alone can hold every signature."""
    device.table._wanted = lambda *_: None


def a_lost_match(step, log):
    return isinstance(step, Agree) and bool(log.flow.deals) and log.flow.deals[-1].state.winner == 0


def winner(*records):
    counted = rule(check(record).outcome for record in records).counted
    return counted and counted.winner


def ends(lan, device, within=200):
    deadline = lan.now + within
    return lan.until(lambda: device.log.ended or lan.now > deadline, within + 1) and device.log.ended


def go_on_without(lan, *numbers, successor=False):
    rest = leave(lan, *numbers)
    vote(lan, rest, redeal=True, successor=rest[0].table.successor if successor else None)


# Results


@pytest.mark.parametrize("owners", [TWO, FOUR], ids=["two devices", "four devices"])
def test_an_agree_kept_back_in_deal_1_does_not_void_every_score_signed_since(owners):
    for seed in count():
        lan = Lan(owners=owners, seed=seed, target=20).start()
        losers, log = losers_of(lan), lan[0].log
        for loser in losers:
            keep_back(loser, lambda step, log: isinstance(step, Agree) and log.flow.number == 1)
        lan.wait(2)
        kept = [*log.items, *(signed(loser.table, None) for loser in losers)]
        start = [*log.before(log.step - 1), sequel_of(losers, log, log.step - 1, "redeal")]
        for loser in losers:
            keep_back(switch_to(loser, start), a_lost_match)
            loser.plays = False
        say_yes(lan)  # at 0-0, Asha and Cy agree to come back
        for device in set(lan) - set(losers):
            device.auto = AutoVoter(1)
        lan.play_on().until(lambda lan=lan: lan[0].log.ended)
        if lan[0].log.flow.winner == 0:
            break
    true, early = lan[0].record, record_bytes(lan.charter, kept)
    assert winner(true) == 0 and sum(lan[0].log.flow.score_signed_by_all) > 15
    false = made_up(lan, losers, check(early).log, check(early).log.step)
    assert (winner(true, early), winner(true, false)) == (0, 0)


def test_scores_signed_after_a_sequel_void_an_ending_made_up_from_its_place():
    lan = mid_trick(owners=TWO, target=30)
    lan[1].table.seating.leaving.add(3)  # any sequel will do
    lan.pause_when(lambda view: lan[0].log.flow.number == 5)
    true, log = lan[0].record, lan[0].log
    assert len(log.tables) == 2 and sum(log.flow.score_signed_by_all) > 8
    assert winner(true, made_up(lan, [lan[1]], log, log.tables[1].step - 1)) is None


def test_a_leaver_cannot_dispute_an_agreed_result():
    def bo_and_di_leave(seed):
        lan = mid_trick(owners=TWO, seed=seed, target=14)
        lan[1].table.seating.leaving.update((1, 3))
        return lan.wait(1).play_on().finish()

    lan = won_by(0, bo_and_di_leave)
    true, log = lan[0].record, lan[0].log
    assert check(true).agreed
    assert winner(true, made_up(lan, [lan[1]], log, log.tables[1].step - 1)) == 0


def test_losers_cannot_erase_a_loss_by_walking_out_after_a_stand_in():
    """No program is changed."""

    def play(seed):
        lan = mid_trick(seed=seed, target=12, onlookers=1)
        queue_up(lan, 4)
        go_on_without(lan, 1, successor=True)
        go_on_without(lan, 3, 4)
        return lan.play_on().finish()

    assert winner(won_by(0, play)[0].record) == 0


def test_one_device_of_two_cannot_make_itself_a_majority_unasked():
    def play(seed):
        lan = mid_trick(owners=TWO, seed=seed, target=20, onlookers=1)
        queue_up(lan, 2)  # a second key of Bo's own
        lan[1].table.seating.leaving.add(3)
        lan.wait(1).pause_when(lambda view: len(lan[0].log.tables) == 2)
        go_on_without(lan, 1, 2)
        return lan.play_on().finish()

    assert winner(won_by(0, play)[0].record) == 0


def test_a_second_entry_for_step_0_does_not_undo_a_final_score_that_all_signed():
    """Asha and Bo share a device, and Bo has lost."""
    lan = Lan(owners=(0, 0, 1, 2), target=5).start()
    keep_back(lan[0], lambda step, log: isinstance(step, Reveal) and log.flow.result_signers)
    lan.until(lambda: lan[1].log.flow.result_signers).wait(1)
    before, first = winner(lan[1].record), lan[0].journal[0]
    assert before is not None and lan[1].verify().outcome.agreed
    lan.post(0, 1, pack(first.sign(replace(first.peek(), body=pack("junk")), lan[0].table.me.key)))
    assert winner(lan.wait(1)[1].record) == before


def test_a_stand_in_who_has_left_cannot_reverse_a_final_score_that_all_signed():
    for seed in count():
        lan = mid_trick(seed=seed, target=24, onlookers=1)
        queue_up(lan, 4)
        lan[2].table.seating.leaving.add(2)
        lan.wait(1).pause_when(lambda view, lan=lan: lan[4].table.is_seated)
        lan[4].table.seating.leaving.add(2)
        keep_back(lan[1], lambda step, log: isinstance(step, Reveal) and log.flow.result_signers)
        lan.wait(1).play_on().until(lambda lan=lan: lan[0].log.flow.result_signers).wait(1)
        if winner(lan[0].record) == 0:
            break
    assert lan[0].verify().outcome.agreed and not lan[4].table.is_seated
    first = lan[4].journal[0]
    lan.post(4, 0, pack(first.sign(replace(first.peek(), body=pack("junk")), lan[4].table.me.key)))
    assert winner(lan.wait(1)[0].record) == 0


# Moving without a yes


def test_a_yes_that_has_lapsed_cannot_be_used_to_call_off_a_deal_that_was_played_on():
    lan = mid_trick(target=40)
    log, step = lan[0].log, lan[0].log.step
    lan.split([3])
    keep_back_yes(lan[1])
    vote(lan.wait(4.5), [lan[0], lan[2]], redeal=True)
    yeses = [device.table._yes for device in (lan[0], lan[2])]
    sequel = signed_by(lan.devices[:3], yeses[0].sequel)
    assert sequel.signatures[::2] == tuple(yes.signature for yes in yeses)  # Bo has heard both
    lan.heal()
    lan.wait(3).pause_when(lambda view: len(view.state.tricks) == 5)
    assert log.flow.number == 1 and not lan[0].table._yes
    for loser in losers_of(lan):
        switch_to(loser, [*log.before(step), sequel])
    lan[3].table.moving.review = lambda *_: None
    assert lan.wait(6)[0].log.table == lan.charter.id


def test_a_loser_cannot_move_the_winner_unasked_to_a_table_whose_ending_it_can_void():
    lan = mid_trick(owners=TWO, target=30)
    asha, bo = lan
    keep_back_yes(bo)
    bo.table.seating.leaving.add(3)
    sequel = lan.wait(1).play_on().until(lambda: asha.table._yes) and asha.table._yes.sequel
    keep_back(bo, lambda step, log: isinstance(step, Agree))
    lan.wait(8)  # Asha has given up waiting, and has shuffled and sent her Agree
    early = check(record_bytes(lan.charter, [*bo.items, signed(bo.table, None)])).log
    assert early.tables[0].agrees[-1][0] > sequel.step and not asha.table._yes
    switch_to(bo, [*early.before(sequel.step), signed_by(lan, sequel)]).plays = False
    assert lan.wait(5)[0].log.table == lan.charter.id


def test_nor_can_one_loser_of_four_when_another_device_has_a_blip():
    lan = mid_trick(target=30)
    asha, di = lan[0], lan[3]
    keep_back_yes(di)
    pass_seat_3(di, di.key, "Dee", "Dee")
    sequel = lan.wait(1).play_on().until(lambda: asha.table._yes) and asha.table._yes.sequel
    keep_back(di, lambda step, log: isinstance(step, Agree))
    lan.wait(8)
    early = check(record_bytes(lan.charter, [*di.items, signed(di.table, None)])).log
    assert early.tables[0].agrees[-1][0] > sequel.step and not asha.table._yes
    switch_to(di, [*early.before(sequel.step), signed_by(lan, sequel)]).plays = False
    di.table.moving.review = di.table.outbox.relay = lambda *_: None
    assert lan.wait(5)[0].log.table == lan.charter.id
    lan.cut = {frozenset((0, 1)), frozenset((0, 2))}
    lan.wait(4).heal()
    assert [device.log.table == lan.charter.id for device in lan.wait(5).devices[:3]] == [True] * 3


def test_a_yes_to_coming_back_holds_only_for_the_score_that_was_shown():
    lan = mid_trick(owners=TWO, target=60)
    lan.split([1])
    vote(lan.wait(4.5), [lan[1]], redeal=True)
    lan.heal()
    moving = lan.wait(5)[0].table.moving
    assert moving.invitation.way == "return" and sum(moving.invitation.target.slot.score) < 4
    moving.answer(moving.invitation, True)
    lan[1].table._planned = lambda *_: None  # Bo plays all four hands for as long as he likes
    lan.pause_when(lambda view: sum(lan[1].log.flow.score) > 25)
    del lan[1].table._planned
    number = lan[1].log.flow.number
    lan.wait(3).pause_when(lambda view: lan[1].log.flow.number > number)
    assert sum(lan[0].log.flow.score_signed_by_all) < 15


def test_a_finished_record_is_not_replaced_unasked_once_its_secrets_have_gone():
    def play(seed):
        lan = mid_trick(owners=TWO, seed=seed, target=12)
        go_on_without(lan, 1)
        return lan.play_on().finish()

    lan = won_by(0, play)
    asha, log = lan[0], lan[0].log
    step = log.tables[1].step - 1
    fresh = Secrets.new(asha.table.me.secrets.identity)  # as `loading.watch` opens it
    made_up(lan, [lan[1]], log, step, sequel=sequel_of([lan[1]], log, step, "merge"))
    asha.secrets, asha.journal = pack(fresh), []
    asha.start()
    lan.wait(10)
    assert (winner(asha.record), len(asha.side_games)) == (0, 0)


# Whoever is left can finish


def between_deals_bo_goes():
    lan = mid_trick(target=12)
    keep_back(lan[1], lambda step, log: isinstance(step, Commit))
    lan.play_on().until(lambda: lan[0].log.flow.number == 2)
    leave(lan, 1)
    lan[0].auto, lan[2].auto = AutoVoter(1), AutoVoter(1)
    return lan


def test_a_leavers_partner_cannot_refuse_for_ever_when_no_forfeit_is_at_stake():
    """No program need be changed: Bo goes between deals, and Di says no each time."""
    lan = between_deals_bo_goes()
    lan[3].auto = True
    lan[3].consider = lambda: lan[3].table.voting.answer(lan[3].table.voting.question, False, lan.now)
    assert ends(lan, lan[0])


def test_a_no_to_something_else_is_no_answer():
    lan = mid_trick(target=12)
    send = lan[3].table.notes.send_heartbeat
    lan[3].table.notes.send_heartbeat = lambda log, _, *rest: send(log, Stance(noes=(bytes(32),)), *rest)
    leave(lan, 1)
    lan[0].auto, lan[2].auto = AutoVoter(1), AutoVoter(1)
    assert ends(lan.play_on(), lan[0])


def pass_seat_3(giver, taker, name, own_name):
    wishes = Wishes(None, (3,), (Bid(own_name, "human", 3),), (Newcomer(3, taker, name),))
    giver.table.seating.wishes = lambda _: wishes


def test_one_loser_of_four_cannot_use_up_the_sequels_and_then_walk_out():
    """Di passes her seat to and fro between two keys of her own. Nobody else is asked."""
    lan = mid_trick(target=20, onlookers=1)
    pass_seat_3(lan[3], lan[4].key, "Ed", "Di")
    pass_seat_3(lan[4], lan[3].key, "Di", "Ed")
    for device in lan.devices[3:]:
        keep_back(device, lambda step, log: isinstance(step, Commit))
    lan.delays = lambda: [0.25]  # within the limit on notes
    lan.wait(1).play_on().until(lambda: lan[0].log.flow.number == 2).wait(20)
    assert len(lan[0].log.tables) == 1 + CHANGES_A_DEAL
    del lan.delays
    for device in leave(lan, 3, 4):
        device.auto = AutoVoter(1)
    assert ends(lan, lan[0], 60)


def test_those_who_stay_can_finish_after_one_of_them_agreed_to_watch():
    """No program is changed. Bo and Di drop the rest, seat Ed, show themselves and go home."""
    lan = mid_trick(target=20, onlookers=1)
    queue_up(lan, 4)
    lan.split([1, 3, 4])
    vote(lan.wait(4.5), [lan[1], lan[3]], successor=lan[1].table.successor)
    assert lan[4].table.is_seated
    lan.heal()
    say_yes(lan)
    leave(lan, 1, 3, 4)
    lan[0].auto, lan[2].auto = AutoVoter(1), AutoVoter(1)
    assert ends(lan.play_on(), lan[2])


def test_a_script_does_not_wait_for_ever_at_a_table_that_never_moves():
    lan = mid_trick(owners=TWO, target=20)
    log = lan[1].log
    keep_back(switch_to(lan[1], [*log.items, sequel_of([lan[1]], log)]), lambda *_: True)
    keep_back_yes(lan[1])
    lan[0].auto = AutoVoter(1)
    assert ends(lan.play_on(), lan[0])


# Limits


def test_an_onlooker_cannot_push_the_players_out_of_memory_with_keys_of_its_own_making():
    lan, luck = mid_trick(onlookers=1), Random(1)
    table, sent = lan[0].table, len(lan[0].sent)
    for _ in range(100):
        own = Secrets.new(luck.randbytes(32))
        stance = Stance(Wishes(bids=(Bid("Ed", "human", None),)))
        beat = Heartbeat(own.nonce, bytes(32), 0, bytes(32), (), False, (), (), stance)
        note = SignedNote.sign(Note(lan.charter.id, own.id.key, (1, 1), beat), own.key)
        table.receive(pack(note), lan[4].key, lan.now)
    lan[0].work()
    known = [lan[number].id in table.peers.heard(lan.now) for number in (1, 2, 3)]
    assert (known, len(lan[0].sent) - sent < 200) == ([True] * 3, True)


class KeyOutsideTheSubgroup:
    """A true key plus the point of order two. Half of its signatures pass."""

    public = sodium.crypto_core_ed25519_add(
        sodium.crypto_scalarmult_ed25519_base_noclamp((7).to_bytes(32, "little")),
        (2**255 - 20).to_bytes(32, "little"),
    )

    def sign(self, message):  # noqa: RET503
        for r in count(1):
            R = sodium.crypto_scalarmult_ed25519_base_noclamp(r.to_bytes(32, "little"))
            k = int.from_bytes(sha512(R + self.public + message).digest(), "little") % ORDER
            if k % 2 == 0:
                return R + ((r + 7 * k) % ORDER).to_bytes(32, "little")


def test_a_bidder_whose_key_is_outside_the_subgroup_stops_no_honest_program():
    lan = mid_trick(target=20, onlookers=1)
    me, key = lan[4].table.me, KeyOutsideTheSubgroup()
    me.key, me.id = key, DeviceId(key.public, me.id.nonce)
    pass_seat_3(lan[3], key.public, "Ed", "Di")
    pass_seat_3(lan[4], key.public, "Ed", "Ed")
    for liar in lan.devices[3:]:
        liar.table._collect = lambda *_: None
    lan.wait(1).play_on().until(lambda: lan[0].log.flow.number == 2).wait(3)
    assert lan.wait(10)[0].log.flow.deals[-1].number >= 2 and len(lan[0].log.devices) == 4
