from dataclasses import replace
from random import Random

import pytest

from p2p.bots.deals import Deals
from p2p.bots.endgame import solve
from p2p.bots.games import TACTICS
from p2p.bots.inference import likely_deals
from p2p.bots.search import STRONG, Budget, search
from p2p.engine.cards import team
from tests.bots.positions import DOUBLE_SIR, HOKM, SUNDIAL, choices, dealt_hands, in_lane

COURT_PIECE = TACTICS["court-piece"]


def best_play(deal):
    """The tricks that team 0 ends with, by trying every card in the engine itself."""
    if deal.state.over:
        return deal.state.tricks_won[0]
    best = min if team(deal.state.to_move) else max
    return best(best_play(deal.after(card)) for card in deal.view().legal)


def endings(rules, seeds, tricks):
    deals = (deal for seed in seeds for deal in choices(rules, seed))
    return [deal for deal in deals if len(deal.state.tricks) == 13 - tricks]


@pytest.mark.parametrize(("tricks", "seeds"), [(3, range(8)), (4, range(1))])
def test_the_solver_agrees_with_the_engine_on_how_many_tricks_each_card_makes(tricks, seeds):
    positions = endings(SUNDIAL, seeds, tricks)
    for deal in positions:
        state, cards = deal.state, deal.view().legal
        deals = Deals.of(dealt_hands(deal), state.trump)
        found = [solve(state, deals, need, cards, effort=1) for need in range(1, tricks + 1)]
        for card in cards:
            more = sum(each[card][0] for each in found)
            assert state.tricks_won[0] + more == best_play(deal.after(card)), (deal, card)
    assert len(positions) >= 2 * len(seeds)


def test_each_lane_is_solved_by_its_own_cards_and_scored_for_the_team_that_gets_seven():
    winners = set()
    for deal in endings(HOKM, range(40), tricks=2):
        view = deal.view()
        deals, _ = likely_deals(COURT_PIECE, view, 8, 0, Random(1))
        for card, outcomes in COURT_PIECE.solved(view.state, deals, list(view.legal), 10**6).items():
            for lane in range(8):
                ((award,),) = [awards for lanes, awards in outcomes if lanes >> lane & 1]
                assert award.team == (best_play(in_lane(deal, deals, lane).after(card)) < 7)
                assert award.points == 1
                winners.add(award.team)
    assert winners == {0, 1}


def test_it_stops_at_its_effort_with_the_same_lanes_solved_for_every_card():
    view = next(d for d in endings(SUNDIAL, range(9), tricks=5) if max(d.state.tricks_won) == 4).view()
    deals, _ = likely_deals(COURT_PIECE, view, 512, 0, Random(1))
    little, more = (solve(view.state, deals, 3, view.legal, effort) for effort in (100, 1000))
    (few,), (many,) = ({won | lost for won, lost in found.values()} for found in (little, more))
    assert 0 < few.bit_count() < many.bit_count() < 512
    assert all(more[card][0] & few == little[card][0] for card in view.legal)


def test_a_pile_is_left_to_the_playbook():
    view = endings(DOUBLE_SIR, range(1), tricks=3)[0].view()
    assert COURT_PIECE.solved(view.state, Deals.known_to(view), list(view.legal), 10**6) == {}


def test_strong_finds_the_ruff_that_wins_the_hand_and_that_its_playbook_alone_misses():
    deal = endings(SUNDIAL, [47], tricks=3)[2]
    solving = Budget("tuned", deals=256, effort=STRONG.effort)
    moves = [search(deal.view(), budget, Random(1)).move for budget in (solving, replace(solving, effort=0))]
    assert (deal.state.to_move, deal.state.trump, moves) == (0, "D", ["6D", "3C"])
    assert [best_play(deal.after(card)) for card in moves] == [7, 6]
