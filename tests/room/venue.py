"""Rooms on loopback, all in one process."""

import asyncio
from contextlib import AsyncExitStack
from functools import wraps

import pytest

from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.net.link import Refused
from p2p.net.network import Address, Network
from p2p.room.evening import Format
from p2p.room.hosting import HostRoom
from p2p.room.joining import GuestRoom
from p2p.room.returning import resume_room
from tests.table.arithmetic import shared_arithmetic

LOOPBACK = Network("127.0.0.1", mdns=False)
PATIENCE = 120  # seconds; only a failing test waits so long
OPEN, BOT = Player("open", "open"), Player("bot", "Bot", "easy")


def auto(name):
    return Player("human", name, "easy")


def short(target=2):
    return choose_rules("all-fours", None, {"target": target})


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


async def refusal(awaitable):
    with pytest.raises(Refused) as refused:
        await awaitable
    return refused.value.why


async def begin(*rooms):
    """Their next matches, each with a list of what it has told."""
    matches = await asyncio.gather(*(room.next_match() for room in rooms))
    for match in matches:
        match.told = []
        match.subscribe(match.told.append)
    return matches


async def play(*rooms):
    matches = await begin(*rooms)
    await asyncio.gather(*(match.run() for match in matches))
    return matches


async def die(room):
    """As `kill -9` leaves things: nobody is told, nothing is tidied, and the locks are free."""
    links = list(room._reception.links.values()) if isinstance(room, HostRoom) else [room._link]
    room._over, players, room.dead = True, room._players, True
    await room._tasks.stop()
    if isinstance(room, HostRoom):
        await room._reception.close(for_good=False)
    for link in filter(None, links):
        link.close()
    await players.close_matches()
    await players.matches.close_station()
    players.file.close(keep=True)


class Venue(AsyncExitStack):
    def closing(self, thing):
        async def close():
            if not hasattr(thing, "dead"):
                await thing.close()

        self.push_async_callback(close)
        return thing

    def host(self, *players, target=2, format=None, attended=False, network=LOOPBACK, **options):
        seats = [*(players or [auto("Asha")]), *[OPEN] * 3][:4]
        options |= {"format": format or Format(), "attended": attended, "port": 0}
        return self.closing(HostRoom.open(short(target), seats, network, **options))

    async def find(self, host, name="Bo", code=..., port=None, attended=False):
        code, address = host.code if code is ... else code, Address("127.0.0.1", port or host.port)
        found = await GuestRoom.find(LOOPBACK, code, address, name=name, attended=attended, auto="easy")
        return self.closing(found)

    async def ask_in(self, host, *players, attended=False, **wishes):
        players = [auto(player) if isinstance(player, str) else player for player in players]
        guest = await self.find(host, players[0].name, attended=attended)
        if not guest.entered:
            guest.enter(players, **wishes)
        return guest

    async def join(self, host, *players, **wishes):
        guest = await self.ask_in(host, *players, **wishes)
        await until(lambda: any(person.here for person in guest.mine))
        return guest

    async def resume(self, name):
        return self.closing(await resume_room(None, LOOPBACK, attended=False, auto="easy", name=name))


def at_a_venue(test):
    """The test gets it as `venue`, by its fixture. A fault in any background task fails the test."""

    @wraps(test)
    def run(venue, **arguments):
        faults = []

        async def story():
            asyncio.get_running_loop().set_exception_handler(lambda loop, context: faults.append(context))
            async with asyncio.timeout(PATIENCE), venue:
                await test(venue, **arguments)

        with shared_arithmetic():
            asyncio.run(story())
        assert not faults

    return run
