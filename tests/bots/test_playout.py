"""The bots play their imagined deals with rules of their own, for speed. The engine is the judge of those."""

from random import Random

import pytest

from p2p.bots.deals import Deals
from p2p.bots.games import TACTICS
from p2p.bots.playbook import TurnFacts
from p2p.bots.unseen import Unseen
from p2p.engine import DECK
from tests.bots.positions import (
    HIDDEN_RUNG,
    SUNDIAL,
    TABLES,
    TOURNAMENT,
    TRINIDAD,
    dealt_hands,
    in_lane,
    name,
    random_deal,
)
from tests.engine.stacked import tricks_won_by

LANES = 16


def opening_lead(rules, seed):
    return next(deal for n in range(9) for deal in random_deal(rules, seed + n) if deal.state.trick)


def scored(tactics, playout, state, lane):
    (awards,) = [awards for lanes, awards in tactics.outcomes(playout) if lanes >> lane & 1]
    return state.award(*awards).score


def cards_in_lane(playout, lane):
    played = [card for trick in playout.tricks for card in trick.cards]
    return [next(card for card in DECK if cards.lanes(card) >> lane & 1) for cards in played]


def shown_if_due(deal):
    return deal.after("show") if deal.view().legal == ("show",) else deal


def played_out(rules, seed):
    """Sampled deals played to the end in lanes, and each of them as a deal for the engine."""
    start, tactics = opening_lead(rules, seed), TACTICS[rules.game.name]
    deals = Unseen(start.view(), start.state.hand_size).sample(LANES, Random(seed))
    playout = tactics.book(start.state, "tuned").finish(tactics.playout(deals, start.state))
    for lane in range(LANES):
        yield (
            in_lane(start, deals, lane),
            cards_in_lane(playout, lane),
            scored(tactics, playout, start.state, lane),
        )


@pytest.mark.parametrize("rules", TABLES, ids=name)
def test_the_engine_accepts_every_imagined_card_and_agrees_on_the_score(rules):
    for seed in (1, 2):
        for deal, cards, score in played_out(rules, seed):
            for card in cards:
                deal = deal if deal.state.over else shown_if_due(deal).after(card)
            assert deal.state.over
            assert deal.state.score == score


@pytest.mark.parametrize("rules", [SUNDIAL, HIDDEN_RUNG, TRINIDAD, TOURNAMENT], ids=name)
def test_an_imagined_player_sees_no_other_hand(rules):
    """It plays as its playbook does when that is shown nothing but a view."""
    tactics = TACTICS[rules.game.name]
    for deal, cards, _ in list(played_out(rules, seed=3))[:3]:
        for card in cards:
            deal = shown_if_due(deal)
            seen = tactics.replay(Deals.known_to(deal.view()), deal.state)
            assert tactics.book(deal.state, "tuned").card(TurnFacts(seen)).lanes(card)
            deal = deal.after(card)


@pytest.mark.parametrize(
    ("preset", "switches", "winners", "score"),
    [
        ("sundial", {}, "0000000000000", (1, 0)),
        ("double-sir", {}, "0000000000000", (3, 0)),
        ("double-sir", {}, "0202020202011", (0, 4)),
        ("double-sir", {}, "1100111111111", (0, 2)),
        ("double-sir", {"ace-rule": True}, "0011111111111", (0, 4)),
        ("double-sir", {"scoring": "courts", "dealer-court": 3}, "1111111111111", (0, 3)),
        ("double-sir", {"scoring": "courts", "dealer-court": 3}, "0000000000000", (1, 0)),
    ],
)
def test_courts_and_the_pile_are_scored_as_the_preset_says(preset, switches, winners, score):
    deal, tactics = tricks_won_by(winners, preset, switches=switches), TACTICS["court-piece"]
    start = deal.state.rules.start(deal.state.dealer)
    playout = tactics.replay(Deals.of(dealt_hands(deal), deal.state.trump), deal.state)
    assert scored(tactics, playout, start, 0) == deal.state.score == score
