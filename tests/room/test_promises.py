"""Nobody is dealt into a match that they did not agree to, or cannot get back to."""

import asyncio
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from p2p.device.disk import CannotStore
from p2p.room import host_link, joining, seating
from p2p.room.evening import Format
from p2p.room.returning import saved_rooms
from p2p.table.charter import Opening, Terms
from tests.room.venue import BOT, OPEN, at_a_venue, auto, begin, die, play, refusal, short, until

TWO = auto("Asha"), OPEN, BOT, BOT


def waiting(room):
    return asyncio.ensure_future(room.next_match())


async def settled(host, guest):
    """The guest has seen the room as it is, and the host has heard whatever it said to that."""
    await until(lambda: guest.evening == host.evening)
    await guest._settled.wait()
    guest.say("Bo", "well?")
    await until(lambda: host.talk)
    host.talk.clear()


LIES = {
    "hints": lambda e: e.but(terms=Terms.of(e.rules, hints=True)),
    "rules": lambda e: e.but(terms=Terms.of(short(9), hints=False)),
    "score": lambda e: e.but(opening=Opening((1, 0))),
    "name": lambda e: e.but(
        people=tuple(replace(p, name="Cy") if p.name == "Bo" else p for p in e.people),
        seats=tuple("Cy" if name == "Bo" else name for name in e.seats),
    ),
    "kind": lambda e: seating.amend(e, "Bo", kind="phone"),
    "another seat": lambda e: seating.amend(e, "Bot", device=e.person("Bo").device),
}


@pytest.mark.parametrize("lie", LIES)
@at_a_venue
async def test_a_guest_promises_nothing_but_what_it_agreed_to(venue, lie, monkeypatch):
    monkeypatch.setattr(joining, "NOTICE", 0)
    host = venue.host(*TWO, attended=True)
    guest = await venue.join(host, "Bo", attended=True)
    wait = waiting(guest)
    host._change(LIES[lie](host.evening))
    host.start("easy")
    await until(lambda: guest.evening.called)
    for _ in range(2):
        await guest._settled.wait()
    assert guest._kept.promised is None and guest.must_agree == (lie in ("hints", "rules", "score"))
    wait.cancel()


@at_a_venue
async def test_a_charter_other_than_the_promised_one_is_only_watched(venue):
    host = venue.host(*TWO)
    guest = await venue.join(host, "Bo")
    wait = waiting(guest)
    await until(lambda: host.evening.ready)
    other = seating.swap(host.evening, 0, 1)
    host._change(other.but(playing=other.charter(other.called).data))
    assert (await wait).players == {} and guest._kept.begun is None


@at_a_venue
async def test_new_rules_wait_for_a_person_to_agree(venue):
    host = venue.host(*TWO, attended=True)
    guest = await venue.join(host, "Bo", attended=True)
    starting = asyncio.ensure_future(begin(host, guest))
    host.set_rules(short(5), hints=True)
    host.start("easy")
    await settled(host, guest)
    assert guest.must_agree and not host.evening.playing
    guest.agree()
    assert [(match.rules.target, match.hints) for match in await starting] == [(5, True)] * 2


@at_a_venue
async def test_a_person_sees_a_last_moment_swap_before_their_device_promises(venue, monkeypatch):
    monkeypatch.setattr(joining, "NOTICE", 1000)
    host = venue.host(*TWO, attended=True)
    guest = await venue.join(host, "Bo", attended=True)
    starting = asyncio.ensure_future(begin(host, guest))
    host.swap(1, 2)
    host.start("easy")
    await settled(host, guest)
    assert guest.my_seats == [2] and guest._kept.promised is None
    guest._steady_at = 0
    assert (await starting)[1].names[2] == "Bo"


@at_a_venue
async def test_a_home_that_cannot_be_written_never_gets_a_seat(venue, home):
    host = venue.host(*TWO)
    guest = await venue.find(host)
    (home / "rooms" / guest._kept.key[:8].hex()).write_text("in the way")
    with pytest.raises(CannotStore):
        guest.enter([auto("Bo")])
    assert (await venue.join(host, "Cy")).my_seats == [1]


@at_a_venue
async def test_a_guest_who_dies_as_the_last_seat_fills_is_not_in_the_charter(venue):
    host = venue.host(*TWO)
    wait = waiting(host)
    await die(await venue.join(host, "Bo"))
    await until(lambda: host.evening.free == [1])
    match = await (await venue.join(host, "Cy")).next_match()
    assert match.names[1] == (await wait).names[1] == "Cy"


@pytest.mark.parametrize("way", ["resume", "join"])
@pytest.mark.parametrize("moment", ["promised", "begun"])
@at_a_venue
async def test_a_guest_who_dies_after_promising_comes_back_to_the_match(venue, way, moment):
    host = venue.host(*TWO, format=Format(matches=1))
    guest = await venue.join(host, "Bo", once=True)
    if moment == "promised":
        guest._hear = lambda link, message, hear=guest._hear: (
            None if getattr(message, "evening", guest.evening).playing else hear(link, message)
        )
    wait = waiting(guest)
    match = await host.next_match()
    await wait if moment == "begun" else wait.cancel()
    await die(guest)
    again = await (venue.resume("Bo") if way == "resume" else venue.join(host, "Bo"))
    (back,) = await begin(again)
    await asyncio.gather(match.run(), back.run())
    assert (back.table_id, list(back.players)) == (match.table_id, [1])


