import pytest

from p2p.bots import BotFailed, advise, coach, judge, review
from p2p.bots.judge_pool import JudgePool
from p2p.engine import IllegalMove
from tests.bots.positions import HOKM, TRINIDAD, choices
from tests.engine.stacked import all_fours, court_piece, play


def jack_on_the_table():
    return play(all_fours("5D", ["3D", "4D", "JD", "QD 2D 7C 8C 9C 7H"]), "stand 3D 4D JD")


def test_it_names_the_move_and_says_why():
    advice = advise(jack_on_the_table().view())
    assert (advice.move, advice.near_ties) == ("QD", ())
    assert advice.why == "Beat the jack of trumps: this hangs it, for three points."


def test_it_knows_when_the_partner_has_the_trick():
    advice = judge(play(court_piece(["KS", "3S", "AS 2S 6S", "4S"], "D"), "4S KS 3S").view(), "AS")
    assert advice.why.startswith("Your partner's king is sure to win, so do not overtake")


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


def test_a_judgement_gives_every_move_its_worth_and_the_best_costs_nothing():
    view = jack_on_the_table().view()
    wrong, right = judge(view, "2D"), judge(view, "QD")
    assert (wrong.best, list(wrong.worths)) == ("QD", ["QD", "2D"])
    assert wrong.cost == pytest.approx(wrong.worths["QD"] - wrong.worths["2D"]) and wrong.costly
    assert (right.cost, right.costly, right.worths) == (0, False, wrong.worths)
    with pytest.raises(IllegalMove):
        judge(view, "7C")


def test_the_strong_search_is_spared_for_a_plainly_good_move_and_sets_every_cost(monkeypatch):
    view, asked = jack_on_the_table().view(), []
    monkeypatch.setattr(coach, "judge", lambda view, move: asked.append(move) or judge(view, move))
    right, wrong = coach.judge_sparingly(view, "QD"), coach.judge_sparingly(view, "2D")
    assert asked == ["2D"] and wrong == judge(view, "2D")
    assert (right.best, right.cost, right.why) == ("QD", 0, judge(view, "QD").why)


def test_workers_give_this_processs_figures_and_import_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    view, moves = jack_on_the_table().view(), ["2D", "QD"] * 2
    with JudgePool() as pool:
        futures = [pool.submit(view, move) for move in moves]
        assert [future.result() for future in futures] == [
            coach.judge_sparingly(view, move) for move in moves
        ]


def test_workers_judge_whole_deals_as_they_would_each_decision():
    deals = [choices(TRINIDAD, 1)[:4], [], choices(HOKM, 2)[-3:], [jack_on_the_table()]]
    deals = [[(position.view(), min(position.view().legal)) for position in deal] for deal in deals]
    with JudgePool() as pool:
        judged = list(pool.judge_deals(deals))
    assert judged == [[coach.judge_sparingly(*decision) for decision in deal] for deal in deals]
    assert {bool(judgement.cost) for deal in judged for judgement in deal} == {False, True}


def test_a_worker_that_stops_is_reported():
    with JudgePool() as pool, pytest.raises(BotFailed, match="The coach stopped"):
        pool.submit(jack_on_the_table().view(), "7C").result()
