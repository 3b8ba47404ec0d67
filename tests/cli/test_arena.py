import json
import sys
from argparse import Namespace
from functools import partial

import pytest

from cli.commands import arena
from cli.commands.common import progress
from cli.failure import Failure
from cli.main import main
from p2p.engine import choose_rules


def run(game="court-piece", a="easy", b="random", deals=12, as_json=False):
    return arena.run(Namespace(rules=choose_rules(game), a=a, b=b, deals=deals, seed=3, json=as_json))


def test_json_is_one_line_and_nothing_else_is_printed(capsys):
    assert main(["arena", "court-piece", "easy", "random", "--deals", "12", "--seed", "3", "--json"]) == 0
    out, err = capsys.readouterr()
    result = json.loads(out)
    assert list(result) == ["deals", "won", "points", "p95_ms"]
    assert (result["deals"], sum(result["won"]), err) == (12, 24, "")
    assert result["points"] == result["won"]


def test_a_person_gets_an_interval_and_a_verdict(capsys):
    run(a="random", b="easy")
    out = capsys.readouterr().out
    assert "Court Piece (sundial): 12 decks, each played twice, seed 3" in out
    assert out.count("95% interval") == 2
    assert "B is stronger" in out
    assert max(map(len, out.splitlines())) < 80


@pytest.mark.parametrize("deals", [1, 3])
def test_too_little_evidence_is_called_a_tie(capsys, deals):
    run("all-fours", b="easy", deals=deals)
    assert "could be a tie" in capsys.readouterr().out


def test_a_terminal_gets_a_progress_bar_that_stays_off_stdout(capsys, monkeypatch):
    monkeypatch.setattr("cli.commands.common.progress.is_terminal", lambda stream: stream is sys.stderr)
    monkeypatch.setattr(progress, "tqdm", partial(progress.tqdm, mininterval=0))
    run(deals=2, as_json=True)
    out, err = capsys.readouterr()
    assert "[############------------] 1/2 decks" in err
    assert json.loads(out)["deals"] == 2


@pytest.mark.parametrize("deals", [0, -5])
def test_there_must_be_a_deck_to_play(deals):
    with pytest.raises(Failure, match="--deals must be 1 or more"):
        run(deals=deals)
