"""Tournaments from the first entry to the champions, on laptops that each bring one to three people."""

from collections import Counter
from itertools import chain
from pathlib import Path

from tests.lan.outcome import ONE_DEAL
from tests.lan.timing import waits_for_go

MACHINES = 5
PAIRS = [("Asha", "Abe"), ("Bo", "Bea"), ("Cy", "Cat"), ("Di", "Dev"), ("Ed", "Eve")]
NINE = [("Asha", "Abe", "Ann"), ("Bo", "Bea", "Ben"), ("Cy", "Cat"), ("Di",)]


def gather(lab, parties, *tournament, options=("--auto", "easy")):
    """The first party hosts."""

    def seats(party, spare=0):
        return "--seats", ",".join([*(f"human:{name}" for name in party), *["open"] * spare])

    entries = ("--players", sum(map(len, parties)), *seats(parties[0], 4 - len(parties[0])))
    host = lab.fourhand(1, "host", *ONE_DEAL, "--tournament", *tournament, *entries, *options)
    code = host.wait_for("hosting")["code"]
    guests = enumerate(parties[1:], start=2)
    return [host, *(lab.fourhand(k, "join", code, *seats(party), *options) for k, party in guests)]


def outcome(programs):
    """Every device is told the same rounds and champions, and then exits content."""
    assert [program.finish() for program in programs] == [0] * len(programs), [p.stderr for p in programs]
    assert not any("Traceback" in program.stderr for program in programs), [p.stderr for p in programs]
    told = [program.told("round", "champion") for program in programs]
    assert all(each == told[0] for each in told), told
    for program in programs:
        kinds = [event["event"] for event in program.events]
        assert kinds[kinds.index("champion") :] == ["champion", "closed"]
    *rounds, champion = told[0]
    assert [each["round"] for each in rounds] == list(range(1, len(rounds) + 1))
    return rounds, champion["names"]


def results(lab):
    """What `verify` finds in the host's records, by the four who played."""
    records = sorted(Path(lab.folder, "pc1", "records").glob("*.fourhand"))
    checks = [lab.fourhand(1, "verify", record) for record in records]
    assert [check.finish() for check in checks] == [0] * len(checks)
    return {tuple(check.events[0]["names"]): check.events[0] for check in checks}


def check_knockout(lab, rounds, champions):
    played, still_in = results(lab), set(PAIRS)
    assert [(len(each["tables"]), len(each["byes"])) for each in rounds] == [(1, 6), (2, 0), (1, 0)]
    for each in rounds:
        drawn = {tuple(names[team::2]) for names in each["tables"] for team in (0, 1)}
        assert drawn | set(zip(each["byes"][::2], each["byes"][1::2], strict=True)) == still_in
        still_in -= {tuple(names[1 - played[tuple(names)]["winner"] :: 2]) for names in each["tables"]}
    assert still_in == {tuple(champions)} and len(played) == 4


def check_mixer(lab, rounds, champions):
    played, merit = results(lab), {name: (0, 0) for party in NINE for name in party}
    tables = [tuple(names) for each in rounds for names in each["tables"]]
    assert all(sorted(chain(each["byes"], *each["tables"])) == sorted(merit) for each in rounds)
    assert set(Counter(frozenset(names[team::2]) for names in tables for team in (0, 1)).values()) == {1}
    assert len({name for each in rounds for name in each["byes"]}) == len(rounds)
    assert sorted(played) == sorted(tables)
    for names, report in played.items():
        for seat, name in enumerate(names):
            margin = report["score"][seat % 2] - report["score"][1 - seat % 2]
            merit[name] = merit[name][0] + (report["winner"] == seat % 2), merit[name][1] + margin
    assert set(champions) == {name for name in merit if merit[name] == max(merit.values())}


def test_a_knockout_of_five_pairs(lab):
    programs = gather(lab, PAIRS, "knockout")
    rounds, champions = outcome(programs)
    check_knockout(lab, rounds, champions)
    started = [(event["at"], event["names"]) for event in programs[0].told("started")]
    assert sorted(started) == sorted(table for each in rounds for table in enumerate(each["tables"], start=1))


def test_a_mixer_of_nine(lab):
    rounds, champions = outcome(gather(lab, NINE, "mixer", "--rounds", 3))
    assert len(rounds) == 3
    check_mixer(lab, rounds, champions)


def kill_a_guest(programs, parties):
    """One that holds its cards in round 1. Returns its number."""
    playing = set(chain(*programs[0].wait_for("round")["tables"]))
    victim = max(number for number, party in enumerate(parties) if set(party) & playing)
    programs[victim].wait_for("cards")
    programs[victim].kill()
    return victim


def kill_the_host_and_resume_it(lab, programs, auto):
    """Round 1 is played, and the host is killed as soon as it has drawn round 2."""
    host = programs[0]
    host.on_event = lambda event: event.get("round") == 2 and host.process.kill()
    (lab.folder / "go").touch()
    assert host.finish() == -9
    programs[0] = lab.fourhand(1, "resume", *auto)
    assert programs[0].wait_for("round") == host.told("round")[1]
    programs[0].events.insert(0, host.told("round")[0])


def test_a_knockout_outlives_a_device_that_is_killed_for_good_and_a_host_that_is_resumed(lab):
    auto = ("--auto", waits_for_go(lab.folder), "--drop-after", 15)  # too long for a guest to take over
    programs = gather(lab, PAIRS, "knockout", options=auto)
    victim = kill_a_guest(programs, PAIRS)
    del programs[victim]
    kill_the_host_and_resume_it(lab, programs, auto)
    rounds, champions = outcome(programs)
    assert len(rounds) == 3 and tuple(champions) in set(PAIRS) - {PAIRS[victim]}


def test_a_mixer_outlives_a_device_and_a_host_that_are_killed_and_resumed(lab):
    auto = ("--auto", waits_for_go(lab.folder))
    programs = gather(lab, NINE, "mixer", "--rounds", 2, options=auto)
    victim = kill_a_guest(programs, NINE)
    programs[victim] = lab.fourhand(victim + 1, "resume", *auto)
    kill_the_host_and_resume_it(lab, programs, auto)
    check_mixer(lab, *outcome(programs))
