"""Once the first card is led, the cards of a hand move only to keep red and black apart."""

from itertools import groupby, pairwise
from random import Random

import pytest

from cli.session.known_deal import KnownDeal
from cli.session.scene import Scene
from cli.words.cards import part_colours
from p2p.engine import DECK, choose_rules
from p2p.engine.cards import SEATS


def colours(hand):
    return [suit in "HD" for suit, _ in groupby(card[1] for card in hand)]


def could_alternate_better(hand):
    reds = colours(hand)
    unavoidable = max(0, abs(reds.count(True) - reds.count(False)) - 1)
    return sum(left == right for left, right in pairwise(reds)) > unavoidable


@pytest.mark.parametrize(
    ("hand", "suits"),
    [
        ("AD KC 2H", "DCH"),
        ("AH KD", "HD"),
        ("AS KS QS 2H 3D", "HSD"),
        ("AH KH 2D 3S", "HSD"),
        ("2C AH KH 3D", "HCD"),
        ("", ""),
    ],
)
def test_two_suits_of_one_colour_are_parted_by_the_smallest_move(hand, suits):
    assert part_colours(hand.split()) == tuple(suits)


@pytest.mark.parametrize("preset", ["sundial", "hidden-rung", "trinidad"])
def test_colours_take_turns_all_through_a_deal_and_no_suit_moves_for_any_other_reason(preset):
    rng, rules = Random(preset), choose_rules(preset)
    for _ in range(5):
        deal, scene = KnownDeal(1, rules.start(0), rng.sample(DECK, 52)), Scene(rules, tuple(SEATS))
        events = deal.start()
        while not deal.state.over:
            events += deal.move(rng.choice(deal.view(deal.state.to_move).legal))
        for event in events:
            before, scene = scene, scene.after(event)
            for seat in SEATS if scene.state.plays else ():
                kept = set(before.hand(seat)) & set(scene.hand(seat))
                then, now = ([card for card in at.hand(seat) if card in kept] for at in (before, scene))
                assert len(scene.hand(seat)) >= len(before.hand(seat)) - 1
                assert not could_alternate_better(scene.hand(seat))
                assert len(colours(scene.hand(seat))) == len({card[1] for card in scene.hand(seat)})
                card_came_back = len(scene.hand(seat)) > len(now)
                assert now == then or could_alternate_better(then) or card_came_back
