"""Every cheat, at every seat, alone and with three colluding against one."""

import pytest
from msgspec.structs import replace

from p2p.deck import cards, seeds
from p2p.deck.cards import M
from p2p.deck.group import IDENTITY, ORDER, G, add, mul, random_scalar, sub
from p2p.deck.shuffle import shuffle
from p2p.engine import DECK, View
from p2p.table.moves import PlainCall, PlayCard
from p2p.table.steps import Agree, Commit, Commitment, Mix, Reveal, Share, Shuffle
from p2p.wire import pack, unpack
from tests.table.cheating import (
    WHY,
    cheat,
    context,
    honestly,
    is_blamed,
    is_caught,
    just_before,
    opening,
    revoke,
    revokes,
    signed,
)

everywhere = pytest.mark.parametrize(
    ("seat", "colluding"),
    [
        pytest.param(s, c, id=f"seat {s} {'with two more' if c else 'alone'}")
        for s in range(4)
        for c in (False, True)
    ],
)

ORDER_TWO = bytes.fromhex("ec" + "ff" * 30 + "7f")
NON_CANONICAL = bytes.fromhex("f0" + "ff" * 30 + "7f")  # y = p + 3


# The key share.


def cancelling_the_others(table, step, others):
    """With X = y·G − ΣX_i the table's key would be y·G, and the cheat could read every card."""
    y = random_scalar()
    X = sub(mul(y, G), add(*others))
    return Commitment(bytes(32), X, seeds.knows_key(context(table), X).prove({"x": y}))


def proved_for(elsewhere):
    def forge(table, step):
        real = honestly(table, step)
        proof = seeds.knows_key(elsewhere(context(table)), real.X).prove({"x": table.me.x(step.deal)})
        return replace(real, proof=proof)

    return forge


def with_point(point):
    return lambda table, step: replace(honestly(table, step), X=point)


def with_an_unreduced_scalar(table, step):
    real = honestly(table, step)
    response = int.from_bytes(real.proof[32:], "little") + ORDER
    return replace(real, proof=real.proof[:32] + response.to_bytes(32, "little"))


KEY_SHARES = {
    "a proof from another table": proved_for(lambda context: bytes(32) + context[32:]),
    "a proof from another deal": proved_for(lambda context: context[:35] + b"\2" + context[36:]),
    "the identity": with_point(IDENTITY),
    "a small-order point": with_point(ORDER_TWO),
    "a non-canonical point": with_point(NON_CANONICAL),
    "an unreduced scalar": with_an_unreduced_scalar,
}


@everywhere
@pytest.mark.parametrize("trick", KEY_SHARES)
def test_a_bad_key_share(trick, seat, colluding):
    is_caught(just_before("all-fours", Commit, seat), seat, KEY_SHARES[trick], colluding, "bad key share")


@everywhere
def test_a_key_share_that_cancels_the_others(seat, colluding):
    lan = just_before("all-fours", Commit, seat)
    others = [X for device, X in lan.past[0].log.flow.deals[1].X.items() if device != seat]
    is_caught(
        lan, seat, lambda table, step: cancelling_the_others(table, step, others), colluding, "bad key share"
    )


@everywhere
def test_copying_another_devices_key_share_and_proof(seat, colluding):
    def copy(table, step):
        theirs = lan.past[0].log.slots[table.log.step].entries[(seat + 1) % 4]
        return unpack(theirs.peek().body, Commitment)

    lan = just_before("all-fours", Commit, seat)
    is_caught(lan, seat, copy, colluding, "bad key share")


# The shuffle and the mix.


def duplicated(pairs, key):
    return [pairs[1], *pairs[1:]]


def replaced(pairs, key):
    return [(G, add(M[DECK.index("AS")], key, key)), *pairs[1:]]


@everywhere
@pytest.mark.parametrize("tamper", [duplicated, replaced])
def test_tampering_with_the_deck(tamper, seat, colluding):
    def forge(table, step):
        return shuffle(
            context(table), step.deal.key, tamper(step.deal.decks[-1], step.deal.key), list(range(52))
        )

    is_caught(just_before("all-fours", Shuffle, seat), seat, forge, colluding, "tampered with the deck")


@everywhere
@pytest.mark.parametrize("tamper", [duplicated, replaced])
def test_tampering_with_its_hand(tamper, seat, colluding):
    def forge(table, step):
        hand, X = step.deal.held[seat], step.deal.X[seat]
        return [shuffle(context(table), X, tamper(hand, X), list(range(len(hand))))]

    is_caught(just_before("court-piece", Mix, seat), seat, forge, colluding, "tampered with its hand")


@everywhere
def test_a_shuffle_in_another_order_than_its_seeds_is_caught_at_the_reveal(seat, colluding):
    def forge(table, step):
        return shuffle(context(table), step.deal.key, step.deal.decks[-1], list(range(52)))

    lan = just_before("all-fours", Shuffle, seat)
    _, honest = cheat(lan, seat, forge, colluding)
    lan.until(lambda: all(device.log.ended for device in honest))
    is_blamed(honest, seat, "another order than its seed's")


@everywhere
def test_revealing_another_seed(seat, colluding):
    lan = just_before("several-deals", Reveal, seat, lambda state, _: state.winner is None)
    is_caught(lan, seat, lambda *_: bytes(32), colluding, "another seed")


