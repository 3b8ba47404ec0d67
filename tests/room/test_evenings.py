"""Several matches in one room: onlookers, turns and standing in, over real links."""

import asyncio

import pytest

from p2p.device.players import Player
from p2p.net.link import Link
from p2p.room import progress, relay, standing_in
from p2p.room.evening import Format, Talk
from p2p.room.messages import Items
from p2p.room.watching import Watched
from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.record import Record
from p2p.table.verify import verify
from p2p.wire import Malformed
from tests.room.venue import BOT, OPEN, at_a_venue, auto, begin, play, until

TWO = auto("Asha"), OPEN, BOT, BOT


def told(match, *kinds):
    return [event for event in match.told if isinstance(event, kinds)]


def moves(match):
    return [(event.deal, event.seat, event.move) for event in told(match, events.Moved)]


@at_a_venue
async def test_one_computer_has_a_queue_and_a_tally_with_no_network(venue):
    room = venue.host(*map(auto, "ABCD"), network=None, format=Format(matches=2), score=(1, 0))
    assert room.admit(auto("a")) == "a 2" and room.evening.waiting == ["a 2"] and not room.links
    (first,), (second,) = await play(room), await play(room)
    assert "a 2" in second.names and await room.next_match() is None
    assert [verify(match.record).charter.opening.score for match in (first, second)] == [(1, 0), (0, 0)]
    assert sum(line.played for line in room.evening.tally) == 8


@at_a_venue
async def test_an_onlooker_who_comes_in_mid_deal_checks_it_all_and_sees_no_hand(venue):
    host = venue.host(*TWO, target=4)
    players = await begin(host, await venue.join(host, "Bo"))
    playing = asyncio.gather(*(match.run() for match in players))
    await until(lambda: moves(players[0]))
    (watched,) = await play(await venue.join(host, "Zed", plays=False))
    await playing
    assert moves(watched) == moves(players[1]) and watched.players == {}
    assert not any(event.hands for event in told(watched, events.Dealt))
    assert told(watched, events.Verified) == told(players[1], events.Verified)
    assert verify(watched.record).finished and host.evening.onlookers == ["Zed"]


@at_a_venue
async def test_the_host_can_sit_out_and_still_keeps_the_tally_and_feeds_onlookers(venue):
    host = venue.host(OPEN, name="Asha", target=4)
    host.admit(auto("Asha"), plays=False)
    rooms = [await venue.join(host, *names) for names in (["Bo", "Cy"], ["Di", "Ed"])]
    *players, own, other = await begin(*rooms, host, await venue.join(host, "Zed", plays=False))
    players[0].players[0] = Player("human", "Bo")
    playing = asyncio.gather(*(match.run() for match in (*players, own, other)))
    await until(lambda: told(other, events.Dealt))  # while the table waits for Bo, or before
    players[0].give_to_bot(0)
    await playing
    await until(lambda: rooms[0].evening.played)
    assert moves(own) == moves(other) and len(host.evening.tally) == 4


@at_a_venue
async def test_onlookers_who_stop_reading_are_sent_nothing_more_and_stop_nobody(venue, monkeypatch):
    host = venue.host(*TWO, target=4)
    guest, deaf = await venue.join(host, "Bo"), await venue.join(host, "Zed", plays=False)
    clogged = host._reception.links[deaf._kept.key]
    monkeypatch.setattr(Link, "unsent", property(lambda link: relay.WINDOW if link is clogged else 0))
    (match, _), (watched,) = await asyncio.gather(play(host, guest), begin(deaf))
    assert not watched.told
    monkeypatch.undo()
    await watched.run()
    assert moves(watched) == moves(match)


@at_a_venue
async def test_an_onlooker_takes_no_item_that_does_not_check_and_can_start_over(venue, tmp_path):
    (match,) = await play(venue.host(*map(auto, "ABCD"), network=None))
    charter, *frames = Record(match.record.read_bytes()).frames()
    charter, half = Charter.read(charter), len(frames) // 2
    watched = venue.closing(Watched(charter, tmp_path / "watched", None, True, []))
    bent = frames[half][:-1] + bytes([frames[half][-1] ^ 1])
    watched.hear(Items(charter.id, True, (*frames[:half], bent, *frames[half + 1 :]), more=False))
    await watched.level.wait()
    assert watched.garbled and not watched.ended
    watched.hear(Items(charter.id, True, tuple(frames), more=False))
    await watched.run()
    watched.told = []
    watched.subscribe(watched.told.append)
    assert moves(watched) == moves(match) and watched.record.read_bytes() == match.record.read_bytes()


