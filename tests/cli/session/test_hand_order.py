"""Once the first card is led, the cards of a hand stay where they are."""

from random import Random

import pytest

from cli.session.known_deal import KnownDeal
from cli.session.scene import Scene
from p2p.engine import DECK, choose_rules
from p2p.engine.cards import SEATS


@pytest.mark.parametrize("preset", ["sundial", "hidden-rung", "trinidad"])
def test_no_suit_moves_when_another_runs_out_or_the_trump_is_shown(preset):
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
                assert now == then and len(scene.hand(seat)) >= len(before.hand(seat)) - 1
