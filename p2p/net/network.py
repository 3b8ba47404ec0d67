"""This computer's addresses, and other people's as they are typed or sent."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple, NoReturn
from urllib.parse import urlsplit

from p2p.net.adapters import Adapter, survey
from p2p.text import clean, western_digits

DEFAULT_PORT = 47520
PHONE_PORT = 47521
LOOPBACK = "127.0.0.1"
MAX_ADDRESSES = 8  # for one device
SURVEY_EVERY = 0.5  # seconds; on Windows each survey takes some milliseconds
WATCH_EVERY = 1.0  # seconds between looks at this computer's own addresses


class BadAddress(ValueError):
    """What was typed is not an address. The message quotes what was typed."""


class Address(NamedTuple):
    """A host and a TCP port."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def parse_address(typed: str) -> Address:
    """Read `HOST[:PORT]`, where the host may be a name."""
    with suppress(ValueError):
        parts = urlsplit("//" + western_digits(typed).strip())
        if parts.hostname and re.fullmatch(r"[\w.-]{1,253}", parts.hostname) and parts.path in ("", "/"):
            parts.hostname.encode("idna")
            return Address(parts.hostname, DEFAULT_PORT if parts.port is None else parts.port)
    raise BadAddress(clean(typed, 60))


def claimed_addresses(claims: tuple[str, ...] | list[str]) -> list[Address]:
    """Read where a peer says that it listens. Only numbers count, so a peer cannot make us look up a name."""
    addresses = []
    for claim in claims[:MAX_ADDRESSES]:
        with suppress(ValueError):
            address = parse_address(claim)
            ip = IPv4Address(address.host)
            if not ip.is_multicast and not ip.is_unspecified:
                addresses.append(address)
    return addresses


@dataclass(frozen=True)
class Network:
    """How much of the network to use: one address or all of them, with mDNS or without."""

    interface: str | None = None
    mdns: bool = True

    def adapters(self) -> list[Adapter]:
        """The adapters that may be used, with the likeliest to be the room's first, and the dead last."""
        found = _recent_survey(time.monotonic() // SURVEY_EVERY)
        return [adapter for adapter in found if self.interface in (None, adapter.ip)]

    def addresses(self) -> list[str]:
        """Every address that works, the likeliest first. A peer can try them all at once."""
        return self._or_fallback([adapter for adapter in self.adapters() if adapter.doubt != "dead"])

    def addresses_by_subnet(self) -> list[tuple[str, ...]]:
        """The same addresses, with those that are on one network together."""
        subnets = {adapter.ip: adapter.address.network for adapter in self.adapters()}
        groups: dict[IPv4Network | None, tuple[str, ...]] = defaultdict(tuple)
        for ip in self.addresses():
            groups[subnets.get(ip)] += (ip,)
        return list(groups.values())

    def likely(self) -> list[str]:
        """The addresses worth showing to a person: the doubtful ones only if there are no others."""
        sound = [adapter for adapter in self.adapters() if not adapter.doubt]
        return self._or_fallback(sound) if sound else self.addresses()

    def is_offline(self) -> bool:
        """Whether this computer has only loopback.

        Never of an address that was asked for, which may be loopback on purpose.
        """
        return not self.interface and self.addresses() == [LOOPBACK]

    def is_neighbour(self, ip: str) -> bool:
        """Whether that address is on one of this computer's own networks."""
        address = IPv4Address(ip)
        live = [adapter for adapter in self.adapters() if adapter.doubt != "dead"]
        return address.is_loopback or any(address in adapter.address.network for adapter in live)

    async def watch(self, on_move: Callable[[], None]) -> NoReturn:
        """Call back whenever an address comes, goes or dies.

        It polls, since no portable call tells of that.
        """
        known = self.adapters()
        while True:
            await asyncio.sleep(WATCH_EVERY)
            if (now := self.adapters()) != known:
                known = now
                on_move()

    def _or_fallback(self, adapters: list[Adapter]) -> list[str]:
        """Their addresses or, if there are none, the one that was asked for or loopback."""
        ips = list(dict.fromkeys(adapter.ip for adapter in adapters))
        return ips[:MAX_ADDRESSES] or [self.interface or LOOPBACK]


@lru_cache(maxsize=1)
def _recent_survey(moment: float) -> list[Adapter]:
    """The survey of adapters, made once for each value of `moment`."""
    return survey()
