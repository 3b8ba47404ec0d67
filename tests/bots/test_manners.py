"""Cards that a partner would hold against a bot. Seat 3 deals, and under sundial leads."""

import pytest

from p2p.bots import make_bot
from p2p.bots.manners import lapse
from p2p.bots.sight import Sight
from p2p.engine import View
from p2p.engine.cards import suit
from tests.bots.positions import HOKM, SUNDIAL, choices
from tests.engine.stacked import all_fours, court_piece, play

NO_SPADES = "2D 9D 2H 3H 4H 5H 6H 7H 2C 3C 4C 5C 6C"


def choices_of(level, view):
    return {make_bot(level, seed).choose(view) for seed in range(6 if level == "normal" else 1)}


@pytest.mark.parametrize(
    ("hands", "moves", "lapses"),
    [
        (["AS", "3S", NO_SPADES, "4S"], "4S AS 3S", {"2D": "trumping a partner", "2H": None}),
        (
            ["3S", "TD JD QD KD AD 8H 9H TH JH QH KH AH AC", NO_SPADES, "4S"],
            "4S 3S AD",
            {"2D": "needless trump"},
        ),
        (["3S", "AS", NO_SPADES, "4S"], "4S 3S AS", {"2D": None, "9D": "needlessly high"}),
        (
            ["QS", "3S", "AS 2S 9S", "4S"],
            "4S QS 3S",
            {"AS": "overtaking", "9S": "needlessly high", "2S": None},
        ),
    ],
)
def test_each_lapse_has_its_name(hands, moves, lapses):
    sight = Sight(play(court_piece(hands, "D"), moves).view())
    assert {card: lapse(sight, card) for card in lapses} == lapses


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_it_does_not_trump_its_partners_jack(level):
    hands = ["9H", "JH", "3D AD JD TD 9D 8D AC TC 9C 8C AS KS QS", "KC QC JC 7C 2C KD QD TS 6S 2S 4C 3C 2D"]
    view = play(court_piece(hands, "S", "hokm"), "9H JH 3D").view()
    assert "S" not in map(suit, choices_of(level, view))


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_it_does_not_throw_its_only_trump_under_its_partners(level):
    state = court_piece(["", "", "", ""], "D", "hokm").state.after("7H").after("JD").after("9C")
    view = View(state, 3, ("8D", *(rank + "S" for rank in "Q87432"), *(rank + "C" for rank in "KT6542")))
    assert "8D" not in choices_of(level, view)


@pytest.mark.parametrize("level", ["easy", "normal", "strong"])
def test_it_does_not_give_them_a_ten_that_it_could_trump(level):
    state = all_fours("2C").after("stand").state.after("7D").after("3D").after("5C")
    assert "TD" not in choices_of(level, View(state, 3, ("AC", "KC", "TD", "6H", "KS", "TS")))


def test_last_to_play_it_all_but_never_trumps_its_partners_trick():
    met = trumped = 0
    for deal in (deal for rules in (SUNDIAL, HOKM) for seed in range(70) for deal in choices(rules, seed)):
        view, trick, trump = deal.view(), deal.state.trick, deal.state.trump
        if trick and len(trick.cards) == 3 and trick.best(trump)[1] == trick.cards[1]:
            has_both = {suit(card) == trump for card in view.legal} == {True, False}
            met += has_both
            trumped += has_both and suit(make_bot("normal", met).choose(view)) == trump
    assert met >= 60
    assert trumped <= 1
