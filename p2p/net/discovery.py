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

from zeroconf import (  # type: ignore[attr-defined]  # the first two are offered, but not in `__all__`
    DNSOutgoing,
    DNSQuestion,
    DNSQuestionType,
    Error,
    IPVersion,
    ServiceStateChange,
    Zeroconf,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2p.net.network import WATCH_EVERY, Address, Network, claimed_addresses
from p2p.net.tasks import Tasks
from p2p.wire import PROTOCOL

SERVICE = "_fourhand._tcp.local."
MDNS_PORT = 5353
MAX_SIGHTINGS = 64
ASK_EVERY = 2.0  # seconds between fresh queries, while someone is being looked for
RESOLVE_WITHIN = 3000  # ms

_QUERY, _PTR, _TXT, _INTERNET = 0, 12, 16, 1  # a header's flags, two types and a class, from RFC 1035
_ALOUD = DNSQuestionType.QM  # an answer by unicast reaches only one of the programs on a computer
_log = logging.getLogger("fourhand.mdns")


def is_mdns_port_free() -> bool:
    """Programs usually share it, as zeroconf offers to. One that does not shuts all the others out."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
        probe.bind(("", MDNS_PORT))
        return True
    return False


@dataclass(frozen=True)
class Sighting:
    addresses: tuple[Address, ...]
    key: bytes | None
    digits: str | None  # the public part of a table's code
    hosting: bool  # otherwise it is a player, announced so that its own table can find it again

    @classmethod
    def read(cls, hosts: list[str], port: int | None, txt: Mapping[bytes, bytes | None]) -> Sighting | None:
        def field(name: bytes, pattern: bytes) -> str | None:
            found = re.fullmatch(pattern, txt.get(name) or b"")
            return found[0].decode() if found else None

        addresses = tuple(claimed_addresses([f"{host}:{port}" for host in hosts]))
        key, digits = field(b"key", rb"[0-9a-f]{64}"), field(b"code", rb"[0-9]{2}")
        return (
            cls(addresses, bytes.fromhex(key) if key else None, digits, b"game" in txt) if addresses else None
        )


class Discovery:
    """It starts afresh whenever this computer's addresses change, and does nothing if mDNS is off."""

    def __init__(self, network: Network) -> None:
        self.sightings: dict[str, Sighting] = {}
        self.searching: Callable[[], bool] = lambda: True
        self._network = network
        self._wanted: tuple[int, dict[str, str]] | None = None
        self._stirred = asyncio.Event()
        self._resolving: set[str] = set()
        self._tasks = Tasks()
        if network.mdns:
            self._tasks.start(self._run())

    def announce(self, port: int, key: bytes, facts: Mapping[str, str]) -> None:
        self._wanted = port, {"v": str(PROTOCOL), "key": key.hex(), **facts}
        self._stirred.set()

    async def close(self) -> None:
        await self._tasks.stop()

    async def _run(self) -> None:
        while True:
            hosts = self._network.addresses()
            _log.info("starting on %s", hosts)
            try:
                mdns = AsyncZeroconf(interfaces=hosts, ip_version=IPVersion.V4Only)
                try:
                    await self._serve(mdns, hosts)
                finally:
                    await mdns.async_close()  # which takes the announcement down
            except (OSError, Error) as error:
                _log.warning("failed: %s", error)
            await asyncio.sleep(WATCH_EVERY)

    async def _serve(self, mdns: AsyncZeroconf, hosts: list[str]) -> None:
        clock, name = asyncio.get_running_loop().time, secrets.token_hex(6)
        announced, browser, asked_at = None, None, float("-inf")
        repeating: asyncio.Future[None] = asyncio.Future()
        try:
            while self._network.addresses() == hosts:
                self._stirred.clear()
                if self._wanted and self._wanted != announced:
                    port, facts = announced = self._wanted
                    info = AsyncServiceInfo(
                        SERVICE,
                        f"{name}.{SERVICE}",
                        port,
                        properties=facts,
                        server=f"fourhand-{name}.local.",
                        parsed_addresses=hosts,
                    )
                    repeating.cancel()  # or the old facts would go out again, after the new
                    # A random name clashes with none, so skip the second that registering spends probing.
                    repeating = asyncio.ensure_future(await mdns.async_update_service(info))
                if self.searching() and clock() - asked_at >= ASK_EVERY:
                    if browser:
                        self._ask_afresh(mdns.zeroconf)
                    else:
                        browser = AsyncServiceBrowser(
                            mdns.zeroconf, SERVICE, [self._notice], question_type=_ALOUD
                        )
                    asked_at = clock()
                with suppress(TimeoutError):
                    async with asyncio.timeout(WATCH_EVERY):
                        await self._stirred.wait()
        finally:
            repeating.cancel()
            if browser:
                await browser.async_cancel()

    def _ask_afresh(self, zeroconf: Zeroconf) -> None:
        """Have every device say its facts again, and take them as news.

        A browser soon stops asking, and tells the devices that it knows not to answer (RFC 6762, 7.1). So
        facts that it missed, or heard out of order, would stay wrong for the 75 minutes that they are cached.
        """
        for name in self.sightings:
            zeroconf.cache.async_remove_records(zeroconf.cache.get_all_by_details(name, _TXT, _INTERNET))
        query = DNSOutgoing(_QUERY)
        query.add_question(DNSQuestion(SERVICE, _PTR, _INTERNET))
        zeroconf.async_send(query)

    def _notice(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            self.sightings.pop(name, None)
        elif name not in self._resolving and len(self._resolving) < MAX_SIGHTINGS:
            self._resolving.add(name)
            self._tasks.isolate(self._resolve(zeroconf, name))

    async def _resolve(self, zeroconf: Zeroconf, name: str) -> None:
        with suppress(Error):
            info = AsyncServiceInfo(SERVICE, name)
            if await info.async_request(zeroconf, RESOLVE_WITHIN, _ALOUD) and (
                seen := Sighting.read(info.parsed_addresses(IPVersion.V4Only), info.port, info.properties)
            ):
                self.sightings = dict([*self.sightings.items(), (name, seen)][-MAX_SIGHTINGS:])
        self._resolving.discard(name)
