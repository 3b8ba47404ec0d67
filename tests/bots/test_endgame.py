from dataclasses import replace
from random import Random

import pytest

from p2p.bots.deals import Deals
from p2p.bots.endgame import solve
from p2p.bots.games import TACTICS
from p2p.bots.inference import likely_deals
from p2p.bots.search import STRONG, Budget, search
from p2p.engine.cards import team
from tests.bots.positions import DOUBLE_SIR, HOKM, SUNDIAL, choices, dealt_hands, in_lane, name
from tests.engine.stacked import tricks_won_by

COURT_PIECE = TACTICS["court-piece"]


def best_play(deal):
    """The finished deal, with each team playing for tricks, by trying every card in the engine itself."""
    if deal.state.over:
        return deal
    best = min if team(deal.state.to_move) else max
    return best((best_play(deal.after(card)) for card in deal.view().legal), key=tricks)


def tricks(deal):
    return deal.state.tricks_won[0]


def endings(rules, seeds, left):
    deals = (deal for seed in seeds for deal in choices(rules, seed))
    return [deal for deal in deals if len(deal.state.tricks) == 13 - left]


@pytest.mark.parametrize("rules", [SUNDIAL, DOUBLE_SIR], ids=name)
def test_the_solver_agrees_with_the_engine_on_how_many_tricks_each_card_makes(rules):
    positions = [*endings(rules, range(6), left=3), *endings(rules, range(6, 7), left=4)[-1:]]
    for deal in positions:
        state, cards = deal.state, deal.view().legal
        races = [(mark - tricks(deal), state.pile if rules is DOUBLE_SIR else None) for mark in range(1, 14)]
        found = solve(state, Deals.of(dealt_hands(deal), state.trump), races, cards, effort=1)
        assert [found[card].index(1) for card in cards] == [tricks(best_play(deal.after(c))) for c in cards]
    assert len(positions) > 10


def test_each_lane_is_solved_by_its_own_cards_and_scored_as_the_engine_would():
    uncollected = tricks_won_by("01010101010", "double-sir")
    one_sided = [tricks_won_by(winners, "double-sir") for winners in ("00000000001", "11111111111")]
    seen = set()
    for deal in [*endings(HOKM, range(30), left=2), uncollected, *one_sided]:
        view = deal.view()
        deals, _ = likely_deals(COURT_PIECE, view, 8, 0, Random(1))
        for card, outcomes in COURT_PIECE.solved(view.state, deals, list(view.legal), 10**6).items():
            for lane in range(8):
                (awards,) = [awards for lanes, awards in outcomes if lanes >> lane & 1]
                assert awards == best_play(in_lane(deal, deals, lane).after(card)).state.awards
                seen.add((awards[0].name, awards[0].team))
    assert seen == {("hand", 0), ("hand", 1), ("court", 0), ("court", 1)}


def test_it_stops_at_its_effort_with_the_same_lanes_solved_for_every_card():
    view = next(d for d in endings(SUNDIAL, range(9), left=5) if max(d.state.tricks_won) == 4).view()
    deals, _ = likely_deals(COURT_PIECE, view, 512, 0, Random(1))
    little, more = (solve(view.state, deals, [(3, None)], view.legal, effort) for effort in (100, 1000))
    (few,), (many,) = ({lost | won for lost, won in found.values()} for found in (little, more))
    assert 0 < few.bit_count() < many.bit_count() < 512
    assert all(more[card][1] & few == little[card][1] for card in view.legal)


@pytest.mark.parametrize("switches", [{"ace-rule": True}, {"first-collect": 12}])
def test_a_pile_that_a_rule_may_hold_back_is_left_to_the_playbook(switches):
    view = tricks_won_by("0101010101", "double-sir", switches=switches).view()
    assert COURT_PIECE.solved(view.state, Deals.known_to(view), list(view.legal), 10**6) == {}


def test_strong_finds_the_ruff_that_wins_the_hand_and_that_its_playbook_alone_misses():
    deal = endings(SUNDIAL, [47], left=3)[2]
    solving = Budget("tuned", deals=256, effort=STRONG.effort)
    moves = [search(deal.view(), budget, Random(1)).move for budget in (solving, replace(solving, effort=0))]
    assert (deal.state.to_move, deal.state.trump, moves) == (0, "D", ["6D", "3C"])
    assert [tricks(best_play(deal.after(card))) for card in moves] == [7, 6]
