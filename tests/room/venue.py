"""Rooms on loopback, all in one process."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial

import pytest

from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.net.link import Refused
from p2p.net.network import Address, Network
from p2p.room import orders
from p2p.room.opening import RunOptions, find_room, open_room, resume_room
from p2p.table.terms import Terms
from tests.device.loopback import within

LOOPBACK = Network("127.0.0.1", mdns=False)
ROOM_TIMEOUT = 120  # seconds; only a failing test waits so long
OPEN, BOT = Player("open", "open"), Player("bot", "Bot", "easy")


def auto_player(name):
    return Player("human", name, "easy")


def short_rules(target=2):
    return choose_rules("all-fours", None, {"target": target})


def seats(room, at=1):
    return tuple(person and person.name for person in map(room.state.find, room.state.table(at).seats))


def my_seats(room):
    return sorted(place.seat for person in room.mine if (place := room.state.places.get(person.id)))


def queue(room):
    return [person.name for person in room.state.waiting]


def start(host):
    host.order(partial(orders.start, level="easy"))


async def until(condition):
    async with asyncio.timeout(ROOM_TIMEOUT):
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


async def crash(room):
    """As `kill -9` leaves things: nobody is told, and its files stay."""
    for _ in range(2):  # by the end of the second step, all that it has been told is stored
        room._woken.set()
        await room._end_of_step()
    room._file.close = partial(lambda close, keep: close(keep=True), room._file.close)
    await room.close(leaving=False)


class Venue(AsyncExitStack):
    def closing(self, thing):
        self.push_async_callback(thing.close)
        return thing

    async def host(
        self, *players, target=2, rules=None, attended=False, name=None, networked=True, **options
    ):
        players = [*(players or [auto_player("Asha")]), *[OPEN] * 3][:4]
        name = name or next((player.name for player in players if player.kind == "human"), "Host")
        terms, run = Terms.of(rules or short_rules(target), hints=False), RunOptions(LOOPBACK, attended)
        return self._keep(await open_room(run, name, terms, players, networked=networked, port=0, **options))

    async def find(self, host, name="Bo", code=..., port=None, attended=False, takeover_after=None):
        code, address = host.code if code is ... else code, Address("127.0.0.1", port or host.port)
        return self._keep(
            await find_room(RunOptions(LOOPBACK, attended, "easy", takeover_after), code, address, name)
        )

    async def ask_in(self, host, *players, attended=False, takeover_after=None, waits=False, **wishes):
        players = [auto_player(player) if isinstance(player, str) else player for player in players]
        guest = await self.find(host, players[0].name, attended=attended, takeover_after=takeover_after)
        if not guest.resumed:
            guest.enter_afresh(players, waits=waits, **wishes)
        return guest

    async def join(self, host, *players, **wishes):
        guest = await self.ask_in(host, *players, **wishes)
        await guest.until(lambda: any(person.here for person in guest.mine))
        return guest

    async def resume(self, name, attended=False):
        return self._keep(
            await resume_room(RunOptions(LOOPBACK, attended, None if attended else "easy"), None, name, None)
        )

    def _keep(self, room):
        self.push_async_callback(room.close, leaving=False)
        return room


at_a_venue = within("venue", ROOM_TIMEOUT)
