"""Real devices on loopback, all in one process. They are handed a charter, so no lobby is needed."""

import asyncio
import os
from contextlib import AsyncExitStack
from functools import wraps

from p2p.device.connection import Connection
from p2p.device.fair_match import FairMatch
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.net.network import Network
from p2p.net.station import Station
from p2p.table.charter import Charter, Seat, Terms
from p2p.table.secrets import Secrets
from tests.table.arithmetic import shared_arithmetic

LOOPBACK = Network("127.0.0.1", mdns=False)
PATIENCE = 120  # seconds; only a failing test waits so long
OPEN = Player("open", "open")


def bot(name):
    return Player("human", name, "easy")


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


class Device:
    def __init__(self, terms, players):
        self.terms, self.players, self.secrets = terms, players, Secrets()
        self.table = [self]


def deal_in(devices):
    """A match for each device."""
    keys = [device.secrets.public_key for device in devices]
    seats = {
        seat: Seat(player.name, player.kind, number)
        for number, device in enumerate(devices)
        for seat, player in device.players.items()
    }
    charter = Charter.write(devices[0].terms, os.urandom(32), keys, [seats[seat] for seat in range(4)])
    stations = [Station(LOOPBACK, device.secrets.key, 0, insist=True) for device in devices]
    addresses = [list(map(str, station.addresses)) for station in stations]
    return [
        FairMatch.begin(
            charter, device.secrets.identity, device.players, Connection(station, charter, addresses)
        )
        for device, station in zip(devices, stations, strict=True)
    ]


class Room(AsyncExitStack):
    def closing(self, thing):
        self.push_async_callback(thing.close)
        return thing

    async def host(self, *players, target=2, hints=False, rules=None):
        rules = rules or choose_rules("all-fours", None, {"target": target})
        seated = {seat: who for seat, who in enumerate(players or [bot("Asha")]) if who != OPEN}
        return Device(Terms.of(rules, hints), seated)

    async def join(self, host, *players, seat=None):
        free = [at for at in range(4) if not any(at in device.players for device in host.table)]
        free.sort(key=lambda at: at != seat)
        host.table.append(Device(host.terms, dict(zip(free, players, strict=False))))
        return host.table[-1]

    seated = join

    async def begin(self, *devices):
        """Their matches, each with a list of what it has told."""
        return [self.watch(match) for match in deal_in(devices)]

    def watch(self, match):
        match.told = []
        match.subscribe(match.told.append)
        return self.closing(match)


def in_a_room(test):
    """The test gets the room as `room`, by its fixture. A fault in any background task fails it."""

    @wraps(test)
    def run(room, **arguments):
        faults = []

        async def story():
            asyncio.get_running_loop().set_exception_handler(lambda loop, context: faults.append(context))
            async with asyncio.timeout(PATIENCE), room:
                await test(room, **arguments)

        with shared_arithmetic():
            asyncio.run(story())
        assert not faults

    return run
