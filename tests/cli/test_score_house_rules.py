"""`score` under the house rules, and under the first release's."""

import json
from pathlib import Path

import pytest

from cli.main import main
from tests.engine.stacked import tricks_won_by

# Each way that a hand of each preset can score. "ruled" is the first release's own answer, with each trick
# cut down to its winner.
RELEASED = Path(__file__).parents[1] / "samples" / "deals-1.jsonl"


@pytest.fixture
def score(tmp_path, capsys):
    def run(deal, *options, stop=None, **fields):
        rules = deal.state.rules
        written = {"game": rules.preset.name, "switches": rules.overrides, "dealer": 3, "deck": deal.deck}
        (file := tmp_path / "deal.json").write_text(
            json.dumps(written | {"moves": deal.moves[:stop]} | fields)
        )
        code, said = main(["score", str(file), *options]), capsys.readouterr()
        return json.loads(said.out) if options and code < 2 else said.out + said.err

    return run


def test_every_released_preset_scores_as_the_release_did(capsys):
    assert main(["score", str(RELEASED), "--json"]) == 0
    rulings = map(json.loads, capsys.readouterr().out.splitlines())
    now = [ruling | {"tricks": [trick["winner"] for trick in ruling["tricks"]]} for ruling in rulings]
    assert now == [json.loads(line)["ruled"] for line in RELEASED.read_text().splitlines()]


def test_the_trump_is_null_until_the_card_is_shown(score):
    deal = tricks_won_by("0" * 12, "hidden-rung")
    assert score(deal, "--json", stop=0)["legal"] == [f"hide {card}" for card in deal.deck[:5]]
    down = score(deal, "--json")
    assert (down["trump"], down["to_move"], down["legal"], down["tricks_won"]) == (None, 0, ["show"], [0, 0])
    assert "Said: hide 2♠\n  Trump: hidden" in score(deal) and score(deal).endswith("is to move: show\n")
    shown = score(deal.after("show"), "--json")
    assert (shown["trump"], shown["legal"]) == ("S", ["2S"]) and "run" not in shown


def test_the_run_stands_until_the_deal_is_over_and_the_seventh_hand_is_a_court(score):
    deal = tricks_won_by("10000000", "kot")
    under_way = score(deal, "--json", stop=-1, run=[6, 0])
    assert (under_way["run"], under_way["score"]) == ([6, 0], [0, 0])
    for before, after, points in (([6, 0], [0, 0], [1, 0]), ([0, 6], [1, 0], [0, 0]), (None, [1, 0], [0, 0])):
        ruling = score(deal, "--json", run=before)
        assert (ruling["run"], ruling["score"]) == (after, points)
    assert "Run: 4 to seats 0 and 2, 0 to seats 1 and 3." in score(deal, run=[3, 0])


@pytest.mark.parametrize("run", [[7, 0], [2, 3], [-1, 0], "6-0"])
def test_a_run_that_cannot_be_is_refused_where_one_is_kept_and_ignored_elsewhere(score, run):
    assert '"run"' in score(tricks_won_by("0", "kot"), run=run)
    assert score(tricks_won_by("0", "classic"), "--json", run=run)["tricks_won"] == [1, 0]


def test_a_court_against_the_caller_scores_dealer_court(score):
    deal = tricks_won_by("1111111", "kot", switches={"dealer-court": 3, "target": 5})
    assert score(deal, "--json")["score"] == [0, 3]
    assert "Court: 3 to" in score(deal)
