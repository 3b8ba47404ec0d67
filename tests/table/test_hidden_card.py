"""Cheats on the face-down card and on the calls that depend on a hand, alone and three against one."""

import pytest

from p2p.deck import cards
from p2p.engine import View
from p2p.table.auto_voter import AutoVoter
from p2p.table.events import DealOver, Shown
from p2p.table.moves import MoveBody, Open, Opened, PlayCard, ProvedCall
from p2p.wire import pack
from tests.table.cheating import (
    WHY,
    avoidance,
    cheat,
    context,
    honestly,
    is_blamed,
    is_caught,
    just_before,
    revoke,
    revokes,
    signed,
)

both_ways = pytest.mark.parametrize("colluding", [False, True], ids=["alone", "with two more"])
forged_anywhere = pytest.mark.parametrize("forged", ["no proof", "nothing", "U", "T", "s"])


def before(kind, when=lambda state, hand: True):
    return just_before("hidden-rung", kind, None, when)


def legal(state, hand):
    return View(state, state.to_move, hand).legal


def calling(call, forged):
    def forge(table, step):
        return MoveBody(call, None, None, avoidance(table, step, call, step.deal.held[step.seat], forged))

    return forge


def opens(table, step, pair, card):
    return cards.opens_to(context(table), step.deal.X[table.me.device], pair, card).prove(
        {"x": table.me.x(step.deal)}
    )


@both_ways
@pytest.mark.parametrize("proof_for", ["the hidden pair", "the pair of the card that it shows"])
def test_showing_another_card_than_the_one_hidden(proof_for, colluding):
    def forge(table, step):
        other = step.deal.held[lan.seat][0]
        card = table.me.card(step.deal, other)
        return Opened(card, opens(table, step, step.deal.laid if "hidden" in proof_for else other, card))

    lan = before(Open)
    is_caught(lan, lan.seat, forge, colluding, "another card than the one that it hid")


@both_ways
@pytest.mark.parametrize(("place", "why"), [(0, "does not hold"), (12, "no such card")])
def test_playing_the_hidden_card(place, why, colluding):
    def forge(table, step):
        card = table.me.card(step.deal, step.deal.laid)
        return MoveBody(card, place, opens(table, step, step.deal.laid, card), None)

    lan = before(PlayCard, lambda state, hand: not state.plays)
    is_caught(lan, lan.seat, forge, colluding, why)


@pytest.mark.parametrize(
    ("body", "why"),
    [
        pytest.param(MoveBody("hide", None, None, None), "fields", id="no pair"),
        pytest.param(MoveBody("hide", 5, None, None), "no such card", id="a sixth pair"),
        pytest.param(MoveBody("hide", 0, bytes(64), None), "fields", id="a proof of nothing"),
        pytest.param(MoveBody("hide AS", 0, None, None), "rules forbid", id="a claim that nothing proves"),
        pytest.param(MoveBody("trump S", None, None, None), "rules forbid", id="a suit"),
        pytest.param(MoveBody("redeal", 0, None, None), "fields", id="a pair with a redeal"),
        pytest.param(MoveBody(0, 0, bytes(64), None), "rules forbid", id="a card"),
    ],
)
def test_hiding_anything_but_one_pair_of_the_five(body, why):
    lan = before(ProvedCall, lambda state, hand: "hide" in state.calls)
    is_caught(lan, lan.seat, lambda *_: body, False, why)


@both_ways
@forged_anywhere
@pytest.mark.parametrize("call", ["show", "redeal"])
def test_a_false_call(call, forged, colluding):
    lan = before(ProvedCall, lambda state, hand: call in state.calls and call not in legal(state, hand))
    is_caught(lan, lan.seat, calling(call, forged), colluding, WHY.get(forged, "the proof does not hold"))


@pytest.mark.parametrize("call", ["show", "redeal"])
def test_the_forgers_tools_make_a_true_call_that_is_accepted(call):
    lan = before(ProvedCall, lambda state, hand: call in legal(state, hand))
    forgery, honest = cheat(lan, lan.seat, calling(call, "nothing"), colluding=False)
    lan.until(lambda: all(device.log.step > forgery.peek().step for device in honest), within=5)
    assert not any(device.log.verdict for device in honest)


@both_ways
def test_discarding_without_calling_for_the_trump(colluding):
    lan = before(ProvedCall, lambda state, hand: legal(state, hand) == ("show",))
    is_caught(lan, lan.seat, revoke("nothing", revokes), colluding, "the rules forbid it")


@both_ways
@forged_anywhere
def test_refusing_to_trump_after_showing(forged, colluding):
    lan = before(PlayCard, lambda state, hand: state.must_trump and revokes(state, hand))
    is_caught(lan, lan.seat, revoke(forged, revokes), colluding, WHY.get(forged, "the proof does not hold"))


def only_the_returned_card_follows(state, hand):
    return legal(state, hand) == (state.shown,) and hand[1:] and state.trick.cards[0][1] == state.trump


@both_ways
@pytest.mark.parametrize("forged", ["no proof", "nothing"])
@pytest.mark.parametrize("just_proved_void", [True, False])
def test_a_revoke_by_holding_back_the_returned_card(just_proved_void, forged, colluding):
    """The card is public and its suit may have been ruled out, and neither may excuse it from the proof."""
    lan = before(
        PlayCard,
        lambda state, hand: (
            only_the_returned_card_follows(state, hand) and state.must_trump == just_proved_void
        ),
    )
    is_caught(lan, lan.seat, revoke(forged, revokes), colluding, WHY[forged])


def test_calling_for_the_card_before_its_owner_alone_does_not_get_it_opened():
    lan = before(
        ProvedCall, lambda state, hand: legal(state, hand) == ("show",) and state.to_move != state.hider
    )
    seat = lan.seat
    honest = [device.start() for device in lan if device.number != seat]
    caller = lan[honest[0].log.awaited.deal.state.hider]
    for audience in ([caller], [device for device in honest if device is not caller]):
        table, lan[seat].table = lan[seat].start().table, None
        table.me.move = "show"
        table.log.add(signed(table, honestly(table, table.log.awaited)))  # a fresh proof, so another entry
        table.log.add(signed(table, None))
        for device in audience:
            for entry in table.log.items[len(lan[seat].items) :]:
                device.table.receive(pack(entry), seat, lan.now)
    agreeing = caller.log.step
    lan.split([caller.number])
    lan.wait(3).heal()
    lan.until(lambda: all(device.log.ended for device in honest), within=10)
    assert all(entry.step <= agreeing for entry in caller.entries_sent())
    assert not any(device.told(Shown) for device in honest)
    is_blamed(honest, seat, "two different entries")


def test_withholding_the_card_forfeits_the_hand():
    lan = before(Open)
    rest = [device.start() for device in lan if device.number != lan.seat]
    for device in rest:
        device.auto = AutoVoter(1)
    lan.until(lambda: all(device.told(DealOver) for device in rest), within=60)
    over = rest[0].told(DealOver)[0]
    assert (over.how, over.state.awards[0].team, over.state.shown) == ("forfeit", 1 - lan.seat % 2, None)
