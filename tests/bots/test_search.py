from random import Random

import pytest

from p2p.bots.games import TACTICS
from p2p.bots.inference import likely_deals
from p2p.bots.search import NORMAL, search
from tests.bots.positions import hands_in_lane
from tests.engine.stacked import all_fours, court_piece, play

SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def worths(view):
    return {move: prospect.worth for move, prospect in search(view, NORMAL, Random(1)).prospects.items()}


def best_value(deal):
    return max(worths(deal.view()).values())


def test_a_certain_court_is_worth_what_the_preset_pays_for_it():
    far_off = {"leader": "caller", "target": 99}
    deals = [
        court_piece([SPADES, "", "", ""], "S", p, switches=far_off) for p in ("sundial", "hokm", "classic")
    ]
    sundial, hokm, classic = map(best_value, deals)
    assert (hokm - sundial, classic - sundial) == pytest.approx((1, 2), abs=0.05)


def test_game_counts_double_in_a_tournament():
    def value(preset):
        deal = all_fours("5D", ["AD KD QD JD TD 2D", "", "", ""], preset, switches={"target": 99})
        return best_value(deal.after("stand"))

    assert value("tournament") - value("trinidad") == pytest.approx(1, abs=0.05)


def test_low_is_worth_standing_on_until_high_alone_will_decide_the_match():
    def lead_of_standing(score):
        view = all_fours("5D", ["2D 3D AS AC 7H 8H", "", "", ""], score=score).view()
        values = worths(view)
        return values["stand"] - values["beg"]

    assert lead_of_standing((0, 0)) > 0 > lead_of_standing((13, 13))


def share_holding(deal, seat, card, pool):
    view = deal.view()
    deals, _ = likely_deals(TACTICS[view.state.rules.game.name], view, 128, pool, Random(1))
    return sum(card in hands_in_lane(deals, lane)[seat] for lane in range(128)) / 128


def test_a_player_who_lets_a_trick_go_is_taken_not_to_hold_the_ace():
    deal = play(court_piece(["QS", "3S", "5S 6S", "4S"], "D"), "4S QS 3S")
    assert share_holding(deal, 1, "AS", pool=4096) < 0.15 < share_holding(deal, 1, "AS", pool=0)


def test_an_eldest_who_begs_is_taken_not_to_hold_high():
    deal = play(all_fours("5D", ["3S", "4S 5S 6S 7S 8S 9S", "", ""]), "beg take-one")
    deal = deal.after("3S")
    assert share_holding(deal, 0, "AD", pool=4096) < share_holding(deal, 3, "AD", pool=4096) / 3
