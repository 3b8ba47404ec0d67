"""Each house rule changes what the bots do, or what they think a hand is worth."""

from random import Random

import pytest

from p2p.bots import make_bot, match_chance
from p2p.bots.games import TACTICS
from p2p.bots.inference import likely_deals
from p2p.bots.search import NORMAL, search
from p2p.engine.cards import SUITS
from tests.bots.positions import KOT
from tests.engine.stacked import all_fours, play, tricks_won_by, uncalled

THINKERS = ["easy", "normal", "strong"]


def choice(level, deal):
    return make_bot(level, seed=1).choose(deal.view())


def worths(deal):
    return {move: found.worth for move, found in search(deal.view(), NORMAL, Random(1)).prospects.items()}


@pytest.mark.parametrize("level", THINKERS)
def test_it_hides_a_card_of_its_long_suit(level):
    assert choice(level, uncalled(["AH KH 9H 3H 7C", "", "", ""], "hidden-rung")).endswith("H")


def test_any_suit_may_be_the_hidden_trump_but_seldom_one_that_the_bot_is_long_in():
    hands = ["AH KH 9H 3H 2S", "3S 4S 5S 6S 7S 8S 9S TS 2C 3C 2D 3D 2H", "", ""]
    view = uncalled(hands, "hidden-rung").after("hide 3H").view(1)
    deals, _ = likely_deals(TACTICS["court-piece"], view, 512, 2048, Random(1))
    shares = {suit: lanes.bit_count() / 512 for suit, lanes in zip(SUITS, deals.trumps, strict=True)}
    assert sum(shares.values()) == 1
    assert 0 < shares["S"] < min(shares[suit] for suit in "CDH") / 2


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("five", "call"), [("2H 5H 3C 7D 4S", "redeal"), ("TH 9H 8H 6H 4H", "trump H")])
def test_it_throws_in_low_cards_unless_they_are_of_one_suit(level, five, call):
    assert choice(level, uncalled([five, "", "", ""], "classic", switches={"redeal": True})) == call


@pytest.mark.parametrize("level", THINKERS)
def test_it_stops_the_leader_from_collecting_the_pile(level):
    assert choice(level, play(tricks_won_by("0101010101", "double-sir"), "2H 2D 2C")) == "2S"


@pytest.mark.parametrize(("first", "collects"), [(2, True), (3, False)])
def test_an_imagined_player_knows_when_it_is_too_soon_to_collect(first, collects):
    view = tricks_won_by("0", "double-sir", switches={"first-collect": first}).view()
    tactics = TACTICS["court-piece"]
    deals, _ = likely_deals(tactics, view, 8, 0, Random(1))
    assert bool(tactics.replay(deals, view.state).facts()["leader-collects"]) == collects


def test_a_hand_matters_more_as_a_run_nears_seven():
    chances = [match_chance(KOT, (0, 0), run) for run in ((0, 6), (0, 1), (0, 0), (1, 0), (6, 0))]
    assert chances == sorted(set(chances))
    assert chances[4] - chances[3] > 10 * (chances[3] - chances[2])


def test_hanging_the_jack_is_worth_what_the_table_says():
    def gain(points):
        switches = {"hang-jack": points, "target": 99}
        deal = all_fours("5D", ["3D", "4D", "JD", "QD 2D 7C 8C 9C 7H"], switches=switches)
        found = worths(play(deal, "stand 3D 4D JD"))
        return found["QD"] - found["2D"]

    assert gain(5) - gain(1) == pytest.approx(4, abs=0.3)
