"""A player who was dropped comes back when the room has moved on."""

import asyncio
import math

import pytest

from p2p.device import connection
from p2p.room import match_call, progress
from p2p.table.events import MatchOver
from p2p.table.verify import verify
from tests.room.test_evenings import run_until_cut_short
from tests.room.venue import BOT, OPEN, at_a_venue, auto, begin, die, play, until


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(match_call, "GRACE", 0)
    monkeypatch.setattr(connection, "LINGER", 0)
    monkeypatch.setattr(progress, "UNANSWERED", math.inf)


async def lose_bo(venue, host, *others):
    """Bo dies as the match begins, and the rest are ready to go on without him."""
    bo = await venue.join(host, "Bo")
    host.start("easy")
    *matches, lost = await begin(host, *others, bo)
    await die(bo)
    for match in matches:
        match.leave_unattended(drop_after=0)
    return matches, lost


@pytest.mark.parametrize("keeper", ["host", "guest"])
@at_a_venue
async def test_any_player_hands_over_the_record_during_the_next_match(venue, keeper):
    host = venue.host(auto("Asha"), OPEN, OPEN, BOT, attended=True)
    cy = await venue.join(host, "Cy", seat=2)
    matches, lost = await lose_bo(venue, host, cy)
    await asyncio.gather(*(match.run() for match in matches))
    await until(lambda: host.evening.played)
    host.start("easy")
    await begin(host, cy)
    await die(cy if keeper == "host" else host)
    (back,) = await play(await venue.resume("Bo"))
    assert (back.record, list(back.players)) == (lost.record, [1])
    assert back.told[-1] == matches[0].told[-1] and isinstance(back.told[-1], MatchOver)
    assert verify(back.record).finished


@at_a_venue
async def test_a_host_who_sat_out_hands_it_over_when_the_players_have_gone_home(venue, monkeypatch):
    monkeypatch.setattr(progress, "UNANSWERED", 0)
    host = venue.host(OPEN, name="Asha", attended=True)
    rest = await venue.join(host, "Cy", "Di", "Ed")
    (watched, match), lost = await lose_bo(venue, host, rest)
    await asyncio.gather(match.run(), watched.run())
    await rest.close()
    bo = await venue.resume("Bo")
    await run_until_cut_short(bo, await bo.next_match())
    (back,) = await play(bo)
    assert back.table_id == lost.table_id and verify(back.record).finished
    await bo.close()
    assert not lost.private.exists()


@at_a_venue
async def test_someone_whose_seat_has_gone_to_a_stand_in_is_let_into_the_room(venue):
    host = venue.host(auto("Asha"), OPEN, auto("Di"), BOT, target=60, attended=True)
    bo, cy = await venue.join(host, "Bo"), await venue.join(host, "Cy", waits=True)
    host.start("easy")
    match, lost, watched = await begin(host, bo, cy)
    await die(bo)
    match.leave_unattended(drop_after=0)
    playing = asyncio.gather(run_until_cut_short(host, match), run_until_cut_short(cy, watched))
    await until(lambda: cy.evening.dropped)
    cy.ask_seat("Cy", 1)
    await until(lambda: host.question)
    host.answer(True)
    await playing
    sequel, other = await begin(host, cy)
    sequel.start()
    other.start()
    bo = await venue.resume("Bo")
    await run_until_cut_short(bo, await bo.next_match())
    assert (await bo.next_match()).table_id == sequel.table_id
    await until(lambda: not lost.private.exists())
    assert bo.evening.waiting == ["Bo"]
