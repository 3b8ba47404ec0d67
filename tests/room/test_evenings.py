"""Whole rooms with real links, files and matches, on loopback."""

import asyncio
import shutil
import threading
from pathlib import Path

import pytest

from p2p.device import disk
from p2p.device.disk import CannotStore
from p2p.device.home import Home, NothingToResume
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.room.opening import RunOptions, resume_room
from p2p.room.state import Format
from p2p.room.storage import read_room
from p2p.standings.memory import Memory
from p2p.standings.totals import add_up
from p2p.table.events import DealOver, Dealt, MatchOver, Seated
from p2p.table.verify import verify
from tests.room.venue import (
    BOT,
    LOOPBACK,
    OPEN,
    at_a_venue,
    auto_player,
    begin,
    crash,
    play,
    queue,
    seats,
    start,
    until,
)
from tests.solo import play_here

SAMPLES = Path(__file__).parents[1] / "samples"
TWO = auto_player("Asha"), OPEN, BOT, BOT


def tally(room):
    return {person.name: (person.played, person.won) for person in room.state.tally}


def standings(records):
    return {line.names[0]: (line.played, line.won) for line in add_up(dict(Memory().verify(records))).players}


async def to_the_end(room):
    while match := await room.next_match():
        match.leave_unattended(0)
        await match.run()


@at_a_venue
async def test_one_computer_has_a_queue_and_a_tally_with_no_network(venue):
    room = await venue.host(*map(auto_player, "ABCD"), networked=False, format=Format(2))
    room.enter([auto_player("E")])
    await to_the_end(room)
    assert tally(room) == standings(Home().records()) and tally(room)["E"][0] == 1


@at_a_venue
async def test_a_host_who_sits_out_keeps_the_record_of_every_table(venue):
    host = await venue.host(OPEN, tables=2, target=1, format=Format(2))
    guests = [await venue.join(host, *names) for names in ("AB", "CD", "EF", "GH")]
    await asyncio.gather(*map(to_the_end, [host, *guests]))
    records = [path for path in Home().records() if path.stem.endswith(f"_w{host.key[:2].hex()}")]
    assert sorted(host.matches.tables.values()) == [1, 2] and len(tally(host)) == 8
    assert tally(host) == standings(records) == tally(guests[-1])


@at_a_venue
async def test_an_onlooker_follows_a_match_from_its_players_and_sees_no_hand(venue):
    host = await venue.host(OPEN, target=4)
    players = [await venue.join(host, *names) for names in ("AB", "CD")]
    zed = await venue.join(host, "Zed", plays=False)
    *matches, watched = await begin(*players, zed)
    await crash(host)
    await asyncio.gather(*(match.run() for match in (*matches, watched)))
    assert watched.ending == matches[0].ending and verify(watched.record).finished
    assert not any(event.hands for event in watched.told if isinstance(event, Dealt))


@at_a_venue
async def test_an_onlooker_follows_the_table_that_it_names(venue):
    host = await venue.host(*map(auto_player, "ABCD"), tables=2, target=99)
    host.enter(list(map(auto_player, "EFGH")))
    zed = await venue.find(host, "Zed")
    zed.follow(*zed.enter([Player("human", "Zed")], plays=False), at=2)
    _, watched = await begin(host, zed)
    assert (watched.names, list(zed.matches.tables.values())) == (tuple("EFGH"), [2])


@at_a_venue
async def test_the_queue_takes_a_leavers_seat_and_the_leaver_keeps_the_result(venue):
    host = await venue.host(
        auto_player("Asha"), OPEN, auto_player("Cy"), auto_player("Di"), target=12, format=Format(1)
    )
    bo, ed = await venue.join(host, "Bo"), await venue.join(host, "Ed", waits=True)
    match, leaving, waiting = await begin(host, bo, ed)
    await until(lambda: waiting.caught_up and any(isinstance(event, DealOver) for event in leaving.told))
    leaving.leave_after_deal([1])
    await host.until(lambda: "Ed" in seats(host))
    assert (seats(host)[1], queue(host)) == ("Ed", []) and any(isinstance(e, Seated) for e in match.told)
    await asyncio.gather(*map(to_the_end, (host, bo, ed)))
    assert tally(host) == standings([match.record]) and set(tally(host)) == {"Asha", "Bo", "Cy", "Di"}


@at_a_venue
async def test_a_sleeper_gets_the_record_from_a_host_who_sat_out_when_the_players_have_gone(venue):
    host = await venue.host(OPEN, attended=True)
    rest, bo = await venue.join(host, "Cy", "Di", "Ed"), await venue.join(host, "Bo")
    start(host)
    _, match, lost = await begin(host, rest, bo)
    await crash(bo)
    match.leave_unattended(drop_after=0)
    await host.until(lambda: host.state.played)
    await rest.close()
    bo = await venue.resume("Bo")
    (back,) = await begin(bo)
    back.leave_unattended(None)
    await back.run()
    assert back.record == lost.record and isinstance(back.ending, MatchOver) and verify(back.record).finished


@pytest.mark.parametrize("way", ["resume", "join"])
@at_a_venue
async def test_a_guest_who_dies_in_a_match_comes_back_as_the_same_person(venue, way):
    host = await venue.host(*TWO, target=4, format=Format(1))
    match, _ = await begin(host, bo := await venue.join(host, "Bo"))
    await crash(bo)
    bo = await (venue.resume("Bo") if way == "resume" else venue.join(host, "Bo"))
    await asyncio.gather(match.run(), play(bo), host.until(lambda: host.state.played))
    assert set(tally(host)) == {"Asha", "Bo"}


