import pytest

from p2p.engine import Award, IllegalMove, Over, choose_rules
from tests.engine.stacked import DEALER, all_fours, play, tricks_won_by, uncalled

CALLER, DEALERS_PARTNER = 0, 1


@pytest.mark.parametrize(
    ("first", "winners", "collected"),
    [
        pytest.param(3, "00", (0, 0), id="the second trick is too soon"),
        pytest.param(3, "000", (3, 0), id="but can begin a new pair"),
        pytest.param(3, "011", (0, 3), id="for either team"),
        pytest.param(3, "001", (0, 0), id="the third alone does not collect"),
        pytest.param(5, "0000", (0, 0), id="five sar"),
        pytest.param(12, "00000000000", (0, 0), id="the latest"),
        pytest.param(12, "0000000000001", (12, 1), id="the last trick always collects"),
    ],
)
def test_first_collect(first, winners, collected):
    assert (
        tricks_won_by(winners, "double-sir", switches={"first-collect": first}).state.tricks_won == collected
    )


def test_a_caller_with_nothing_above_a_ten_may_have_the_deal_thrown_in_and_the_run_stands():
    deal = uncalled(["TH TS 2C 3C 9D AS", "", "", ""], "kot", (1, 0), {"redeal": True}, run=(0, 4))
    assert deal.view().legal == ("trump C", "trump D", "trump H", "trump S", "redeal")
    state = deal.after("redeal").state
    assert (state.next, state.awards) == (Over(DEALER), ())
    assert state.next_deal() == state.rules.start(DEALER, (1, 0), (0, 4))


@pytest.mark.parametrize("honour", ["JD", "QD", "KD", "AD"])
def test_one_card_above_a_ten_rules_out_a_redeal(honour):
    deal = uncalled([f"TH TS 2C 3C {honour}", "", "", ""], "hokm", switches={"redeal": True})
    with pytest.raises(IllegalMove, match="above a ten") as refusal:
        deal.after("redeal")
    assert refusal.value.blockers == (honour,)


def test_there_is_no_redeal_unless_the_table_chose_it():
    with pytest.raises(IllegalMove, match="choose first"):
        uncalled(["TH TS 2C 3C 9D", "", "", ""], "hokm").after("redeal")


@pytest.mark.parametrize(
    ("winners", "before", "score", "run", "next_dealer"),
    [
        pytest.param("10000000", (0, 0), (0, 0), (1, 0), DEALER, id="a hand only adds to the run"),
        pytest.param("01111111", (6, 0), (0, 0), (0, 1), CALLER, id="and ends the losers'"),
        pytest.param("0000000", (3, 0), (1, 0), (0, 0), DEALERS_PARTNER, id="a court scores 1"),
        pytest.param("1111111", (3, 0), (0, 1), (0, 0), CALLER, id="for either team"),
        pytest.param("10000000", (6, 0), (1, 0), (0, 0), DEALERS_PARTNER, id="a run of seven is a court"),
        pytest.param("0000000", (6, 0), (1, 0), (0, 0), DEALERS_PARTNER, id="both at once are one court"),
        pytest.param("000", (6, 0), (0, 0), (6, 0), None, id="nothing changes until the deal is over"),
    ],
)
def test_only_courts_score(winners, before, score, run, next_dealer):
    deal = tricks_won_by(winners, "kot", run=before)
    assert (deal.state.score, deal.state.run, deal.view().to_json()["run"]) == (score, run, list(run))
    assert getattr(deal.state.next, "next_dealer", None) == next_dealer


@pytest.mark.parametrize(
    ("winners", "before", "score"),
    [
        pytest.param("1111111", (0, 0), (0, 3), id="against the caller"),
        pytest.param("0000000", (0, 0), (1, 0), id="by the caller"),
        pytest.param("01111111", (0, 0), (0, 0), id="a plain hand"),
        pytest.param("01111111", (0, 6), (0, 3), id="a run of seven"),
    ],
)
def test_dealer_court_is_what_the_dealers_team_scores_for_a_court(winners, before, score):
    assert tricks_won_by(winners, "kot", switches={"dealer-court": 3}, run=before).state.score == score


def test_a_caller_who_leaves_with_no_trick_gives_up_the_dealers_court():
    state = tricks_won_by("1", "hokm", switches={"dealer-court": 5, "scoring": "courts"}).state
    assert state.forfeit(0).score == (0, 5)


def test_a_bot_is_told_every_switch_that_applies_and_no_other():
    told = {"target": 10, "leader": "caller", "hidden-trump": False, "redeal": False, "scoring": "points"}
    assert tricks_won_by("1", "classic").view().to_json()["switches"] == told
    assert tricks_won_by("1", "kot").view().to_json()["switches"]["dealer-court"] == 1


def test_a_forfeited_hand_counts_like_any_other():
    state = tricks_won_by("01", "kot", run=(6, 0)).state
    assert (state.forfeit(1).score, state.forfeit(1).run, state.forfeit(1).court_by_run) == (
        (1, 0),
        (0, 0),
        True,
    )
    assert (state.forfeit(0).score, state.forfeit(0).run) == ((0, 0), (0, 1))


def test_two_courts_win_kot_and_there_is_then_no_next_deal():
    state = tricks_won_by("1111111", "kot", score=(1, 1)).state
    assert state.winner == 1
    with pytest.raises(ValueError, match="next one"):
        state.next_deal()


def test_the_run_is_not_counted_where_every_hand_scores():
    assert tricks_won_by("10000000", "classic").state.run == (0, 0)


def test_hang_jack_is_worth_what_the_table_says_in_a_forfeit_too():
    deal = play(all_fours("2H", ["AH", "JH", "3H", "4H"], switches={"hang-jack": 5}), "stand AH JH 3H 4H")
    assert deal.state.forfeit(1).score == (8, 0)
    while not deal.state.over:
        deal = deal.after(deal.view().legal[0])
    assert Award("hang-jack", 0, 5, "JH") in deal.state.awards


@pytest.mark.parametrize(
    ("preset", "base", "switches"),
    [
        ("hidden-rung", "double-sir", {"hidden-trump": True}),
        ("kot", "classic", {"scoring": "courts", "target": 2}),
    ],
)
def test_the_new_presets_are_old_ones_with_switches_set(preset, base, switches):
    assert choose_rules(preset).preset.defaults == {**choose_rules(base).preset.defaults, **switches}
