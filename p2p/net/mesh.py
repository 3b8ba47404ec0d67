"""Keeping links to the other devices of one match, wherever they move to."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from p2p.net.handshake import OtherVersion, Unreachable, dial
from p2p.net.link import Link, LinkLost
from p2p.net.network import MAX_ADDRESSES, Address
from p2p.net.station import Station
from p2p.net.tasks import Tasks

REDIAL = 1.0  # seconds
MAX_LINKED = 80  # keys: a full room


class Mesh:
    """One match's links to the other devices.

    Links by key. Each begins with one frame that names the `channel`, since a station has many meshes.

    Both ends dial, since either may be the one that cannot be reached. A peer has at most one link each way.
    The newest carries the traffic, so a half-dead one blocks nobody.
    """

    def __init__(self, station: Station, channel: bytes) -> None:
        self.addresses: dict[bytes, list[Address]] = {}  # where each key last said it was
        self.also_try: list[Address] = []
        self.on_change: Callable[[], None] = lambda: None  # of `linked`
        self.on_frame: Callable[[bytes, bytes], Awaitable[None]] = lambda key, data: asyncio.sleep(0)
        self._station, self._channel = station, channel
        self._links: dict[bytes, dict[bool, Link]] = {}  # by who dialled; newest last
        self._wanted: set[bytes] = set()
        self._dialling: set[bytes] = set()
        self._tasks, self._closed = Tasks(), False

    @property
    def linked(self) -> frozenset[bytes]:
        """The keys to which there is a link."""
        return frozenset(self._links)

    @property
    def is_searching(self) -> bool:
        """Whether some key that is wanted has no link."""
        return not self._wanted <= self._links.keys()

    def want(self, keys: Iterable[bytes]) -> None:
        """Keep dialling these keys, and no others."""
        self._wanted = set() if self._closed else set(keys) - {self._station.public_key}
        for key in self._wanted - self._dialling:
            self._dialling.add(key)
            self._tasks.start(self._keep_dialling(key))

    def admit(self, link: Link) -> bool:
        """Take over a link that the listener accepted. One that is wanted always has room."""
        has_room = not self._closed and (link.key in self._wanted or len(self._links) < MAX_LINKED)
        if has_room:
            self._add(link, dialled=False)
        return has_room

    def send(self, key: bytes, data: bytes) -> None:
        """Send a frame by the newest link to that key. With no link it is dropped."""
        if links := self._links.get(key):
            next(reversed(links.values())).send(data)

    async def close(self) -> None:
        self._closed, self._wanted = True, set()
        links = [link for both in self._links.values() for link in both.values()]
        await self._tasks.stop()
        await asyncio.gather(*(link.closed() for link in links))

    async def _keep_dialling(self, key: bytes) -> None:
        """Try every known address of a key at each `REDIAL`, whenever it is wanted and has no link."""
        station = self._station
        while key in self._wanted:
            seen = [a for s in station.discovery.sightings.values() if s.key == key for a in s.addresses]
            addresses = [*self.addresses.get(key, ()), *seen[-2 * MAX_ADDRESSES :], *self.also_try]
            if addresses and key not in self._links:
                with suppress(Unreachable, OtherVersion):
                    link = await dial(station.network, addresses, station.key, "play", key)
                    link.send(self._channel)
                    self._add(link, dialled=True)
            await asyncio.sleep(REDIAL)
        self._dialling.remove(key)

    def _add(self, link: Link, dialled: bool) -> None:
        """Begin reading a link, in place of any earlier one that the same end dialled."""
        links = self._links.setdefault(link.key, {})
        if replaced := links.pop(dialled, None):
            replaced.close()
        links[dialled] = link
        self._tasks.start(self._read(link, dialled))
        self.on_change()

    async def _read(self, link: Link, dialled: bool) -> None:
        """Pass a link's frames to `on_frame`, and forget the link once it is lost.

        The next frame is not read until the last is dealt with, which holds a flood back at its source.
        """
        try:
            with suppress(LinkLost):
                while True:
                    await self.on_frame(link.key, await link.receive())
        finally:
            link.close()
            links = self._links.get(link.key, {})
            if links.get(dialled) is link:
                del links[dialled]
                if not links:
                    del self._links[link.key]
                self.on_change()