@at_a_venue
async def test_a_guest_who_dies_between_matches_is_back_for_the_next(venue):
    host = venue.host(*TWO)
    guest = await venue.join(host, "Bo")
    await play(host, guest)
    await die(guest)
    assert [match.names[1] for match in await begin(host, await venue.resume("Bo"))] == ["Bo", "Bo"]


@at_a_venue
async def test_joining_again_takes_the_old_seat_though_the_old_link_still_looks_alive(venue):
    host = venue.host()
    ghost = await venue.join(host, "Bo", seat=2)
    link, ghost._link = ghost._link, None
    await die(ghost)
    assert host.evening.person("Bo").here
    assert (await venue.join(host, "Bo")).my_seats == [2]
    assert host.evening.seats == ("Asha", None, "Bo", None)
    link.close()


@at_a_venue
async def test_someone_who_joins_again_hears_of_a_match_that_was_called_as_they_came_in(venue, monkeypatch):
    host = venue.host(auto("Asha"), OPEN, OPEN, BOT)
    ghost = await venue.join(host, "Bo", seat=2)
    link, ghost._link = ghost._link, None
    await die(ghost)
    dial, others = joining.dial, []

    async def after_the_last_seat_is_taken(*arguments):
        others.append(await venue.join(host, "Cy"))
        return await dial(*arguments)

    monkeypatch.setattr(joining, "dial", after_the_last_seat_is_taken)
    again = await venue.ask_in(host, "Bo")
    assert again.evening.called and again.evening.seats == ("Asha", "Cy", "Bo", "Bot")
    assert len({match.table_id for match in await begin(host, again, *others)}) == 1
    link.close()


@at_a_venue
async def test_a_seated_guest_waits_for_a_host_who_does_not_answer(venue, monkeypatch):
    host = venue.host(*TWO, format=Format(matches=1))
    guest = await venue.join(host, "Bo", once=True)
    dial, tries = host_link.dial, []

    async def asleep(network, addresses, *rest):
        tries.append(guest.host_away)
        if len(tries) < 45:
            raise host_link.Unreachable(addresses[0], "silent")
        return await dial(network, addresses, *rest)

    monkeypatch.setattr(host_link, "dial", asleep)
    monkeypatch.setattr(host_link, "REDIAL", 0)
    guest._link.close()
    await begin(host, guest)
    assert all(tries) and len(tries) == 45 and not guest.host_away


@at_a_venue
async def test_a_script_is_told_at_once_when_the_host_of_one_match_has_gone(venue):
    host = venue.host(format=Format(matches=1))
    guest = await venue.join(host, "Bo", once=True)
    await die(host)
    assert await refusal(guest.next_match()) == "closed"


@at_a_venue
async def test_a_host_that_restarts_has_the_same_code_queue_and_tally(venue):
    host = venue.host(auto("Asha"), OPEN, auto("Cy"), auto("Di"), format=Format(rotate="none"))
    guest = await venue.join(host, "Bo")
    queue = [await venue.join(host, name, waits=True) for name in ("Ed", "Flo")]
    await play(host, guest)
    await until(lambda: host.evening.played)
    await host._settled.wait()
    before = host.evening
    await die(host)
    again = await venue.resume("Asha")
    await until(lambda: queue[0].evening == again.evening and not queue[0].host_away)
    assert again.evening.waiting == ["Ed", "Flo"]
    assert (again.code, again.evening.tally, again.evening.seats) == (host.code, before.tally, before.seats)
    await begin(again, guest)


@at_a_venue
async def test_a_host_that_dies_before_counting_a_match_still_seats_the_queue(venue):
    host = venue.host(*map(auto, ["Asha", "Bo", "Cy", "Di"]), attended=True)
    await venue.join(host, "Ed", waits=True)
    host.start("easy")
    (match,) = await begin(host)
    await host._tasks.stop()
    await match.run()
    await die(host)
    again = await venue.resume("Asha")
    await until(lambda: again.evening.played)
    assert "Ed" in again.evening.seats


@at_a_venue
async def test_nothing_is_left_to_resume_once_the_room_has_closed(venue, home):
    host = venue.host(*TWO, format=Format(matches=1))
    guest = await venue.join(host, "Bo")
    await play(host, guest)
    assert await host.next_match() is None
    await host.close()
    assert await guest.next_match() is None
    await guest.close()
    assert not [*home.glob("rooms/*"), *home.glob("unfinished/*")]


def test_the_stored_room_of_format_1_opens_whole(home):
    (home / "rooms" / "sample").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "samples" / "room-1", home / "rooms" / "sample" / "room")
    ((kept, _),) = saved_rooms()
    evening = kept.evening
    assert kept.hosting and len(kept.code) == 8 and (evening.played, evening.format.best_of) == (1, 3)
    assert (evening.seats, evening.queue) == (("Asha", "Bo", "Cy", "Di"), ("Ed", "Flo"))
    assert sorted(evening.games) == [0, 1] and [line.won for line in evening.tally] == [1, 1, 0, 0]
