from dataclasses import replace

import pytest

from p2p.engine import DECK, Decide, IllegalMove, OpenDeal, Over, choose_rules
from tests.engine.stacked import court_piece, play, tricks_won_by

REGIONS = ["classic", "hokm", "double-sir"]
ALL_SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
CALLER, DEALERS_PARTNER, DEALER = 0, 1, 3


def test_the_caller_must_name_a_suit_having_seen_five_cards_dealt_one_at_a_time():
    deal = OpenDeal.start(choose_rules("sundial").start(dealer=1), DECK)
    assert deal.state.next == Decide(2, ("trump C", "trump D", "trump H", "trump S"))
    assert deal.hands[2] == DECK[0:20:4]
    assert deal.hands[1] == DECK[3:20:4]
    for move in ("stand", "2C"):
        with pytest.raises(IllegalMove, match="choose first"):
            deal.after(move)


def test_a_suit_that_the_caller_does_not_hold_may_be_trump_and_cannot_be_changed():
    deal = OpenDeal.start(choose_rules("sundial").start(dealer=1), DECK).after("trump S")
    assert deal.state.trump == "S"
    assert deal.hands[2] == DECK[0::4]
    with pytest.raises(IllegalMove, match="must play a card"):
        deal.after("trump C")


@pytest.mark.parametrize("preset", REGIONS)
def test_the_regions_deal_in_packets_of_five_four_and_four(preset):
    deal = OpenDeal.start(choose_rules(preset).start(dealer=0), DECK)
    assert (deal.hands[1], deal.hands[0]) == (DECK[0:5], DECK[15:20])
    deal = deal.after("trump H")
    assert deal.hands[1] == DECK[0:5] + DECK[20:24] + DECK[36:40]
    assert deal.hands[0] == DECK[15:20] + DECK[32:36] + DECK[48:52]


@pytest.mark.parametrize(
    ("preset", "switches", "leader"),
    [
        ("sundial", {}, DEALER),
        ("sundial", {"leader": "caller"}, CALLER),
        *((region, {}, CALLER) for region in REGIONS),
        *((region, {"leader": "dealer"}, DEALER) for region in REGIONS),
    ],
)
def test_who_leads_and_with_any_card(preset, switches, leader):
    deal = tricks_won_by("", preset, switches=switches)
    assert deal.state.to_move == leader
    assert deal.view().legal == deal.hands[leader]


def test_the_highest_card_of_the_suit_led_wins_and_leads_next():
    state = play(court_piece(["3H", "AH", "TH", "KH"], trump="S"), "KH 3H AH TH").state
    assert (state.tricks[0].winner, state.to_move, state.tricks_won) == (1, 1, (0, 1))


def test_the_two_of_trumps_beats_the_ace_that_was_led():
    void = "2D 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC"
    assert play(court_piece([void, "3S", "4S", "AS"], trump="D"), "AS 2D 3S 4S").state.tricks[0].winner == 0


def test_an_overtrump_wins():
    hands = ["9H 2D 3D 4D 5D 6D 7D 8D 9D TD JD QD KD", "QH " + ALL_SPADES[3:], "2C", "AC"]
    assert play(court_piece(hands, trump="H"), "AC 9H QH 2C").state.tricks[0].winner == 1


def test_a_player_who_can_follow_may_not_trump():
    deal = play(court_piece(["2D AS", "", "", "7D"], trump="S"), "7D")
    with pytest.raises(IllegalMove, match=r"^You hold a diamond, so you must play one\.$") as refusal:
        deal.after("AS")
    assert "2D" in refusal.value.blockers


def test_a_player_who_cannot_follow_need_not_trump_and_a_discard_never_wins():
    deal = play(court_piece(["AH " + ALL_SPADES[3:], "3D", "4D", "2D"], trump="S"), "2D")
    assert deal.view().legal == deal.hands[0]
    assert play(deal, "AH 3D 4D").state.tricks[0].winner == 2