@at_a_venue
async def test_an_onlooker_says_so_if_the_host_passes_on_a_false_record(venue):
    host = venue.host(*TWO, target=4)
    await begin(host, await venue.join(host, "Bo"))
    onlooker = await venue.join(host, "Zed", plays=False)
    (watched,) = await begin(onlooker)
    await watched.level.wait()
    host._reception.tell_all(Items(bytes.fromhex(watched.table_id), False, (b"junk",), more=False))
    await onlooker.cut_short()
    with pytest.raises(Malformed, match="does not check"):
        await onlooker.next_match()


@at_a_venue
async def test_talk_in_the_room_is_cleaned_limited_and_only_ones_own(venue):
    host = venue.host()
    guest = await venue.join(host, "Bo")
    guest.say("Asha", "I give up")
    for number in range(8):
        guest.say("Bo", f"\x1b[2Jhello {number}")
    guest.watch("Bo")
    await until(lambda: guest.evening.onlookers)
    assert list(guest.talk) == list(host.talk) == [Talk("Bo", f"hello {number}") for number in range(5)]


async def run_until_cut_short(room, match):
    running = asyncio.ensure_future(match.run())
    await room.cut_short()
    running.cancel()


@at_a_venue
async def test_a_newcomer_stands_in_for_a_bot_and_the_score_is_carried(venue, home):
    host = venue.host(*TWO, target=30, score=(5, 3))
    rooms = [host, await venue.join(host, "Bo"), await venue.join(host, "Cy", waits=True)]
    rooms.append(await venue.join(host, "Zed", plays=False))
    old = await begin(*rooms)
    rooms[2].ask_seat("Cy", 3)
    await asyncio.gather(*map(run_until_cut_short, rooms, old))
    new = await begin(*rooms)
    assert [list(match.players) for match in new] == [[0, 2], [1], [3], []]
    opening = Charter.read(host.evening.playing).opening
    assert opening.continues.hex() == old[0].table_id and host.evening.played == 0
    assert {told(match, events.DealOver)[-1].state.score for match in old} == {opening.score} != {(0, 0)}
    assert old[0].private.exists() and old[1].private.exists()
    playing = asyncio.gather(*(match.run() for match in new))
    await until(lambda: len(list(home.glob("unfinished/*"))) == 3)
    assert not old[0].private.exists() and not old[1].private.exists()
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)


@at_a_venue
async def test_a_newcomer_stands_in_for_a_leaver_only_if_the_people_at_the_table_agree(venue):
    host = venue.host(auto("Asha"), OPEN, Player("human", "Di", "easy"), BOT, target=30, attended=True)
    leaver, newcomer = await venue.join(host, "Bo"), await venue.join(host, "Cy", waits=True)
    host.start("easy")
    match, _, watched = await begin(host, leaver, newcomer)
    await leaver.close()
    match.leave_unattended(drop_after=0)
    playing = asyncio.gather(run_until_cut_short(host, match), run_until_cut_short(newcomer, watched))
    await until(lambda: newcomer.evening.dropped == (1,))
    for yes in (False, True):
        newcomer.ask_seat("Cy", 1)
        await until(lambda: host.question)
        host.answer(yes)
        assert bool(host.evening.stand_in) == yes
    await playing
    assert (await begin(host, newcomer))[0].names == ("Asha", "Cy", "Di", "Bot")


@at_a_venue
async def test_a_stand_in_who_is_never_ready_holds_nothing_up_and_its_charter_undoes_nothing(
    venue, monkeypatch
):
    host = venue.host(*TWO, target=30)
    bo, cy = await venue.join(host, "Bo"), await venue.join(host, "Cy", waits=True)
    *matches, _ = await begin(host, bo, cy)
    monkeypatch.setattr(cy._players, "respond", lambda *_: None)
    cy.ask_seat("Cy", 3)
    playing = asyncio.gather(*(match.run() for match in matches))
    await until(lambda: len(host.evening.ready) == 2)
    called = standing_in.reseated(host.evening)
    stale, deals = bo._kept.promised, len(told(matches[1], events.Committed))
    monkeypatch.setattr(progress, "LONGEST_HOLD", 0)
    await until(lambda: len(told(matches[1], events.Committed)) > deals)
    assert host.evening.stand_in is None and Charter.read(stale).opening.continues
    assert await bo._players.adopt(called.but(playing=stale), None) is None
    assert matches[1].private.exists()
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)
