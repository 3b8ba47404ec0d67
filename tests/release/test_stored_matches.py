"""What a released program stored opens whole, and a table with one only says who must update."""

import socket
from pathlib import Path

from tests.lan.timing import at, slow_bot

SEATS = ("--seats", "me,open,easy,easy")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def host_and_guest(host_runs, guest_runs, *options, target=20):
    rules = ("all-fours", "--rule", f"target={target}")
    host = host_runs("asha", "host", *rules, *SEATS, "--port", free_port(), *options)
    return host, guest_runs("bo", "join", host.wait_for("hosting")["link"], "--auto", "easy")


def verified(fourhand, *programs):
    records = [program.wait_for("match-over")["record"] for program in programs]
    assert [program.finish() for program in programs] == [0] * len(programs)
    verifying = fourhand.new("cy", "verify", *records)
    assert verifying.finish() == 0
    return verifying.events[0]


def test_a_match_begun_under_a_release_resumes_with_the_same_cards(fourhand, tmp_path):
    auto, dawdle = slow_bot(tmp_path)
    dawdle.write_text("0.2")
    old = host_and_guest(fourhand.old, fourhand.old, "--auto", auto, target=10)
    at("trick", old[1], lambda: [program.process.kill() for program in old])
    for program in old:
        program.finish()
    new = [fourhand.new(home, "resume", "--auto", "easy") for home in ("asha", "bo")]
    report = verified(fourhand, *new)
    assert (
        report["agreed"] and report["version"] < 3 and report["table"] == old[0].told("started")[0]["table"]
    )
    then, now = old[1].told("cards")[-1], new[1].told("cards")[0]
    assert then.items() <= now.items()


def test_a_device_that_a_release_dropped_takes_its_seat_back_by_a_sequel(fourhand, tmp_path):
    auto, dawdle = slow_bot(tmp_path)
    host, guest = host_and_guest(fourhand.old, fourhand.old, "--auto", auto, "--drop-after", 1)
    at("trick", guest, lambda: (guest.process.kill(), dawdle.touch()))
    host.wait_for("dropped")
    host.kill()
    dawdle.write_text("0.3")
    new = [fourhand.new("asha", "resume", "--auto", auto), fourhand.new("bo", "resume", "--auto", "easy")]
    new[1].wait_for("returned")
    dawdle.unlink()
    report = verified(fourhand, *new)
    assert report["dropped"] and report["returned"] and report["agreed"]


def test_a_record_that_a_release_writes_keeps_its_report(fourhand):
    solo = fourhand.old(
        "asha", "play", "hokm", "--rule", "target=1", "--auto", "easy", "--seats", "me,easy,easy,easy"
    )
    record = solo.wait_for("match-over")["record"]
    old, new = fourhand.old("cy", "verify", record), fourhand.new("cy", "verify", record)
    assert (old.finish(), new.finish()) == (0, 0)
    (then,), (now,) = old.events, new.events
    assert all(now[field] == then[field] for field in then.keys() - {"deals"})
    assert all(deal.items() <= again.items() for deal, again in zip(then["deals"], now["deals"], strict=True))


def test_a_guest_is_told_that_the_host_must_update(fourhand):
    guest = host_and_guest(fourhand.old, fourhand.new, "--auto", "easy")[1]
    assert guest.finish() == 1 and "Update fourhand on the host's computer" in guest.events[-1]["message"]


def test_a_guest_is_told_to_update(fourhand):
    guest = host_and_guest(fourhand.new, fourhand.old, "--auto", "easy")[1]
    assert guest.finish() == 1 and "Update fourhand on this computer" in guest.events[-1]["message"]


def test_a_release_calls_a_new_record_newer_and_not_broken(fourhand):
    old = fourhand.old("cy", "verify", Path(__file__).parents[1] / "samples" / "record-3.fourhand")
    assert old.finish() == 2 and "newer version" in old.stderr
