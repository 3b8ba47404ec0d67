"""What a host or a player who lies to the room cannot bring about."""

import asyncio

import pytest

from p2p.room import joining, sitting_out
from p2p.room.messages import Finished, Items
from p2p.room.watching import Watched
from p2p.table.charter import Terms
from p2p.table.verify import verify
from p2p.wire import pack
from tests.room.venue import BOT, OPEN, at_a_venue, auto, begin, short, until
from tests.table.arithmetic import integers_for_points, shared_arithmetic
from tests.table.lan import Lan
from tests.table.liar import drop_by


@pytest.mark.usefixtures("cheap")
def test_one_player_of_four_cannot_show_an_onlooker_an_ending_of_its_own(tmp_path):
    real, alone = (Lan("all-fours", seed=2, target=12) for _ in range(2))
    real.start().pause_when(lambda view: real[0].log.script.number == 2)
    log = real[1].log
    alone[1].items = [*log.before(14), drop_by([alone[1]], log, 14)]
    alone[1].start()
    alone.finish()

    async def story():
        watched = Watched(real.charter, tmp_path / "w.fourhand", None, False, [])
        for items in (log.items, alone[1].items):
            watched.hear(Items(real.charter.id, True, tuple(map(pack, items)), more=False))
            await watched.level.wait()
        await watched.close()
        return watched.ended

    assert not asyncio.run(story()) and not verify(tmp_path / "w.fourhand").log.drops


@at_a_venue
async def test_a_promise_that_was_taken_back_is_not_played(venue, monkeypatch):
    monkeypatch.setattr(joining, "NOTICE", 0)
    host = venue.host(auto("Asha"), OPEN, BOT, BOT, attended=True)
    guest = await venue.join(host, "Bo", attended=True)
    wait = asyncio.ensure_future(guest.next_match())
    host.start("easy")
    await until(lambda: guest._kept.promised)
    old, host._call.asked = guest._kept.promised, False
    host._change(host.evening.but(terms=Terms.of(short(9), hints=True)))
    await until(lambda: guest.must_agree and guest._players._promise is None)
    guest.agree()
    host._change(host.evening.but(playing=old))
    match = await wait
    assert not match.players, f"it plays to {match.rules.target}; the room shows {guest.evening.rules.target}"


@at_a_venue
async def test_a_player_keeps_its_match_until_the_sequel_has_been_signed(venue):
    """The host tells one player alone that the stand-in's charter has started."""
    host = venue.host(auto("Asha"), OPEN, OPEN, BOT, target=30)
    bo, cy = await venue.join(host, "Bo"), await venue.join(host, "Cy")
    ed = await venue.join(host, "Ed", waits=True)
    rooms = host, bo, cy, ed
    matches = await asyncio.gather(*(room.next_match() for room in rooms))
    runs = [asyncio.ensure_future(match.run()) for match in matches]
    old, tell_all = host.evening.playing, host._reception.tell_all

    def only_bo(message):
        if getattr(message, "evening", None) and message.evening.playing != old:
            if link := host._reception.links.get(bo._kept.key):
                link.say(message)
        else:
            tell_all(message)

    host._reception.tell_all = only_bo
    ed.ask_seat("Ed", 3)
    await until(lambda: bo._kept.begun != old)
    kept = matches[1].private.exists()
    for run in runs:
        run.cancel()
    assert cy._kept.begun == old
    assert kept, (
        "Bo's secrets are gone, while Cy is still in the old match and nobody else has signed the new"
    )


@pytest.fixture
def cheap():
    with shared_arithmetic(), integers_for_points():
        yield


@pytest.mark.usefixtures("cheap")
@pytest.mark.parametrize(("witnesses", "believed"), [({0, 1, 2, 3}, False), ({1}, True)])
def test_a_host_who_sits_out_believes_a_lone_players_ending_only_if_the_rest_have_gone(
    tmp_path, witnesses, believed
):
    real, alone = (Lan("all-fours", seed=2, target=12) for _ in range(2))
    real.start().pause_when(lambda view: real[0].log.script.number == 2)
    alone[1].items = [*real[1].log.before(14), drop_by([alone[1]], real[1].log, 14)]
    alone[1].start()
    alone.finish()

    async def story():
        watched = Watched(real.charter, tmp_path / "w.fourhand", None, False, [])
        watched.sender, watched.witnesses = 1, frozenset(witnesses)
        watched.hear(Items(real.charter.id, True, tuple(map(pack, alone[1].items)), more=False))
        await watched.level.wait()
        await watched.close()
        return watched.ended, watched.garbled

    assert asyncio.run(story()) == (believed, not believed)


@at_a_venue
async def test_a_player_who_claims_the_end_and_sends_nothing_is_passed_over(venue, monkeypatch):
    monkeypatch.setattr(sitting_out, "DELIVERY", 0.5)
    host = venue.host(OPEN, name="Asha")
    liar, honest = [await venue.join(host, *names) for names in (["Bo", "Cy"], ["Di", "Ed"])]
    relay = liar._players.matches.relay
    relay.serve = lambda link, table: link.say(Items(table, True, (), more=False))
    matches = await begin(liar, honest, host)
    liar._send(Finished(bytes.fromhex(matches[0].table_id)))
    await asyncio.gather(*(match.run() for match in matches))
    await until(lambda: host.evening.played)
    assert verify(matches[2].record).finished