@at_a_venue
async def test_a_host_that_restarts_has_the_same_code_queue_and_tally(venue):
    host = await venue.host(
        *map(auto_player, ["Asha", "Bo", "Cy", "Di"]), attended=True, format=Format(rotate="none")
    )
    ed = await venue.join(host, "Ed", waits=True)
    start(host)
    await play(host)
    await host.until(lambda: host.state.played)
    await crash(host)
    again = await venue.resume("Asha")
    await ed.until(lambda: again.state.device(ed.key).linked)
    assert (again.code, queue(again), tally(again)) == (host.code, ["Ed"], tally(host))


@at_a_venue
async def test_a_newcomer_joins_the_new_host_by_the_old_code(venue):
    host = await venue.host(attended=True)
    bo = await venue.join(host, Player("human", "Bo"), attended=True, waits=True)
    await host.close()
    await bo.until(lambda: bo.hosting)
    await venue.join(bo, "Cy")
    assert (bo.code, seats(bo)) == (host.code, ("Cy", "Bo", None, None)) and not host.saved


@at_a_venue
async def test_a_queued_guest_whose_disk_fills_is_told_and_can_resume(venue, monkeypatch):
    host = await venue.host(*map(auto_player, "ABCD"), attended=True)
    ed = await venue.join(host, "Ed", waits=True)

    def full(path, *data, replace=disk.replace, **how):
        if path.parent == ed.folder:
            raise CannotStore(path, OSError(28, "No space left on device"))
        replace(path, *data, **how)

    with monkeypatch.context() as patch:
        patch.setattr(disk, "replace", full)
        await venue.join(host, "Flo", waits=True)
        with pytest.raises(CannotStore):
            await ed.next_match()
        await ed.close(leaving=False)
    await host.until(lambda: queue(host) == ["Flo"])
    await venue.resume("Ed")
    await host.until(lambda: queue(host) == ["Ed", "Flo"])


@at_a_venue
async def test_no_write_of_a_room_waits_on_the_event_loop(venue, monkeypatch):
    threads = set()
    monkeypatch.setattr(disk, "_sync", lambda handle: threads.add(threading.current_thread()))
    host = await venue.host(*TWO, format=Format(1))
    await asyncio.gather(to_the_end(host), to_the_end(guest := await venue.join(host, "Bo")))
    await asyncio.gather(host.close(), guest.close())
    assert threads and threading.current_thread() not in threads


@at_a_venue
async def test_nothing_is_left_to_resume_once_the_room_has_closed(venue, home):
    host = await venue.host(*TWO, format=Format(1))
    guest = await venue.join(host, "Bo")
    await asyncio.gather(to_the_end(host), to_the_end(guest))
    await asyncio.gather(host.close(), guest.close())
    assert not [*home.glob("rooms/*"), *home.glob("unfinished/*")]
    with pytest.raises(NothingToResume):
        await venue.resume(None)


@pytest.mark.parametrize("sample", ["room-1", "room-2"])
@at_a_venue
async def test_a_stored_room_opens_with_its_code_queue_series_and_tally(venue, home, sample):
    saved = read_room(SAMPLES / sample)
    (folder := home / "rooms" / saved.key[:8].hex()).mkdir(parents=True)
    shutil.copy(SAMPLES / sample, folder / "room")
    room = await venue.resume(None, attended=True)
    state = room.state
    assert room.hosting and (room.code.digits, state.played, state.format.best_of) == (saved.state.code, 1, 3)
    assert (seats(room), [state.person(who).name for who in state.queue]) == (
        ("Asha", "Bo", "Cy", "Di"),
        ["Ed", "Flo"],
    )
    assert sorted(state.table(1).games) == [0, 1] and [person.won for person in state.tally] == [1, 1, 0, 0]


@at_a_venue
async def test_an_evening_that_the_last_release_left_in_mid_match_is_played_to_its_end(venue, home):
    for device in ("host", "guest"):
        shutil.copytree(SAMPLES / "evening-1" / device, home, dirs_exist_ok=True, copy_function=shutil.copy)
    host = await venue.resume("Asha")
    guest = venue.closing(
        await resume_room(RunOptions(LOOPBACK, False, "easy"), None, "Bo", host._station.addresses[0])
    )
    assert (host.code.digits, queue(host), host.state.played) == ("69725373", ["Ed"], 1)
    await asyncio.gather(to_the_end(host), to_the_end(guest))
    assert guest.state.played == 3 and tally(guest) == standings(Home().records())


@pytest.mark.parametrize("sample", ["unfinished-1", "unfinished-2"])
@at_a_venue
async def test_a_match_that_was_stored_with_no_room_opens_in_one(venue, home, sample):
    shutil.copytree(SAMPLES / sample, home)
    (stored,) = Home().unfinished()
    room = await venue.resume(None)
    (match,) = await begin(room)
    assert match.resumed and (match.charter, seats(room)) == (stored.charter, stored.charter.names)


@at_a_venue
async def test_a_match_with_no_room_leads_on_to_another(venue):
    await play_here(
        choose_rules("all-fours", None, {"target": 1}),
        [*map(auto_player, "ABC"), Player("bot", "Bot", "easy")],
    ).close()
    room = await venue.resume(None)
    room.order(lambda state: state.but(format=Format(2)))
    await to_the_end(room)
    assert [played for played, _ in tally(room).values()] == [2, 2, 2]
