"""Dead batteries, pulled cables, new addresses, and a host who goes home."""

import time

import pytest

from tests.lan.outcome import ONE_DEAL, agreed_report
from tests.lan.timing import MOMENTS, at, slow_bot


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("seat", [0, 2], ids=["host", "joiner"])
def test_kill_and_resume(lab, seat, moment):
    programs = lab.table(*ONE_DEAL)
    first = programs[seat]
    at(moment, first, first.process.kill)
    first.finish()
    assert programs[1].wait_for("waiting")["seats"] == [seat]
    programs[seat] = again = lab.fourhand(seat + 1, "resume", "--auto", "easy")
    report = agreed_report(lab, programs)
    assert len(report["deals"]) == 1 and not report["dropped"]
    assert again.events[0] == first.told("started")[0]
    if moment == "trick":
        assert again.events[1] == first.told("cards")[-1]


def test_all_four_stop_tonight_and_resume_tomorrow_at_new_addresses(lab):
    programs = lab.table(*ONE_DEAL)
    at("trick", programs[0], lambda: [program.process.kill() for program in programs])
    for k in (1, 2, 3, 4):
        programs[k - 1].finish()
        lab.run(k, f"ip address flush dev eth0 && ip address add 10.77.0.{k + 100}/24 dev eth0")
    assert agreed_report(lab, [lab.fourhand(k, "resume", "--auto", "easy") for k in (1, 2, 3, 4)])["agreed"]


def heard_the_same(programs):
    shared = [program.told("committed", "move", "deal-over") for program in programs]
    return all(events == shared[0] for events in shared)


def test_a_cable_pulled_for_twenty_seconds(lab):
    programs = lab.table(*ONE_DEAL)
    at("shuffle", programs[2], lambda: lab.cable(3, plugged=False))
    time.sleep(20)
    assert [programs[seat].told("waiting")[-1]["seats"] for seat in (0, 1, 3)] == [[2]] * 3
    lab.cable(3, plugged=True)
    assert agreed_report(lab, programs)["agreed"] and heard_the_same(programs)


def test_every_address_changes_in_the_middle_of_a_deal(lab):
    def renumber():
        for k in (1, 2, 3, 4):
            lab.run(k, f"ip address flush dev eth0 && ip address add 10.77.0.{k + 100}/24 dev eth0")

    programs = lab.table(*ONE_DEAL)
    at("shuffle", programs[0], renumber)
    assert agreed_report(lab, programs)["agreed"] and heard_the_same(programs)
    assert programs[0].told("waiting")


def test_the_host_goes_for_good_and_the_rest_finish(lab):
    host, *rest = lab.table("court-piece", "--rule", "target=2", options=("--drop-after", 5))
    at("trick", host, host.process.kill)
    report = agreed_report(lab, rest)
    assert report["dropped"] == [{"deal": 1, "seats": [0], "by": [1, 2, 3]}] and not report["agreed"]
    assert report["deals"][0]["score"] == [0, 1] and report["deals"][0]["deck"] is None
    for program in rest:
        assert [(event["event"], event["seats"]) for event in program.told("waiting", "dropped")][-2:] == [
            ("waiting", [0]),
            ("dropped", [0]),
        ]
        assert all(event["seat"] != 0 for event in program.told("cards"))
    assert lab.answer(1, "verify")[0] == 3


def test_a_dropped_player_resumes_and_takes_the_seat_back(lab, tmp_path):
    auto, dawdle = slow_bot(tmp_path)  # so that the match is not over before the player is back
    host = lab.fourhand(1, "host", "--seats", "me,open,easy,easy", "--auto", auto, "--drop-after", 1)
    guest = lab.fourhand(2, "join", host.wait_for("hosting")["code"], "--auto", "easy")
    at("trick", guest, lambda: (guest.process.kill(), dawdle.touch()))
    host.wait_for("dropped")
    again = lab.fourhand(2, "resume", "--auto", "easy")
    again.wait_for("reached")
    dawdle.write_text("0.3")
    again.wait_for("returned")
    dawdle.unlink()
    report = agreed_report(lab, [host, again])
    ((deal, seats),) = (back.values() for back in report["returned"])
    assert seats == [1, 3] and report["agreed"] and not host.told("back")
    assert {event["deal"] for event in again.told("cards")} == {1, *range(deal, len(report["deals"]) + 1)}
