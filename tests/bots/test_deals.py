from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from p2p.bots.unseen import Unseen, ruled_out
from p2p.engine import View
from p2p.engine.cards import cards_of
from tests.bots.positions import PRESETS, SUNDIAL, hands_in_lane, in_lane, name, random_deal
from tests.engine.stacked import all_fours, court_piece, play


def could_have_been_played(hands, hidden, deals):
    """The engine accepts every card played so far from these hands."""
    hands = [set(hand) for hand in hands]
    for before, after in pairwise(deals):
        if before.state.trick:
            seat, move = before.state.to_move, after.state.moves[-1]
            in_hand = hands[seat] - {hidden} if before.hidden else hands[seat]
            if move not in View(before.state, seat, tuple(in_hand)).legal:
                return False
            hands[seat].discard(move)
    return True


@pytest.mark.parametrize("rules", PRESETS, ids=name)
def test_every_sampled_deal_fits_all_that_the_seat_has_seen(rules):
    deals = random_deal(rules, seed=5)
    for length in (3, len(deals) // 2, len(deals) - 6):
        view = deals[length].view()
        sampled = Unseen(view, view.state.hand_size).sample(16, Random(1))
        for lane in range(16):
            hands = hands_in_lane(sampled, lane)
            assert [len(hand) for hand in hands] == [view.state.hand_size] * 4
            assert len(set().union(*hands, view.state.kicks)) == view.state.hand_size * 4 + len(
                view.state.kicks
            )
            assert hands[view.seat] >= set(view.hand)
            hidden = view.state.shown or in_lane(deals[length], sampled, lane).hidden
            assert could_have_been_played(hands, hidden, deals[: length + 1])


def test_with_nothing_known_a_card_is_as_likely_in_one_hand_as_another():
    view = court_piece(["", "", "", ""], "S").view()
    unseen = Unseen(view, 13)
    sampled = unseen.sample(4096, Random(2))
    for seat in {0, 1, 2} - {view.seat}:
        shares = [lanes.bit_count() / 4096 for run in sampled.hands[seat] for lanes in run if lanes]
        assert len(shares) == 39
        assert all(share == pytest.approx(1 / 3, abs=0.04) for share in shares)


def test_late_in_a_deal_every_layout_that_fits_comes_up_about_as_often():
    for seed in range(6):
        view = random_deal(SUNDIAL, seed)[-9].view()
        sampled = Unseen(view, 13).sample(1024, Random(3))
        layouts = Counter(tuple(map(frozenset, hands_in_lane(sampled, lane))) for lane in range(0, 1024, 2))
        expected = 512 / len(layouts)
        assert all(abs(times - expected) < 4.5 * expected**0.5 for times in layouts.values())


def test_trumping_shows_a_void_in_court_piece_but_not_in_all_fours():
    diamonds = " ".join(sorted(cards_of("D")))
    assert ruled_out(play(court_piece([diamonds, "", "", "AS"], "D"), "AS 2D").state)[0] == cards_of("S")
    deal = all_fours("5D", ["AS", "2D 3S", "", ""])
    assert ruled_out(play(deal, "stand AS 2D").state)[1] == set()
