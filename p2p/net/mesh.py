"""Keeping a link to each of a few known keys, wherever they move to."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from p2p.net.handshake import OtherVersion, Unreachable, dial
from p2p.net.link import Link, LinkLost
from p2p.net.network import MAX_ADDRESSES, Address
from p2p.net.station import Station
from p2p.net.tasks import Tasks

REDIAL = 1.0  # seconds


class Mesh:
    """Both ends dial, since either may be the one that cannot be reached.

    A peer has at most one link each way. The newest carries the traffic, so a half-dead one blocks nobody.
    """

    def __init__(self, station: Station, keys: Mapping[int, bytes]) -> None:
        self.addresses: dict[int, list[Address]] = {peer: [] for peer in keys}  # where each last said it was
        self.also_try: list[Address] = []
        self.on_link: Callable[[int], None] = lambda peer: None
        self.on_frame: Callable[[int, bytes], Awaitable[None]] = lambda peer, data: asyncio.sleep(0)
        self._station, self._keys = station, keys
        self._links: dict[int, dict[bool, Link]] = {peer: {} for peer in keys}  # by who dialled; newest last
        self._tasks = Tasks()

    @property
    def linked(self) -> set[int]:
        return {peer for peer, links in self._links.items() if links}

    def start(self) -> None:
        self._station.discovery.searching = lambda: len(self.linked) < len(self._keys)
        for peer in self._keys:
            self._tasks.start(self._keep_dialling(peer))

    def admit(self, link: Link) -> bool:
        """Take over a link that the listener accepted, if its key is a peer's."""
        peer = next((peer for peer, key in self._keys.items() if key == link.key), None)
        if peer is not None:
            self._add(peer, link, dialled=False)
        return peer is not None

    def send(self, peer: int, data: bytes) -> None:
        if links := self._links[peer]:
            next(reversed(links.values())).send(data)

    async def close(self) -> None:
        links = [link for both in self._links.values() for link in both.values()]
        await self._tasks.stop()
        await asyncio.gather(*(link.closed() for link in links))

    async def _keep_dialling(self, peer: int) -> None:
        station, key = self._station, self._keys[peer]
        while True:
            seen = [a for s in station.discovery.sightings.values() if s.key == key for a in s.addresses]
            addresses = [*self.addresses[peer], *seen[-2 * MAX_ADDRESSES :], *self.also_try]
            if addresses and not self._links[peer]:
                with suppress(Unreachable, OtherVersion):
                    version = station.listener.version
                    link = await dial(station.network, addresses, station.key, "play", key, version)
                    self._add(peer, link, dialled=True)
            await asyncio.sleep(REDIAL)

    def _add(self, peer: int, link: Link, dialled: bool) -> None:
        if replaced := self._links[peer].pop(dialled, None):
            replaced.close()
        self._links[peer][dialled] = link
        self._tasks.start(self._read(peer, link, dialled))
        self.on_link(peer)

    async def _read(self, peer: int, link: Link, dialled: bool) -> None:
        """The next frame is not read until the last is dealt with, which holds a flood back at its source."""
        try:
            with suppress(LinkLost):
                while True:
                    await self.on_frame(peer, await link.receive())
        finally:
            link.close()
            if self._links[peer].get(dialled) is link:
                del self._links[peer][dialled]
