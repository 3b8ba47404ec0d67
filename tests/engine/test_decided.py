from random import Random

import pytest

from p2p.engine import DECK, OpenDeal, choose_rules
from tests.engine.stacked import tricks_won_by


def outcome(deal, luck):
    while not deal.state.over:
        deal = deal.after(luck.choice(deal.view(deal.state.to_move).legal))
    return deal.state.awards, deal.state.run, deal.state.next


@pytest.mark.parametrize("preset", ["sundial", "double-sir", "hidden-rung", "trinidad", "tournament"])
def test_a_decided_deal_ends_the_same_however_it_is_played(preset):
    luck, decided = Random(1), 0
    for _ in range(60):
        deal = OpenDeal.start(choose_rules(preset).start(3), luck.sample(DECK, 52))
        while not (deal.state.over or deal.state.decided):
            deal = deal.after(luck.choice(deal.view(deal.state.to_move).legal))
        if not deal.state.over:
            decided += 1
            assert len({outcome(deal, luck) for _ in range(6)}) == 1
    assert decided


@pytest.mark.parametrize(
    ("preset", "winners", "decided"),
    [
        ("sundial", "000000", False),
        ("sundial", "0000000", True),
        ("double-sir", "00000000", False),  # a court is still to be played for
        ("double-sir", "1100000000", True),
        ("double-sir", "1102020202", False),  # the pile has not been collected
    ],
)
def test_seven_tricks_decide_a_hand_unless_a_court_is_open(preset, winners, decided):
    assert tricks_won_by(winners, preset).state.decided == decided
