"""From the first card dealt to the last one played, no card of a hand passes another."""

from random import Random

import pytest

from cli.session.known_deal import KnownDeal
from cli.session.scene import Scene
from cli.words.cards import sort_hand
from p2p.engine import DECK, choose_rules
from p2p.engine.cards import SEATS


def test_black_and_red_take_turns_and_each_suit_runs_from_high_to_low():
    assert " ".join(sort_hand(["2D", "AD", "3C", "TH", "JH", "4S"])) == "4S JH TH 3C AD 2D"


@pytest.mark.parametrize("preset", ["sundial", "hidden-rung", "trinidad"])
def test_no_suit_changes_place_during_a_deal(preset):
    rng, rules = Random(preset), choose_rules(preset)
    for _ in range(5):
        deal, scene = KnownDeal(1, rules.start(0), rng.sample(DECK, 52)), Scene(rules, tuple(SEATS))
        events = deal.start()
        while not deal.state.over:
            events += deal.move(rng.choice(deal.view(deal.state.to_move).legal))
        for event in events:
            before, scene = scene, scene.after(event)
            for seat in SEATS:
                kept = set(before.hand(seat)) & set(scene.hand(seat))
                then, now = ([card for card in at.hand(seat) if card in kept] for at in (before, scene))
                assert now == then
