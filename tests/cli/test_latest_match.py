"""Which match is meant when no record is named."""

import os
import shutil
from pathlib import Path

import pytest

from cli.main import main
from p2p.table.verify import check
from tests.cli.plain.typist import at_a_terminal
from tests.table.lan import Lan
from tests.table.scenes import leave, vote

SAMPLE = Path(__file__).parents[1] / "samples" / "record-1.fourhand"


def stopped_when(condition):
    lan = Lan(target=14, rules="all-fours").start()
    lan.pause_when(condition)
    return lan


@pytest.fixture(scope="module")
def unplayed():
    return stopped_when(lambda view: len(view.state.plays) == 3)[0].record


@pytest.fixture
def buried(home, unplayed):
    """A match that was played to its end, under two that were left in their first trick."""
    (folder := home / "records").mkdir(parents=True)
    os.utime(shutil.copy(SAMPLE, folder / "played.fourhand"), (1, 1))
    for when, name in enumerate(["older", "newest"], start=2):
        (record := folder / f"{name}.fourhand").write_bytes(unplayed)
        os.utime(record, (when * 3600, when * 3600))


def test_a_record_is_unplayed_only_while_it_has_nothing_to_tell(unplayed):
    assert check(unplayed).is_unplayed
    assert not check(stopped_when(lambda view: len(view.state.plays) == 4)[0].record).is_unplayed
    for spoiled in (b"", unplayed[:-1], unplayed[:-1] + bytes([unplayed[-1] ^ 1])):
        assert not check(spoiled).is_unplayed
    lan = Lan().start()
    vote(lan, leave(lan, 3), redeal=True)
    assert not check(lan[0].record).is_unplayed


@pytest.mark.parametrize(("command", "says"), [("verify", "dropped Cy"), ("review --seat=2", "choices")])
def test_a_person_is_given_the_last_match_that_was_played(buried, command, says):
    with at_a_terminal(*command.split()) as (typist, program):
        typist.reads(r"No trick was played in \S+newest.fourhand")
        typist.reads(says)
        assert program.wait(60) == 0


def test_a_script_is_never_told_of_an_earlier_match_in_place_of_its_own(buried, capsys):
    assert main(["verify", "--json"]) == 3
    assert "newest.fourhand" in capsys.readouterr().out


def test_with_no_other_match_a_person_is_given_the_latest(buried, home):
    (home / "records" / "played.fourhand").unlink()
    with at_a_terminal("verify") as (typist, program):
        typist.reads("newest.fourhand")
        assert program.wait(60) == 3 and "No trick" not in typist.can_see


def test_a_match_that_cannot_be_replayed_leads_back_to_the_list(buried):
    with at_a_terminal("replay") as (typist, program):
        typist.reads("Type the number")
        typist.types("1")
        typist.reads("Past matches(?s:.*)nothing to replay(?s:.*)Type the number")
        typist.types("3")
        typist.reads("Deal 1 cannot be opened")
        typist.types("quit")
        assert program.wait(60) == 0
