"""The host's side of each guest's link: answering callers, letting guests in, and hearing their requests."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from p2p.deck.group import is_point
from p2p.device.nearby import Info
from p2p.net.handshake import Purpose
from p2p.net.link import Link, LinkLost, Refusal, Refused
from p2p.net.pairing import Gate
from p2p.net.tasks import Tasks
from p2p.rate import Allowance
from p2p.room.evening import MAX_PEOPLE, Evening
from p2p.room.messages import Chat, Follow, Items, Missing, Relayed, Request
from p2p.room.saved_room import SavedRoom
from p2p.wire import MAX_MESSAGE, Message, pack

MAX_LINKS = MAX_PEOPLE + 8  # so some are always of guests who are only reading the rules
MAX_PAIRED = 64
REQUESTS_A_SECOND, REQUEST_BURST = 2, 30  # from one guest, past which reading slows
FAREWELL = 3.0  # seconds for guests to hear that the room has closed


class Host(Protocol):
    evening: Evening

    def welcome(self, link: Link) -> None: ...
    def hear(self, link: Link, message: Request | Relayed) -> None: ...
    def part(self, link: Link, for_now: bool) -> None: ...


class Reception:
    def __init__(self, host: Host, kept: SavedRoom) -> None:
        self.gate = Gate(None)
        self.links: dict[bytes, Link] = {}
        self.source: Link | None = None  # the player who sends the record, while the host sits out
        self._host, self._kept, self._tasks = host, kept, Tasks()

    @property
    def info(self) -> Info:
        evening = self._host.evening
        terms = evening.terms
        return Info(evening.host, terms.game, terms.preset, len(evening.free), bool(self.gate.code))

    async def door(self, link: Link, purpose: Purpose) -> bool:
        evening = self._host.evening
        if purpose == "ask":
            link.say(self.info)
        elif purpose == "play" or not is_point(link.key) or link.key == evening.hosts_key:
            pass
        elif purpose == "rejoin" and link.key not in self._kept.paired and not evening.on(link.key):
            link.refuse("removed")
        elif purpose == "rejoin" or await self.gate.admits(link, evening.hosts_key):
            self._admit(link)
            return True
        return False

    def tell_all(self, message: Message) -> None:
        data = pack(message)
        for link in self.links.values():
            link.send(data)

    def dismiss(self, key: bytes) -> None:
        self._kept.paired = [other for other in self._kept.paired if other != key]
        if link := self.links.pop(key, None):
            link.refuse("removed")

    async def close(self, for_good: bool) -> None:
        """A guest hangs up first, once it has read all that was sent."""
        if for_good:
            self.tell_all(Refusal("closed"))
            await wait_until(lambda: not self.links, FAREWELL)
        links, self.links = list(self.links.values()), {}
        await self._tasks.stop()
        await asyncio.gather(*(link.closed() for link in links))

    def _admit(self, link: Link) -> None:
        if earlier := self.links.pop(link.key, None):
            earlier.close()
        if len(self.links) >= MAX_LINKS:
            idler = next(key for key in self.links if not self._host.evening.on(key))
            self.links.pop(idler).refuse("room full")
        self.links[link.key] = link
        self._kept.paired = [*(key for key in self._kept.paired if key != link.key), link.key][-MAX_PAIRED:]
        self._tasks.isolate(self._serve(link))
        self._host.welcome(link)

    async def _serve(self, link: Link) -> None:
        clock, allowance = asyncio.get_running_loop().time, Allowance(REQUESTS_A_SECOND, REQUEST_BURST)
        try:
            with suppress(LinkLost):
                while True:
                    message = await link.expect(Request | Follow | Items | Chat | Missing, MAX_MESSAGE)
                    while not (link is self.source and isinstance(message, Items)):
                        if allowance.take(clock()):
                            break
                        await asyncio.sleep(allowance.wait(clock()))
                    if self.links.get(link.key) is link:
                        self._host.hear(link, message)
        except Refused as refusal:
            link.refuse(refusal.why)
        finally:
            link.close()
            latest = self.links.get(link.key) is link
            if latest:
                del self.links[link.key]
            self._host.part(link, for_now=latest)


async def wait_until(condition: Callable[[], object], seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(0.02)
