"""The network parts, both sides go on, and the network heals."""

import pytest

from tests.lan.outcome import agreed_report
from tests.lan.timing import at, slow_bot


def sit(lab, devices, *options):
    seats = ["--seats", "me,open,easy,easy"] if devices == 2 else []
    host = lab.fourhand(1, "host", "all-fours", "--rule", "target=20", *seats, *options)
    link = host.wait_for("hosting")["link"]
    return [host, *(lab.fourhand(k, "join", link, "--seat", k - 1, *options) for k in range(2, devices + 1))]


def since_the_split(program):
    """What it printed after `rejoined`, which voids all before it."""
    return program.events[program.events.index(program.told("rejoined")[-1]) + 1 :]


@pytest.mark.parametrize("sides", [([1], [2]), ([1, 2, 3], [4]), ([1, 2], [3, 4])], ids=["1|1", "3|1", "2|2"])
def test_sides_that_both_went_on_end_with_one_result(lab, firewall, tmp_path, sides):
    def part():
        dawdle.touch()
        for machine in sides[0]:
            firewall(machine, "ip saddr { " + ", ".join(f"10.77.0.{k}" for k in sides[1]) + " } drop")
        for machine in sides[1]:
            firewall(machine, "ip saddr { " + ", ".join(f"10.77.0.{k}" for k in sides[0]) + " } drop")

    auto, dawdle = slow_bot(tmp_path)
    programs = sit(lab, len(sides[0] + sides[1]), "--auto", auto, "--drop-after", 3)
    at("trick", programs[0], part)
    drops = [program.wait_for("dropped") for program in programs]
    assert len({tuple(drop["by"]) for drop in drops}) == 2
    for machine in sides[0] + sides[1]:
        lab.run(machine, "nft flush ruleset")
    equal = len(sides[0]) == len(sides[1])
    leavers = programs if equal else programs[-1:]
    dawdle.write_text("0.3")  # so that the match is not over before everyone is back
    rejoined = [program.wait_for("rejoined") for program in leavers]
    dawdle.unlink()

    report = agreed_report(lab, programs)
    assert report["agreed"] and all(program.told("reached") for program in programs)
    assert (bool(report["voided_by"]), bool(report["returned"])) == (equal, not equal)
    assert report["deals"][0]["how"] == ("redeal" if equal else "forfeit")
    for program, event in zip(leavers, rejoined, strict=True):
        assert since_the_split(program)[0] == program.told("started")[0] and event["deal"] == 1
    side_games = list(tmp_path.rglob("*.side-game-*"))
    exit_code, side_game = lab.answer(1, "verify", side_games[0])
    assert (len(side_games), exit_code, side_game["side_game"]) == (len(leavers), 3, True)
    assert lab.answer(len(programs), "verify", "--agreed")[0] == 0
