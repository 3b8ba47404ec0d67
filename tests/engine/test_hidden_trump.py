"""The numbered rules of the hidden trump in docs/rules.md, in order."""

import json

import pytest

from p2p.engine import IllegalMove, Over, Unreadable, parse_move
from tests.engine.stacked import DEALER, play, tricks_won_by, uncalled

# Seat 0 calls, and has one heart. Seat 1 has no club, and seat 2 neither a heart nor a diamond.
HANDS = [
    "7H AC KC AD KD QC JC AS KS QS JS 2D 3D",
    "2H 3H 4H 5H 4D 5D 6D 7D 8D 2S 3S 4S 5S",
    "2C 3C 4C 5C 6C 7C 8C 9C 6S 7S 8S 9S TS",
    "AH KH QH JH TH 9H 8H 6H TC 9D TD JD QD",
]


def hidden(card="7H", **switches):
    return uncalled(HANDS, "hidden-rung", switches=switches).after(f"hide {card}")


def test_1_the_caller_lays_down_one_of_the_five_cards_in_place_of_naming_a_suit():
    deal = uncalled(HANDS, "hidden-rung")
    assert deal.view().legal == ("hide 7H", "hide AC", "hide KC", "hide AD", "hide KD")
    for move, why in [("trump H", "say hide"), ("hide", "which card"), ("hide QC", "do not hold")]:
        with pytest.raises(IllegalMove, match=why):
            deal.after(move)


def test_1_the_others_see_only_that_a_card_was_hidden():
    deal = hidden()
    assert (deal.state.trump, deal.state.moves, deal.moves) == (None, ("hide",), ("hide 7H",))
    assert deal.state == hidden("AC").state
    assert deal.view(0).to_json()["hidden"] == "7H"
    for seat in (1, 2, 3):
        assert "7H" not in json.dumps(deal.view(seat).to_json()) + repr(deal.view(seat))
        assert "hidden" not in deal.view(seat).to_json()


def test_2_the_card_cannot_be_played():
    assert len(hidden().hands[0]) == 12
    with pytest.raises(IllegalMove, match="face down"):
        hidden().after("7H")


def test_2_and_3_it_does_not_count_for_following_suit_so_the_caller_can_be_the_one_to_show():
    deal = hidden(leader="dealer").after("AH")
    assert deal.view().legal == ("show",)
    assert deal.after("show").view().legal == ("7H",)


def test_3_whoever_cannot_follow_must_show_and_nobody_else_may():
    with pytest.raises(IllegalMove, match="must play a card"):
        hidden().after("show")
    with pytest.raises(IllegalMove, match="You hold a diamond") as refusal:
        play(hidden(), "AD show")
    assert "4D" in refusal.value.blockers
    deal = hidden().after("AC")
    assert deal.view().legal == ("show",)
    for referee in (deal, deal.state):
        with pytest.raises(IllegalMove, match="must say show"):
            referee.after("2H")


def test_3_the_card_goes_back_to_the_caller_and_the_same_player_must_trump():
    deal = play(hidden(), "AC show")
    assert (deal.state.trump, deal.state.shown, deal.hidden) == ("H", "7H", None)
    assert deal.state.moves == ("hide 7H", "AC", "show")
    assert "7H" in deal.hands[0]
    assert "7H" not in deal.state.seen
    assert (deal.state.to_move, deal.view().legal) == (1, ("2H", "3H", "4H", "5H"))
    with pytest.raises(IllegalMove, match="asked to see the trump"):
        deal.after("2S")
    assert play(deal, "2H 2C TC").state.tricks[0].winner == 1


def test_3_a_player_with_no_trump_shows_and_plays_anything():
    deal = play(hidden(), "AD 4D show")
    assert deal.view().legal == deal.hands[2]


def test_3_only_the_player_who_showed_must_trump_and_only_then():
    deal = play(hidden(), "AS 2S 6S show 6H  TC AC")
    assert deal.view().legal == deal.hands[1]
    with pytest.raises(IllegalMove, match="must play a card"):
        deal.after("show")


def test_4_a_card_still_down_after_twelve_tricks_is_shown_by_the_caller_before_the_last_lead():
    deal = tricks_won_by("000000000001", "hidden-rung")
    assert (deal.state.to_move, deal.hands[0], deal.view().legal) == (0, (), ("show",))
    deal = deal.after("show")
    assert (deal.state.to_move, deal.hands[0]) == (1, ("2S",))
    state = play(deal, "2H 2D 2C 2S").state
    assert (state.tricks_won, state.score) == ((13, 0), (3, 0))


def test_5_no_pile_is_collected_while_the_card_is_down():
    state = tricks_won_by("000000000000", "hidden-rung").state
    assert (state.tricks_won, state.pile) == ((0, 0), 12)


def test_5_the_trick_in_which_it_is_shown_can_collect_with_the_one_before():
    hands = ["7H AC KC QC", "2C 3C 4C", "5C 6C 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD", "7C 8C 9C"]
    deal = play(uncalled(hands, "hidden-rung").after("hide 7H"), "AC 2C 5C 7C  KC 3C 6C 8C")
    assert deal.state.pile == 2
    assert play(deal, "QC 4C show 2D 9C").state.tricks_won == (3, 0)


def test_6_a_hand_that_stops_at_seven_tricks_may_end_with_the_card_never_shown():
    deal = tricks_won_by("10000000", "hokm", switches={"hidden-trump": True})
    assert (deal.state.next, deal.state.score, deal.state.trump) == (Over(DEALER), (1, 0), None)
    assert (deal.state.moves[0], deal.moves[0]) == ("hide", "hide 2S")


@pytest.mark.parametrize(
    ("typed", "move"), [("Hide 10♥", "hide TH"), (" SHOW", "show"), ("re-deal", "redeal")]
)
def test_the_moves_as_people_type_them(typed, move):
    assert parse_move(typed) == move


def test_hiding_needs_a_card():
    with pytest.raises(Unreadable, match="hide 7H"):
        parse_move("hide hearts")
