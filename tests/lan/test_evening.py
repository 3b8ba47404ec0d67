"""An evening of three matches: six devices take turns at the table, and a seventh looks on."""

from itertools import pairwise
from types import SimpleNamespace

import pytest

from tests.lan.timing import waits_for_go

MACHINES = 7
NAMES = ["Asha", "Bo", "Cy", "Di", "Ed", "Flo"]
RULES = ("all-fours", "--rule", "target=4")  # no kick can win it, so somebody has to move


@pytest.fixture
def evening(lab, tmp_path):
    """Four are seated and two wait. Nobody moves until `go` exists."""
    auto = ("--auto", waits_for_go(tmp_path))
    host = lab.fourhand(1, "host", *RULES, "--matches", 3, "--name", "Asha", *auto)
    code = host.wait_for("hosting")["code"]

    def join(machine):
        return lab.fourhand(machine, "join", code, "--queue", "--name", NAMES[machine - 1], *auto)

    players = [host, *map(join, (2, 3, 4))]
    onlooker = lab.fourhand(7, "watch", code, "--name", "Zed")
    host.wait_for("started")
    for place in (1, 2):
        players.append(join(4 + place))
        assert players[-1].wait_for("queued")["place"] == place
    onlooker.wait_for("watching")
    return SimpleNamespace(players=players, onlooker=onlooker, auto=auto, code=code, go=tmp_path / "go")


def matches_of(evening, lab, homes):
    """Everyone leaves content, with three matches each. Returns who played in each, and who won."""
    onlooker, programs = evening.onlooker, [*evening.players, evening.onlooker]
    assert [program.finish() for program in programs] == [0] * len(programs), [p.stderr for p in programs]
    assert all(program.events[-1] == {"event": "closed", "matches": 3} for program in programs)
    assert not onlooker.told("cards") and all(start["mine"] == [] for start in onlooker.told("started"))
    counting = [lab.fourhand(machine, "standings") for machine in homes]
    assert [program.finish() for program in counting] == [0] * len(homes)
    standings = [program.events[0] for program in counting]
    assert all(each == standings[0] for each in standings), standings
    assert (standings[0]["matches"], standings[0]["unagreed"], standings[0]["left_out"]) == (3, 0, [])
    matches = zip(onlooker.told("started"), onlooker.told("match-over"), strict=True)
    return [(start["names"], end["winner"]) for start, end in matches]


def test_losers_get_up_and_every_home_counts_three_matches(lab, evening):
    evening.go.touch()
    matches, waiting = matches_of(evening, lab, homes=range(1, 8)), {"Ed", "Flo"}
    for (names, winner), (following, _) in pairwise(matches):
        assert following[winner::2] == names[winner::2] and set(following[1 - winner :: 2]) == waiting
        waiting = set(names[1 - winner :: 2])
    for player in evening.players:
        assert player.told("move", "deal-over") == evening.onlooker.told("move", "deal-over")
        assert {event["seat"] for event in player.told("cards")} <= {
            seat for start in player.told("started") for seat in start["mine"]
        }


def test_the_host_is_killed_between_matches_and_a_queued_guest_vanishes(lab, evening):
    host = evening.players[0]
    evening.players.pop(4).kill()
    assert evening.players[4].wait_for("queued", count=2)["place"] == 1
    host.on_event = lambda event: event["event"] == "match-over" and host.process.kill()
    evening.go.touch()
    host.finish()
    evening.players[0] = again = lab.fourhand(1, "resume", *evening.auto)
    assert again.wait_for("hosting")["code"] == evening.code
    (first, winner), (second, _), (third, _) = matches_of(evening, lab, homes=(1, 2, 3, 4, 6, 7))
    assert second[winner::2] == first[winner::2] and set(second) - set(first) == {"Flo"}
    assert "Ed" not in third


