"""Each record is verified once, and nothing but that verification can vouch for it."""

import os
import shutil
from pathlib import Path

import pytest

from p2p.standings import memory
from tests.standings.records import played

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def checks(monkeypatch):
    done, check = [], memory.check
    monkeypatch.setattr(memory, "check", lambda data: done.append(data) or check(data))
    return done


def test_a_record_is_verified_once_wherever_it_is_copied_or_moved(standings, folder, checks):
    first = standings(a=played()[0].record, copy=played()[0].record)
    (folder / "a.fourhand").rename(folder / "b.fourhand")
    assert standings() == first and len(checks) == 1


def test_a_changed_file_is_verified_afresh_whatever_its_size_and_date(standings, folder):
    whole, path = played()[0].record, folder / "a.fourhand"
    assert standings(a=whole)["matches"] == 1
    before = path.stat()
    path.write_bytes(whole[:900] + bytes([whole[900] ^ 1]) + whole[901:])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert standings()["matches"] == 0


def test_outcomes_that_come_with_the_records_are_not_believed(standings, folder, home, checks):
    standings(a=played()[0].record)
    shutil.move(home / "verified", folder)
    assert standings()["left_out"] == [] and len(checks) == 2


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda data: data[:40],
        lambda data: data.replace(b"outcome 2", b"outcome 3", 1),
    ],
)
def test_a_spoilt_outcome_only_costs_a_second_look(standings, home, checks, spoil):
    first = standings(a=played()[0].record)
    (kept,) = (home / "verified").iterdir()
    kept.write_bytes(spoil(kept.read_bytes()))
    assert standings() == standings() == first and len(checks) == 2


def test_one_records_outcome_does_not_serve_for_another(standings, home):
    whole = played()[0].record
    standings(a=whole, b=whole[:-900])
    one, other = (home / "verified").iterdir()
    data = one.read_bytes()
    one.write_bytes(other.read_bytes())
    other.write_bytes(data)
    assert list(standings()["why"]) == ["b"]


def test_with_nowhere_to_remember_it_still_adds_up(standings, home):
    home.mkdir()
    (home / "verified").write_text("a file is in the way")
    assert standings(a=played()[0].record)["matches"] == 1


@pytest.mark.parametrize(("version", "times_verified"), [(1, 1), (2, 0)])
def test_an_outcome_of_each_format_gives_the_records_standings(
    standings, home, checks, version, times_verified
):
    shutil.copytree(SAMPLES / f"verified-{version}", home / "verified")
    found = standings(old=(SAMPLES / "record-1.fourhand").read_bytes())
    assert (found["matches"], found["unagreed"], len(checks)) == (1, 1, times_verified)
