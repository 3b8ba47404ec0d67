import pytest

from p2p.bots import advise, judge, review
from p2p.bots.reasons import why
from p2p.engine import IllegalMove
from p2p.engine.cards import partner, team
from tests.bots.positions import PRESETS, choices, name
from tests.engine.stacked import all_fours, court_piece, play, tricks_won_by

SURE = ("sure to", "Neither opponent can beat", "this hangs it", "the lead is yours")


def jack_on_the_table():
    return play(all_fours("5D", ["3D", "4D", "JD", "QD 2D 7C 8C 9C 7H"]), "stand 3D 4D JD")


def test_it_names_the_move_and_says_why():
    advice = advise(jack_on_the_table().view())
    assert (advice.move, advice.near_ties) == ("QD", ())
    assert advice.why == "Beat the jack of trumps: this hangs it."


def test_it_knows_when_the_partner_has_the_trick():
    advice = advise(play(court_piece(["KS", "3S", "AS 2S 6S", "4S"], "D"), "4S KS 3S").view())
    assert advice.why.startswith("Your partner's king is sure to win: play ")


def test_in_double_sir_it_speaks_of_the_pile():
    after_a_win = tricks_won_by("1", "double-sir")
    sentence = why(play(after_a_win, "KH QH JH").view(), "AH")
    assert sentence == "As it stands the leader collects the pile of two, so beat that card."
    collected = tricks_won_by("11", "double-sir")
    assert why(play(collected, "KD").view(), "QD").startswith("Nobody can collect the pile on this trick")


def test_touching_cards_are_near_ties():
    advice = advise(play(all_fours("5D", ["AS", "7S 8S 3C 4C 3H 4H", "", ""]), "stand AS").view())
    assert {advice.move, *advice.near_ties} == {"7S", "8S"}


def test_there_is_no_advice_out_of_turn():
    with pytest.raises(IllegalMove, match="not your turn"):
        advise(jack_on_the_table().view(0))


def test_the_review_picks_out_the_two_dearest_moves_worst_first():
    jack = jack_on_the_table().view()
    ten = play(all_fours("5D", ["AS", "3S", "5S", "TS 2S 7C 8C 9C 7H"]), "stand AS 3S 5S").view()
    assert review([(jack, "QD"), (ten, "2S")]) == []
    first, second = review([(ten, "TS"), (jack, "2D"), (ten, "TS")])
    assert [(r.played, r.better) for r in (first, second)] == [("2D", "QD"), ("TS", "2S")]
    assert first.cost > 3 > second.cost > 0


def winners(deal, tricks):
    """Every seat that could take the trick being played, with the cards as they really lie."""
    if len(deal.state.tricks) > tricks:
        return {deal.state.tricks[tricks].winner}
    return set().union(*(winners(deal.after(card), tricks) for card in deal.view().legal))


@pytest.mark.parametrize("rules", [PRESETS[3], PRESETS[4], PRESETS[6]], ids=name)
def test_whatever_the_move_its_sentence_is_true_of_the_hidden_cards(rules):
    promises = 0
    for deal in (deal for seed in range(3) for deal in choices(rules, seed)):
        view = deal.view()
        for move in view.legal:
            sentence = why(view, move)
            assert sentence.endswith(".") and ". " not in sentence and len(sentence) <= 110
            if any(words in sentence for words in SURE):
                promises += 1
                assert set(map(team, winners(deal.after(move), len(deal.state.tricks)))) == {team(view.seat)}
            if sentence.startswith("Your partner has no"):
                assert all(card[1] != move[1] for card in deal.hands[partner(view.seat)])
            if sentence.startswith("You cannot beat"):
                assert all(
                    view.seat not in winners(deal.after(m), len(deal.state.tricks)) for m in view.legal
                )
    assert promises > 10


def test_a_judgement_gives_every_move_its_worth_and_the_best_costs_nothing():
    view = jack_on_the_table().view()
    wrong, right = judge(view, "2D"), judge(view, "QD")
    assert (wrong.best, list(wrong.worths)) == ("QD", ["QD", "2D"])
    assert wrong.cost == pytest.approx(wrong.worths["QD"] - wrong.worths["2D"]) and wrong.costly
    assert (right.cost, right.costly, right.worths) == (0, False, wrong.worths)
    with pytest.raises(IllegalMove):
        judge(view, "7C")
