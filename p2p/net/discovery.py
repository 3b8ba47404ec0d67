"""mDNS: announcing this device, and seeing the others. What is seen is not trusted, only dialled."""

from __future__ import annotations

import asyncio
import logging
import re
import secrets
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NoReturn

from zeroconf import DNSQuestionType, Error, IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2p.net.network import WATCH_EVERY, Address, Network, claimed_addresses
from p2p.net.tasks import Tasks
from p2p.net.wakeup import Wakeup
from p2p.wire import PROTOCOL

SERVICE = "_fourhand._tcp.local."
MDNS_PORT = 5353
MAX_SIGHTINGS = 64
REPEAT_AFTER = (1.0, 4.0)  # seconds between announcements of the same facts, since Wi-Fi loses multicast
ASK_AGAIN_AT, LONGEST_GAP = 36.0, 3600.0  # seconds; the gaps double in between (RFC 6762, 5.2)
RESOLVE_WITHIN = 3000  # ms

_ONE_QUERY = 0.5  # seconds in which a new browser sends its first query, and no second
_ALOUD = DNSQuestionType.QM  # an answer by unicast reaches only one of the programs on a computer
_log = logging.getLogger("fourhand.mdns")


def is_mdns_port_free() -> bool:
    """Whether the mDNS port can be bound.

    Programs usually share it, as zeroconf offers to. One that does not shuts all the others out.
    """
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
        probe.bind(("", MDNS_PORT))
        return True
    return False


@dataclass(frozen=True)
class Sighting:
    """What another device has announced by mDNS."""

    addresses: tuple[Address, ...]
    key: bytes | None
    digits: str | None  # the public part of a table's code
    hosting: bool  # otherwise it is a player, announced so that its own table can find it again

    @classmethod
    def read(cls, hosts: list[str], port: int | None, txt: Mapping[bytes, bytes | None]) -> Sighting | None:
        """Make a sighting of an announcement's records. None if it names no address that can be dialled."""

        def field(name: bytes, pattern: bytes) -> str | None:
            found = re.fullmatch(pattern, txt.get(name) or b"")
            return found[0].decode() if found else None

        addresses = tuple(claimed_addresses([f"{host}:{port}" for host in hosts]))
        key, digits = field(b"key", rb"[0-9a-f]{64}"), field(b"code", rb"[0-9]{2}")
        return (
            cls(addresses, bytes.fromhex(key) if key else None, digits, b"game" in txt) if addresses else None
        )


