"""Real devices on loopback, all in one process. They are handed a charter, so no lobby is needed."""

import asyncio
import os
from contextlib import AsyncExitStack
from functools import wraps

from p2p.bots import LEVELS
from p2p.device.home import Home
from p2p.device.local import LocalDevice
from p2p.device.players import Player
from p2p.engine import choose_rules
from p2p.net.network import Network
from p2p.net.station import Station
from p2p.table.charter import Charter, Seat, Terms
from p2p.table.secrets import Secrets
from tests.table.arithmetic import shared_arithmetic

LOOPBACK = Network("127.0.0.1", mdns=False)
MATCH_TIMEOUT = 120  # seconds; only a failing test waits so long
OPEN = Player("open", "open")


def auto_player(name):
    return Player("human", name, "easy")


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


class LoopbackDevice:
    def __init__(self, terms, players):
        self.terms, self.players, self.secrets = terms, players, Secrets.new(os.urandom(32))
        self.table = [self]


def seat_of(player, device):
    is_built_in = player.kind == "bot" and player.bot in LEVELS
    return Seat(player.name, player.kind, *((None, player.bot) if is_built_in else (device,)))


class LoopbackTables(AsyncExitStack):
    def __init__(self):
        super().__init__()
        self.addresses = {}

    def closing(self, thing):
        self.push_async_callback(thing.close)
        return thing

    async def host(self, *players, target=2, hints=False, rules=None):
        rules = rules or choose_rules("all-fours", None, {"target": target})
        seated = {seat: who for seat, who in enumerate(players or [auto_player("Asha")]) if who != OPEN}
        return LoopbackDevice(Terms.of(rules, hints), seated)

    async def join(self, host, *players, seat=None):
        free = [at for at in range(4) if not any(at in device.players for device in host.table)]
        free.sort(key=lambda at: at != seat)
        host.table.append(LoopbackDevice(host.terms, dict(zip(free, players, strict=False))))
        return host.table[-1]

    seated = join

    def local(self, identity, port=0, networked=True):
        """A program with that key, which lets anyone watch."""
        station = self.closing(Station(LOOPBACK, Secrets.new(identity).key, port)) if networked else None
        device = self.closing(LocalDevice(identity, station, lambda key: True))
        if station:
            station.listener.on_link = lambda link, purpose: device.take_link(link)
            self.addresses[station.public_key] = station.addresses
        return device

    async def begin(self, *devices, copy=None):
        """Their matches, each with a list of what it has told."""
        seats = {
            at: seat_of(who, n) for n, device in enumerate(devices) for at, who in device.players.items()
        }
        ids = [device.secrets.id for device in devices]
        charter = Charter.write(devices[0].terms, ids, [seats[seat] for seat in range(4)])
        programs = [self.local(device.secrets.identity, networked=len(devices) > 1) for device in devices]
        matches = []
        for device, program in zip(devices, programs, strict=True):
            own = {at: who for at, who in device.players.items() if not seats[at].level}
            matches.append(
                self.watch(await program.begin(charter, device.secrets.secret, own, self.addresses, copy))
            )
        return matches

    async def solo(self, rules, players, copy=None):
        return (await self.begin(await self.host(*players, rules=rules, hints=True), copy=copy))[0]

    async def onlooker(self, match):
        return self.watch(await self.local(os.urandom(32)).watch(match.charter, self.addresses, whole=True))

    async def resume(self, record, **options):
        stored = Home().read_unfinished(record)
        program = self.local(stored.identity, networked=len(stored.charter.devices) > 1)
        match = await program.resume(record, **options)
        match.add_addresses(self.addresses)
        return self.watch(match)

    def watch(self, match):
        match.told = []
        match.subscribe(match.told.append)
        return self.closing(match)


def within(fixture, timeout):
    """A decorator for an async test that runs inside that fixture. A fault in a background task fails it."""

    def decorate(test):
        @wraps(test)
        def run(**arguments):
            faults = []

            async def story():
                asyncio.get_running_loop().set_exception_handler(lambda loop, context: faults.append(context))
                async with asyncio.timeout(timeout), arguments[fixture]:
                    await test(**arguments)

            with shared_arithmetic():
                asyncio.run(story())
            assert not faults

        return run

    return decorate


on_loopback = within("tables", MATCH_TIMEOUT)
