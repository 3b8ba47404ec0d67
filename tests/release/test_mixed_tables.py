"""Any mix of this release and the last either plays, or says who must update."""

import socket
from pathlib import Path

from tests.lan.timing import at, dawdler

SEATS = ("--seats", "me,open,easy,easy")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def host_and_guest(host_runs, guest_runs, *options, target=16):
    rules = ("all-fours", "--rule", f"target={target}")
    host = host_runs("asha", "host", *rules, *SEATS, "--port", free_port(), *options)
    return host, guest_runs("bo", "join", host.wait_for("hosting")["link"], "--auto", "easy")


def verified_by_both(fourhand, *programs):
    assert [program.finish() for program in programs] == [0] * len(programs)
    records = [program.wait_for("match-over")["record"] for program in programs]
    old, new = fourhand.old("cy", "verify", records[0]), fourhand.new("cy", "verify", *records)
    assert (old.finish(), new.finish()) == (0, 0)
    (then,), now = old.events, new.events[0]
    assert all(now[field] == then[field] for field in then.keys() - {"deals"})
    assert all(deal.items() <= again.items() for deal, again in zip(then["deals"], now["deals"], strict=True))
    return now


def test_a_match_begun_under_the_release_is_finished_by_one_device_that_has_updated(fourhand):
    host, guest = host_and_guest(fourhand.old, fourhand.old, "--auto", "easy", target=10)
    at("trick", guest, guest.process.kill)
    guest.finish()
    updated = fourhand.new("bo", "resume", "--auto", "easy")
    assert verified_by_both(fourhand, updated, host)["agreed"]
    assert updated.events[1] == guest.told("cards")[-1]


def test_a_device_that_the_release_dropped_takes_its_seat_back_after_updating(fourhand, tmp_path):
    auto, dawdle = dawdler(tmp_path)
    host, guest = host_and_guest(fourhand.old, fourhand.old, "--auto", auto, "--drop-after", 1)
    at("trick", guest, lambda: (guest.process.kill(), dawdle.touch()))
    host.wait_for("dropped")
    updated = fourhand.new("bo", "resume", "--auto", "easy")
    updated.wait_for("dropped")
    host.wait_for("move", len(host.told("move")) + 5)  # it asks with its next heartbeat
    dawdle.unlink()
    report = verified_by_both(fourhand, updated, host)
    assert report["returned"] and not report["agreed"]


def test_a_guest_is_told_that_the_host_must_update(fourhand):
    guest = host_and_guest(fourhand.old, fourhand.new, "--auto", "easy")[1]
    assert guest.finish() == 1 and "Update fourhand on the host's computer" in guest.events[-1]["message"]


def test_a_guest_is_told_to_update(fourhand):
    guest = host_and_guest(fourhand.new, fourhand.old, "--auto", "easy")[1]
    assert guest.finish() == 1 and "Update fourhand on this computer" in guest.events[-1]["message"]


def test_the_release_calls_a_new_record_newer_and_not_broken(fourhand):
    old = fourhand.old("cy", "verify", Path(__file__).parents[1] / "samples" / "record-2.fourhand")
    assert old.finish() == 2 and "newer version" in old.stderr