@pytest.mark.parametrize(("card", "reason"), [("AH", "do not hold"), ("KH", "already been played")])
def test_only_a_card_in_hand_can_be_played(card, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(court_piece(["3H", "AH", "TH", "KH"], trump="S"), f"KH {card}")


def test_nobody_may_play_out_of_turn():
    view = court_piece(["3H", "", "", ""], trump="S").view(0)
    assert view.legal == ()
    with pytest.raises(IllegalMove, match="not your turn"):
        view.check("3H")


@pytest.mark.parametrize("preset", ["sundial", "double-sir"])
def test_play_goes_on_after_seven_tricks_and_nothing_is_scored_yet(preset):
    state = tricks_won_by("00000000", preset).state
    assert (state.tricks_won, state.over, state.score) == ((8, 0), False, (0, 0))


@pytest.mark.parametrize(
    ("preset", "winners", "score", "next_dealer"),
    [
        ("sundial", "0101010101012", (1, 0), CALLER),
        ("sundial", "0101010101013", (0, 1), CALLER),
        ("sundial", "0000000000000", (1, 0), CALLER),
        ("sundial", "1111111111111", (0, 1), CALLER),
        ("classic", "10202020", (1, 0), DEALER),
        ("classic", "0202020", (3, 0), DEALERS_PARTNER),
        ("classic", "0101010101013", (0, 2), CALLER),
        ("classic", "1313131", (0, 4), CALLER),
        ("hokm", "10202020", (1, 0), DEALER),
        ("hokm", "0202020", (2, 0), DEALER),
        ("hokm", "01313131", (0, 1), CALLER),
        ("hokm", "1313131", (0, 3), CALLER),
        ("double-sir", "0000000011111", (1, 0), DEALER),
        ("double-sir", "1313131313130", (3, 0), DEALERS_PARTNER),
        ("double-sir", "0000001111111", (0, 2), CALLER),
        ("double-sir", "0202020202111", (0, 4), CALLER),
    ],
)
def test_what_a_hand_scores_and_who_deals_next(preset, winners, score, next_dealer):
    deal = tricks_won_by(winners, preset)
    assert (deal.state.score, deal.state.next) == (score, Over(next_dealer))
    with pytest.raises(IllegalMove, match="deal is over"):
        deal.after("2S")


@pytest.mark.parametrize(
    ("preset", "switches", "winners", "target"),
    [
        ("sundial", {}, "1000000000000", 3),
        ("classic", {}, "10000000", 10),
        ("hokm", {}, "10000000", 7),
        ("double-sir", {}, "1100000000000", 10),
        ("sundial", {"target": 99}, "1000000000000", 99),
        ("hokm", {"target": 2}, "10000000", 2),
    ],
)
def test_the_match_ends_at_the_target_and_not_before(preset, switches, winners, target):
    assert tricks_won_by(winners, preset, (target - 2, 0), switches).state.winner is None
    assert tricks_won_by(winners, preset, (target - 1, 0), switches).state.next == Over(winner=0)


def test_a_court_counts_in_full_past_the_target():
    assert tricks_won_by("1111111", "classic", score=(0, 9)).state.score == (0, 13)


@pytest.mark.parametrize(
    ("ace_rule", "winners", "collected", "pile"),
    [
        pytest.param(False, "0", (0, 0), 1, id="one trick waits"),
        pytest.param(False, "00", (2, 0), 0, id="two in a row collect, even with aces"),
        pytest.param(False, "0202", (0, 0), 4, id="partners in turn do not"),
        pytest.param(False, "02011", (0, 5), 0, id="the pile includes the other team's tricks"),
        pytest.param(False, "000", (2, 0), 1, id="the count starts afresh"),
        pytest.param(False, "0000", (4, 0), 0, id="so the fourth collects again"),
        pytest.param(False, "0000000000001", (12, 1), 0, id="the last trick collects what is left"),
        pytest.param(True, "00", (0, 0), 2, id="two aces do not collect"),
        pytest.param(True, "0000", (0, 0), 4, id="nor do four"),
        pytest.param(True, "11000", (5, 0), 0, id="the second ace starts a new pair"),
        pytest.param(True, "012311", (0, 6), 0, id="two tens collect as ever"),
    ],
)
def test_the_pile_in_double_sir(ace_rule, winners, collected, pile):
    state = tricks_won_by(winners, "double-sir", switches={"ace-rule": ace_rule}).state
    assert (state.tricks_won, state.pile) == (collected, pile)


def test_the_ace_rule_minds_only_the_winning_cards():
    hands = [
        "AH 2H AS KS QS JS TS 9S 8S 7S 6S 5S 4S",
        "3H 2S",
        "4H 3S",
        "5H AC KC QC JC TC 9C 8C 7C 6C 5C 4C 3C",
    ]
    deal = court_piece(hands, "S", "double-sir", switches={"ace-rule": True})
    assert play(deal, "AH 3H 4H 5H  KS 2S 3S AC").state.tricks_won == (2, 0)


@pytest.mark.parametrize(
    ("preset", "winners", "absent", "score", "next_dealer"),
    [
        ("sundial", "000", 0, (0, 1), CALLER),
        ("sundial", "", 1, (1, 0), CALLER),
        ("sundial", "0000000", 0, (1, 0), CALLER),
        ("classic", "000000", 0, (0, 2), CALLER),
        ("classic", "1", 0, (0, 4), CALLER),
        ("classic", "1", 1, (1, 0), DEALER),
        ("classic", "", 1, (3, 0), DEALERS_PARTNER),
        ("hokm", "0", 1, (2, 0), DEALER),
        ("hokm", "", 0, (0, 3), CALLER),
        ("double-sir", "00000000", 1, (3, 0), DEALERS_PARTNER),
        ("double-sir", "1100000000", 1, (1, 0), DEALER),
        ("double-sir", "11111111", 0, (0, 4), CALLER),
        ("double-sir", "11111111", 1, (0, 2), CALLER),
        ("double-sir", "0202", 0, (0, 4), CALLER),
    ],
)
def test_a_forfeit(preset, winners, absent, score, next_dealer):
    state = tricks_won_by(winners, preset).state.forfeit(absent)
    assert (state.score, state.next) == (score, Over(next_dealer))


def test_the_first_edition_gave_no_court_to_a_team_that_already_had_seven_tricks():
    state = tricks_won_by("00000000", "double-sir").state
    old = replace(state, rules=choose_rules("double-sir", edition=1))
    assert (old.forfeit(1).score, old.forfeit(1).next) == ((1, 0), Over(DEALER))


def test_leaving_before_the_call_forfeits_too_and_can_lose_the_match():
    state = OpenDeal.start(choose_rules("sundial").start(DEALER, (0, 2)), DECK).state
    assert state.forfeit(absent_team=0).next == Over(winner=1)


def test_only_sundial_goes_clockwise():
    assert [preset.name for preset in choose_rules().game.presets if preset.clockwise] == ["sundial"]
