import os

import pytest

from p2p.deck import cards, seeds, shuffle
from p2p.deck.group import G, Invalid, add, mul, sub
from tests.deck.dealt import CARDS, CONTEXT, HAND, HELD, X, numbers, x

SEEDS = [os.urandom(32) for _ in range(4)]
xs = [seeds.key_share(seed) for seed in SEEDS]
KEY = add(*(mul(share, G) for share in xs))


@pytest.fixture(scope="module")
def deck():
    deck = cards.fresh_deck(KEY)
    for seed in SEEDS:
        shuffled = shuffle.shuffle(CONTEXT, KEY, deck, seeds.order(seed))
        shuffle.check_shuffle(CONTEXT, KEY, deck, shuffled)
        deck = shuffled.f
    return deck


def unlocked(pairs, devices):
    for device in devices:
        shares = cards.make_shares(CONTEXT, xs[device], pairs)
        cards.check_shares(CONTEXT, mul(xs[device], G), pairs, shares)
        pairs = [(A, sub(B, S)) for (A, B), S in zip(pairs, shares.S, strict=True)]
    return pairs


def test_four_shuffles_put_the_deck_in_the_order_that_the_seeds_give(deck):
    assert [cards.decrypt(sum(xs), pair) for pair in deck] == seeds.deck_order(SEEDS)


def test_the_owner_reads_its_hand_once_the_other_three_have_shared(deck):
    hand = unlocked(deck[:5], [1, 2, 3])
    assert [cards.decrypt(xs[0], pair) for pair in hand] == seeds.deck_order(SEEDS)[:5]


def test_three_devices_together_read_nothing_for_which_the_fourth_has_not_shared(deck):
    for pair in deck:
        with pytest.raises(Invalid, match="does not decrypt to a card"):
            cards.decrypt(sum(xs[1:]), pair)


def test_a_kick_is_opened_by_all(deck):
    [(_, point)] = unlocked(deck[24:25], range(4))
    assert cards.read_card(point) == seeds.deck_order(SEEDS)[24]


def test_a_device_that_owns_every_card_still_proves_its_key():
    shares = cards.make_shares(CONTEXT, x, [])
    cards.check_shares(CONTEXT, X, [], shares)
    with pytest.raises(Invalid):
        cards.check_shares(CONTEXT, KEY, [], shares)


def test_a_pair_opens_to_its_own_card_and_no_other():
    def opens(card):
        statement = cards.opens_to(CONTEXT, X, HAND[1], card)
        try:
            statement.check(statement.prove({"x": x}))
        except Invalid:
            return False
        return True

    assert [card for card in range(52) if opens(card)] == [CARDS[1]]


@pytest.mark.parametrize("held", CARDS)
def test_a_revoke_is_refused_though_every_equation_is_true(held):
    forbidden = [*numbers("3C 8H"), held]
    with pytest.raises(Invalid, match="holds a card that forbids the move"):
        cards.check_avoidance(CONTEXT, X, HAND, forbidden, cards.make_avoidance(CONTEXT, x, HELD, forbidden))


def test_a_void_is_shown_without_a_point_that_could_be_recognised():
    forbidden = numbers("3C 8H")
    claims = [cards.make_avoidance(CONTEXT, x, HELD, forbidden) for _ in range(2)]
    for claim in claims:
        cards.check_avoidance(CONTEXT, X, HAND, forbidden, claim)
    points = [*cards.M, *(point for claim in claims for point in (claim.R, *claim.T, *claim.U))]
    assert len(set(points)) == len(points)


def test_a_void_in_one_suit_does_not_prove_a_void_in_another():
    claim = cards.make_avoidance(CONTEXT, x, HELD, numbers("3C"))
    with pytest.raises(Invalid, match="does not hold"):
        cards.check_avoidance(CONTEXT, X, HAND, numbers("2C"), claim)