def test_a_guest_who_died_in_the_lobby_has_the_old_seat_from_a_new_address_and_goes_after_one_match(lab):
    host = lab.fourhand(1, "host", "all-fours", "--rule", "target=1", "--matches", 2, "--auto", "random")
    join = ("join", host.wait_for("hosting")["code"], "--auto", "random")
    ghost = lab.fourhand(2, *join, "--name", "Bo", "--seat", 2, "--seats", "me,easy")
    while [table["free"] for table in lab.answer(3, "tables", "--wait", 2)[1]] != [1]:
        assert ghost.process.poll() is None, ghost.stderr
    lab.run(2, "ip address flush dev eth0")  # so that the host is not told
    ghost.kill()
    lab.run(2, "ip address add 10.77.0.102/24 dev eth0")
    again = lab.fourhand(2, *join, "--name", "Bo", "--seat", 2, "--seats", "me,easy")
    last = lab.fourhand(3, *join, "--name", "Cy", "--seat", 3)
    assert again.finish() == last.finish() == 0 and again.events[-1]["event"] == "match-over"
    first, second = (host.wait_for("started", count)["names"] for count in (1, 2))
    assert first[2] == "Bo" and "Bo 2" not in first and not {"Bo", "Cy"} & set(second)
    assert host.finish() == 0 and host.events[-1] == {"event": "closed", "matches": 2}


def test_the_host_is_killed_for_good_in_the_first_of_three_matches_and_all_three_are_played(lab, tmp_path):
    options = ("--auto", waits_for_go(tmp_path), "--drop-after", 3)
    host = lab.fourhand(1, "host", *RULES, "--matches", 3, "--name", "Asha", *options)
    code = host.wait_for("hosting")["code"]
    guests = [lab.fourhand(k, "join", code, "--queue", "--name", NAMES[k - 1], *options) for k in (2, 3, 4)]
    host.wait_for("committed")
    guests.append(lab.fourhand(5, "join", code, "--queue", "--name", "Ed", *options))
    guests[-1].wait_for("started")
    host.kill()
    heir = guests[0].wait_for("host-changed")["name"]
    guests.append(lab.fourhand(6, "watch", code, "--name", "Zed"))
    guests[-1].wait_for("started")
    (tmp_path / "go").touch()

    assert [guest.finish() for guest in guests] == [0] * 5, [guest.stderr for guest in guests]
    assert all([event["name"] for event in guest.told("host-changed")] == [heir] for guest in guests[:4])
    assert guests[NAMES.index(heir) - 1].wait_for("hosting")["code"] == code
    assert [len(guest.told("match-over")) for guest in guests[:4]] == [3] * 4
    assert all(guest.events[-1] == {"event": "closed", "matches": 3} for guest in guests)
    assert guests[-1].events[0]["event"] == "watching"
    _, standings = lab.answer(NAMES.index(heir) + 1, "standings")
    assert (standings["matches"], standings["left_out"]) == (3, [])
    for line in standings["players"]:
        assert f"{line['won']} {line['played']} {line['name']}" in " ".join(guests[0].stderr.split())


def test_with_no_mdns_the_room_follows_a_host_whose_address_changes(lab):
    options = ("--auto", "random", "--no-mdns")
    host = lab.fourhand(1, "host", "all-fours", "--rule", "target=1", "--matches", 2, *options)
    link = host.wait_for("hosting")["link"]
    bo = lab.fourhand(2, "join", link, "--queue", "--seats", "me,human:Di,human:Flo", *options)
    host.on_event = lambda event: (
        event["event"] == "match-over"
        and not host.told("match-over")
        and lab.run(1, "ip address flush dev eth0 && ip address add 10.77.0.101/24 dev eth0")
    )
    assert bo.finish() == host.finish() == 0 and bo.events[-1] == {"event": "closed", "matches": 2}


def test_two_tables_play_at_once_and_the_host_keeps_every_record(lab, tmp_path):
    host = lab.fourhand(1, "host", *RULES, "--tables", 2, "--matches", 2, "--seats", "open,open,open,open")
    join = ("join", host.wait_for("hosting")["code"], "--auto", waits_for_go(tmp_path))
    second = lab.fourhand(6, "watch", join[1], "--table", 2)
    second.wait_for("watching")
    pairs = [lab.fourhand(k, *join, "--seats", f"human:A{k},human:B{k}") for k in (2, 3, 4, 5)]
    for program in (*pairs, second):  # or the first match could end before the last pair had come
        program.wait_for("started")
    (tmp_path / "go").touch()

    assert [program.finish() for program in (host, second, *pairs)] == [0] * 6
    assert sorted(event["at"] for event in host.told("match-over")) == [1, 2]
    assert {event["at"] for event in second.told("started", "move", "match-over")} == {2}
    assert sorted(pair.told("match-over")[0]["at"] for pair in pairs) == [1, 1, 2, 2]
    assert len(lab.answer(1, "standings")[1]["players"]) == 8
