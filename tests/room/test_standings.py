"""What the standings make of the records that a room leaves."""

import asyncio

from p2p.device.home import Home
from p2p.standings.memory import Memory
from p2p.standings.totals import add_up
from tests.room.test_evenings import TWO, run_until_cut_short
from tests.room.venue import at_a_venue, begin, play


@at_a_venue
async def test_a_match_that_a_newcomer_took_over_from_a_bot_is_one_agreed_match(venue):
    host = venue.host(*TWO, target=12)
    rooms = [host, await venue.join(host, "Bo"), await venue.join(host, "Cy", waits=True)]
    old = await begin(*rooms)
    rooms[2].ask_seat("Cy", 3)
    await asyncio.gather(*map(run_until_cut_short, rooms, old))
    await play(*rooms)
    standings = add_up(dict(Memory().verify(Home().records())))
    assert (standings.matches, standings.unagreed, standings.left_out) == (1, 0, [])
    assert {line.names[0]: line.played for line in standings.players} == {"Asha": 1, "Bo": 1, "Cy": 1}
