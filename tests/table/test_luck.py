"""What chance gives, checked against many open deals."""

from random import Random
from types import SimpleNamespace

import pytest

from p2p.engine import DECK, OpenDeal, choose_rules
from p2p.engine.cards import suit
from p2p.table.luck import luck


def dealt(rules, dealer, shuffler):
    """A deal as far as its first lead. A caller names the longest suit, and an eldest hand stands."""
    start, deck = rules.start(dealer), shuffler.sample(DECK, len(DECK))
    deal = OpenDeal.start(start, deck)
    suits = [suit(card) for card in deal.view().hand]
    deal = deal.after("stand" if deal.state.kicks else f"trump {max(suits, key=suits.count)}")
    return SimpleNamespace(start=start, deck=deck, state=deal.state, hands=list(map(set, deal.hands)))


@pytest.mark.parametrize(("game", "figures"), [("court-piece", 2), ("all-fours", 3)])
def test_over_many_deals_each_side_has_what_chance_gives_even_if_one_always_calls(game, figures):
    shuffler = Random(0)
    shares = luck([dealt(choose_rules(game), 3, shuffler) for _ in range(600)])
    assert len(shares) == figures and all(share.deviations < 3 for pair in shares.values() for share in pair)
    if game == "court-piece":
        callers, dealers = sorted((share.had for share in shares["trumps"]), reverse=True)
        assert callers + dealers == 13 * 600 and callers > 1.15 * dealers


def test_a_stacked_run_of_deals_stands_out():
    shuffler = Random(1)
    deals = [dealt(choose_rules("court-piece"), 0, shuffler) for _ in range(200)]
    lucky = [deal for deal in deals if {"AS", "AH", "AD"} <= deal.hands[0] | deal.hands[2]]
    assert luck(lucky)["aces"][0].deviations > 5
