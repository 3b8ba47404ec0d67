"""What a partner expects of any bot. Seat 3 deals; seat 0 calls, or stands or begs."""

import pytest

from p2p.bots import make_bot
from p2p.engine.cards import rank, suit, team
from tests.bots.positions import SUNDIAL, choices
from tests.engine.stacked import all_fours, court_piece, play

THINKERS = ["easy", "normal", "strong"]
NO_SPADES = "2D 9D 2H 3H 4H 5H 6H 7H 2C 3C 4C 5C 6C"


def choice(level, deal):
    return make_bot(level, seed=1).choose(deal.view())


@pytest.mark.parametrize("level", THINKERS)
def test_it_calls_its_long_strong_suit(level):
    deal = choices(SUNDIAL, seed=1)[0]
    view = type(deal.view())(deal.state, deal.view().seat, ("AH", "KH", "9H", "4H", "7C"))
    assert make_bot(level, seed=1).choose(view) == "trump H"


@pytest.mark.parametrize("level", THINKERS)
def test_it_does_not_trump_its_partners_winner(level):
    deal = court_piece(["AS", "3S", NO_SPADES, "4S"], "D")
    assert suit(choice(level, play(deal, "4S AS 3S"))) != "D"


@pytest.mark.parametrize("level", THINKERS)
def test_it_trumps_an_opponents_winner_cheaply(level):
    deal = court_piece(["3S", "AS", NO_SPADES, "4S"], "D")
    assert choice(level, play(deal, "4S 3S AS")) == "2D"


def test_easy_never_takes_a_trick_from_its_partner_in_last_place_without_need():
    met = 0
    for deal in (deal for seed in range(12) for deal in choices(SUNDIAL, seed)):
        view, trick = deal.view(), deal.state.trick
        if trick and len(trick.cards) == 3 and team(trick.best(deal.state.trump)[0]) == team(view.seat):
            ducks = [card for card in view.legal if deal.after(card).state.tricks[-1].winner != view.seat]
            met += 0 < len(ducks) < len(view.legal)
            assert not ducks or choice("easy", deal) in ducks
    assert met > 10


@pytest.mark.parametrize("level", THINKERS)
def test_it_hangs_the_jack(level):
    deal = all_fours("5D", ["3D", "4D", "JD", "QD 2D 7C 8C 9C 7H"])
    assert choice(level, play(deal, "stand 3D 4D JD")) == "QD"


@pytest.mark.parametrize("level", THINKERS)
def test_it_keeps_its_jack_from_under_the_ace(level):
    deal = all_fours("5D", ["AD", "JD 7D 7C 8C 9C 7H", "", ""])
    assert choice(level, play(deal, "stand AD")) == "7D"


@pytest.mark.parametrize("level", THINKERS)
def test_it_brings_a_bare_jack_home_when_it_plays_last(level):
    deal = all_fours("5D", ["3S", "4S", "5S", "JD 2S 7C 8C 9C 7H"])
    assert choice(level, play(deal, "stand 3S 4S 5S")) == "JD"


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("trick", "card"), [("3S AS 5S", "TS"), ("AS 3S 5S", "2S")])
def test_a_ten_goes_to_the_partner_and_not_to_the_opponents(level, trick, card):
    deal = all_fours("5D", [*trick.split(), "TS 2S 7C 8C 9C 7H"])
    assert choice(level, play(deal, f"stand {trick}")) == card


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("hand", "word"), [("AD JD 2D 7C 8C 9H", "stand"), ("3S 4S 7C 8C 9H 4H", "beg")])
def test_it_stands_on_good_trumps_and_begs_with_none(level, hand, word):
    assert choice(level, all_fours("5D", [hand, "", "", ""])) == word


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("score", "word"), [((0, 0), "take-one"), ((13, 0), "run")])
def test_a_dealer_with_fine_trumps_gives_one_unless_it_is_the_last(level, score, word):
    deal = all_fours("5D", ["", "", "", "AD KD JD TD 2D AC"], score=score)
    assert choice(level, deal.after("beg")) == word


def test_easy_wins_in_last_place_with_the_cheapest_card():
    deal = court_piece(["3S", "9S", "AS QS TS 2S", "4S"], "D")
    assert rank(choice("easy", play(deal, "4S 3S 9S"))) == rank("TS")
