"""`fourhand standings`: where it looks, and how it prints."""

import csv
import io
import json
import os
import sys

import pytest

from cli.main import main
from p2p.table.terms import Series
from tests.standings.records import played
from tests.table.arithmetic import shared_arithmetic
from tests.table.lan import Lan

NAMES = ("=1+1", "عائشہ", '@a,"b"', "007")


@pytest.fixture
def run(capsys):
    def standings(*args, exit_code=0):
        assert main(["standings", *map(str, args)]) == exit_code
        return capsys.readouterr()

    return standings


@pytest.fixture
def record(home):
    (home / "records").mkdir(parents=True)
    (path := home / "records" / "a.fourhand").write_bytes(played(NAMES)[0].record)
    return path


def test_a_new_device_has_empty_standings(run):
    empty = {"matches": 0, "unagreed": 0, "players": [], "pairs": [], "disputed": [], "left_out": []}
    assert json.loads(run("--json").out) == empty
    assert run().out == "There is no finished match to add up.\n"


def test_the_json_has_exactly_the_promised_fields(run, record):
    found = json.loads(run("--json").out)
    figures = ["played", "won", "points_for", "points_against", "courts", "hang_jacks"]
    assert list(found["players"][0]) == ["name", *figures] and list(found["pairs"][0]) == ["names", *figures]
    assert {player["name"] for player in found["players"]} == set(NAMES)


def test_a_folder_is_searched_to_any_depth_for_records_by_any_name(run, tmp_path):
    (deep := tmp_path / "league" / "week 1" / "table 2").mkdir(parents=True)
    (deep / "final").write_bytes(played(NAMES)[0].record)
    (deep.parent / "B.FOURHAND").write_bytes(played()[0].record)
    (deep.parent / "._B.FOURHAND").write_bytes(b"\0\5\26\7")
    (deep / "notes.txt").write_text("bring samosas")
    if sys.platform != "win32":
        os.mkfifo(deep / "pipe.fourhand")
        (deep / "circle").symlink_to(tmp_path / "league")
    found = json.loads(run(tmp_path / "league", deep / "final", "--json").out)
    assert (found["matches"], found["left_out"]) == (2, [])


def test_csv_keeps_every_name_as_text(run, record):
    record.with_name("junk.fourhand").write_text("?")
    out, err = run("--csv")
    assert out.startswith("\ufeffkind,name,partner,played,won,") and out.count("\r\n") == 7
    rows = list(csv.DictReader(io.StringIO(out[1:])))
    assert {row["name"] for row in rows[:4]} == {"'=1+1", "عائشہ", '\'@a,"b"', "'007"}
    assert {(row["name"], row["partner"]) for row in rows[4:]} == {("'=1+1", '\'@a,"b"'), ("'007", "عائشہ")}
    assert "junk.fourhand: It is damaged" in err


def test_a_person_gets_columns_or_sentences(run, record):
    assert "Played  Won    For  Against  Courts  Hang jacks  Player" in run().out
    assert "007 and عائشہ: won " in run("--plain").out


def test_a_terminal_gets_a_progress_bar_only_while_there_is_something_to_verify(run, record, monkeypatch):
    monkeypatch.setattr("cli.commands.common.progress.is_terminal", lambda stream: stream is sys.stderr)
    assert "0/1 records verified" in run().err
    assert run().err == ""


def test_wrong_usage_is_named(run, tmp_path):
    assert "Cannot read" in run(tmp_path / "missing", exit_code=2).err
    assert "only one of" in run("--csv", "--json", exit_code=2).err


@pytest.fixture
def league(tmp_path):
    """A solo match of Court Piece in May, and in June the All Fours match that decides a series."""
    (folder := tmp_path / "league").mkdir()
    solo = played(("Asha", "Bot 1", "Bot 2", "Bot 3"), "court-piece")
    (folder / "2026-05-01_solo.fourhand").write_bytes(solo[0].record)
    with shared_arithmetic():
        decider = Lan(seed=4, target=1, series=Series(3, (1, 1))).start().finish()
    (folder / "2026-06-01_final.fourhand").write_bytes(decider[0].record)
    return folder


@pytest.mark.parametrize(
    ("options", "players"),
    [
        (["--game", "Rung"], 1),
        (["--game", "all fours"], 4),
        (["--no-solo"], 4),
        (["--since", "2026/6/1"], 4),
        (["--since", "2026-05-01", "--game", "court-piece"], 1),
    ],
)
def test_matches_are_picked_by_game_day_and_company(run, league, options, players):
    found = json.loads(run(league, "--json", *options).out)
    assert (found["matches"], len(found["players"]), found["left_out"]) == (1, players, [])


def test_a_day_that_could_be_read_two_ways_is_refused(run, league):
    assert "year first" in run(league, "--since", "01/02/2026", exit_code=2).err


def test_the_screen_keeps_the_games_apart_and_shows_series_won(run, league):
    all_fours, court_piece = run(league, "--plain").out.split("Court Piece")
    assert "All Fours" in all_fours and all_fours.count("1 series won") == 3
    assert court_piece.count("Asha: won") == 1 and "series" not in court_piece
    assert "Won  Series" in run(league).out