class Discovery:
    """This device's announcement and its search, on each of its networks. It does nothing if mDNS is off.

    Facts that change are announced under a new name. A search tells the names that it knows not to answer
    (RFC 6762, 7.1), so a change under an old name, once missed, would stay missed for 75 minutes.

    `on_change` is called when `sightings` may have changed.
    """

    def __init__(self, network: Network, on_change: Callable[[], None] = lambda: None) -> None:
        self.sightings: dict[str, Sighting] = {}
        self.searching: Callable[[], bool] = lambda: True
        self._network, self._on_change = network, on_change
        self._wanted: tuple[int, dict[str, str]] | None = None
        self._replaced, self._tick = Wakeup(), Wakeup()
        self._resolving: set[str] = set()
        self._tasks = Tasks()
        if network.mdns:
            self._tasks.start(self._follow_networks())

    def announce(self, port: int, key: bytes, facts: Mapping[str, str]) -> None:
        """Announce this device with these facts, in place of any earlier ones."""
        wanted = port, {"v": str(PROTOCOL), "key": key.hex(), **facts}
        if wanted != self._wanted:
            self._wanted = wanted
            self._replaced.notify()

    async def close(self) -> None:
        await self._tasks.stop()

    async def _follow_networks(self) -> NoReturn:
        """Keep a responder on each network, which names no address of another (RFC 6762, 6.2).

        It polls, since no portable call tells of a change of address. `searching` is read at the same tick,
        and not at each change, so that a link which is missing for a moment seldom costs a query.
        """
        serving: dict[tuple[str, ...], asyncio.Task[None]] = {}
        while True:
            networks = self._network.addresses_by_subnet()
            for hosts in serving.keys() - networks:
                serving.pop(hosts).cancel()
            for hosts in networks:
                if hosts not in serving or serving[hosts].done():
                    serving[hosts] = self._tasks.start(self._serve(list(hosts)))
            self._tick.notify()
            await asyncio.sleep(WATCH_EVERY)

    async def _serve(self, hosts: list[str]) -> None:
        """Announce and search on one network, until cancelled or until that network fails."""
        _log.info("starting on %s", hosts)
        try:
            # Leaving it takes the announcement down, once the tasks have stopped.
            async with (
                AsyncZeroconf(hosts, ip_version=IPVersion.V4Only) as mdns,
                asyncio.TaskGroup() as group,
            ):
                group.create_task(self._keep_announcing(mdns, hosts))
                group.create_task(self._keep_searching(mdns.zeroconf))
        except* (OSError, Error) as errors:
            _log.warning("failed: %s", errors.exceptions[0])

    async def _keep_announcing(self, mdns: AsyncZeroconf, hosts: list[str]) -> NoReturn:
        """Announce the latest facts a few times, and withdraw the ones that they replace."""
        server, old = f"fourhand-{secrets.token_hex(6)}.local.", None
        while self._wanted is None:
            await self._replaced.wait()
        while True:
            port, facts = announced = self._wanted
            name = f"{secrets.token_hex(6)}.{SERVICE}"
            info = AsyncServiceInfo(
                SERVICE, name, port, properties=facts, server=server, parsed_addresses=hosts
            )
            for pause in (*REPEAT_AFTER, None):
                # A random name clashes with none, so skip the second that registering spends probing.
                sending = await mdns.async_update_service(info)
                if old and old is not info:
                    sending = asyncio.gather(sending, await mdns.async_unregister_service(old))
                old = info
                await sending
                if await self._replaced.wait_for(partial(self._is_outdated, announced), pause):
                    break

    def _is_outdated(self, announced: object) -> bool:
        return self._wanted is not announced

    async def _keep_searching(self, zeroconf: Zeroconf) -> NoReturn:
        """Begin a new search each time that `searching` turns true. The last one listens on until then."""
        await self._tick.wait_for(lambda: self.searching())
        while True:
            async with AsyncServiceBrowser(zeroconf, SERVICE, [self._notice], question_type=_ALOUD):
                await self._ask_ever_less_often(zeroconf)
                await self._tick.wait_for(lambda: self.searching())

    async def _ask_ever_less_often(self, zeroconf: Zeroconf) -> None:
        """Repeat the query at gaps that double, until nobody is looked for.

        A browser asks at 0, 1, 5 and 14 s, and then never for a new name. These queries only make up for
        announcements that were lost: however long the gap, the browser hears a new one at once.
        """
        gap, pause = ASK_AGAIN_AT / 2, ASK_AGAIN_AT
        while not await self._tick.wait_for(lambda: not self.searching(), pause):
            async with AsyncServiceBrowser(zeroconf, SERVICE, [self._notice], question_type=_ALOUD):
                await asyncio.sleep(_ONE_QUERY)
            pause = gap = min(2 * gap, LONGEST_GAP)

    def _notice(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        """Take the browser's word that a name has come, changed or gone."""
        if state_change is ServiceStateChange.Removed:
            self.sightings.pop(name, None)
            self._on_change()
        elif name not in self._resolving and len(self._resolving) < MAX_SIGHTINGS:
            self._resolving.add(name)
            self._tasks.isolate(self._resolve(zeroconf, name))

    async def _resolve(self, zeroconf: Zeroconf, name: str) -> None:
        """Look up a name's addresses and facts, and keep them as a sighting."""
        with suppress(Error):
            info = AsyncServiceInfo(SERVICE, name)
            if await info.async_request(zeroconf, RESOLVE_WITHIN, _ALOUD) and (
                seen := Sighting.read(info.parsed_addresses(IPVersion.V4Only), info.port, info.properties)
            ):
                self.sightings = dict([*self.sightings.items(), (name, seen)][-MAX_SIGHTINGS:])
                self._on_change()
        self._resolving.discard(name)