@pytest.mark.parametrize("seat", [0, 1])
def test_another_seed_after_the_result_is_signed_is_named_and_changes_no_winner(seat):
    lan = just_before("all-fours", Reveal, seat, lambda state, _: state.winner is not None)
    _, honest = cheat(lan, seat, lambda *_: bytes(32), False)
    lan.until(lambda: all(device.log.ended for device in honest), within=10)
    signed = lan.past[0].verify().winner
    assert {(device.log.verdict.seats, device.log.verdict.winner) for device in honest} == {((seat,), signed)}


# Shares.


@everywhere
def test_a_wrong_share(seat, colluding):
    def forge(table, step):
        S = honestly(table, step).S
        S = (add(S[0], sub(M[0], M[1])), *S[1:])
        statement = cards.are_shares(context(table), step.deal.X[seat], step._pairs(seat), S)
        return cards.Shares(S, statement.prove({"x": table.me.x(step.deal)}))

    is_caught(just_before("all-fours", Share, seat), seat, forge, colluding, "wrong share")


@everywhere
def test_asking_for_the_last_eight_cards_before_calling_trump(seat, colluding):
    lan = just_before("court-piece", PlainCall, seat)
    is_caught(
        lan, seat, lambda table, step: honestly(table, Agree((), None)), colluding, "a call that the rules"
    )


def two_faced(lan, seat, one, other):
    """Show one entry to the next seat and another to the two beyond it, and ask each side to agree."""
    honest = [lan[(seat + n) % 4].start() for n in (1, 2, 3)]
    first_step = honest[0].log.step
    lan.split([honest[0].number])
    for forge, audience in ((one, honest[:1]), (other, honest[1:])):
        table, lan[seat].table = lan[seat].start().table, None
        table.log.add(signed(table, forge(table, table.log.awaited)))
        if isinstance(table.log.awaited, Agree):
            table.log.add(signed(table, None))
        for device in audience:
            for entry in table.log.items[len(lan[seat].items) :]:
                device.table.receive(pack(entry), lan[seat].key, lan.now)
    lan.wait(3)
    lan.heal()
    lan.until(lambda: all(device.log.ended for device in honest), within=10)
    next_shares = next(
        step for kind, step, *_ in lan.past[seat].moments if kind is Share and step > first_step
    )
    assert all(entry.step < next_shares for device in honest for entry in device.entries_sent())
    is_blamed(honest, seat, "two different entries")


@pytest.mark.parametrize("seat", range(4))
def test_showing_different_decks_gets_no_share(seat):
    two_faced(just_before("all-fours", Shuffle, seat), seat, honestly, honestly)


@pytest.mark.parametrize("seat", range(4))
def test_showing_different_calls_gets_no_share(seat):
    two_faced(just_before("court-piece", PlainCall, seat), seat, lambda *_: "trump H", lambda *_: "trump S")


# Playing.


def leading(state, hand):
    return not state.trick.cards


@everywhere
def test_playing_a_card_that_it_was_not_dealt(seat, colluding):
    def forge(table, step):
        held = {*table.me.hand(step.deal, seat), *step.deal.state.seen}
        return opening(table, step, next(number for number, card in enumerate(DECK) if card not in held))

    is_caught(just_before("court-piece", PlayCard, seat, leading), seat, forge, colluding, "does not hold")


@everywhere
def test_playing_a_card_twice(seat, colluding):
    def forge(table, step):
        return opening(
            table, step, next(DECK.index(card) for by, card in step.deal.state.plays if by == seat)
        )

    lan = just_before("court-piece", PlayCard, seat, lambda state, hand: state.tricks)
    is_caught(lan, seat, forge, colluding, "the rules forbid it")


@everywhere
def test_playing_out_of_turn(seat, colluding):
    def forge(table, step):
        early = PlayCard((seat,), step.deal, seat)
        table.me.move = table.me.hand(step.deal, seat)[0]
        return honestly(table, early)

    lan = just_before("court-piece", PlayCard, (seat + 3) % 4, leading)
    lan[(seat + 3) % 4].plays = False
    is_caught(lan, seat, forge, colluding, "out of turn")


def undertrumps(state, hand):
    return [card for card in revokes(state, hand) if card[1] == state.trump]


@everywhere
@pytest.mark.parametrize("forged", ["no proof", "nothing", "U", "T", "s"])
@pytest.mark.parametrize("game", ["court-piece", "all-fours"])
def test_a_revoke(game, forged, seat, colluding):
    lan = just_before(game, PlayCard, seat, revokes)
    is_caught(lan, seat, revoke(forged, revokes), colluding, WHY.get(forged, "the proof does not hold"))


def test_an_undertrump_where_the_table_forbids_it():
    lan = just_before("no-undertrump", PlayCard, 0, undertrumps)
    is_caught(lan, 0, revoke("nothing", undertrumps), False, WHY["nothing"])


def test_the_forgers_tools_make_a_legal_discard_that_is_accepted():
    def discards(state, hand):
        return [card for card in View(state, 0, hand).legal if state.requires(card) - state.seen and hand[1:]]

    lan = just_before("court-piece", PlayCard, 0, discards)
    forgery, honest = cheat(lan, 0, revoke("nothing", discards), colluding=False)
    lan.until(lambda: all(device.log.step > forgery.peek().step for device in honest), within=5)
    assert not any(device.log.verdict for device in honest)
