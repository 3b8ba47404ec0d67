"""The tables on this network. An announcement can outlive its host, so only one that answers is listed."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import Meta

from p2p.net.discovery import MAX_SIGHTINGS, Discovery, Sighting
from p2p.net.handshake import HANDSHAKE_TIMEOUT, OtherVersion, Unreachable, dial
from p2p.net.link import LinkLost, Refused
from p2p.net.network import Network
from p2p.net.tasks import Tasks
from p2p.net.wakeup import Wakeup
from p2p.table.lineup import Word
from p2p.text import clean_name
from p2p.wire import Message

ASK_AGAIN = 2.0  # seconds
MAX_CALLS = 12  # tables being asked at once


class Info(Message, frozen=True, tag="info"):
    """The host's answer to anyone who asks."""

    name: str
    game: Word
    rules: Word
    free: Annotated[int, Meta(ge=0, le=4)]
    needs_code: bool
    playing: bool
    room_full: bool


@dataclass(frozen=True)
class TableInfo:
    """A table that has answered, as it is listed."""

    name: str  # the host's
    game: str
    rules: str
    free: int
    address: str
    needs_code: bool
    playing: bool = False  # a match is under way
    room_full: bool = False  # nobody more can come in


class Nearby:
    """A list of the tables on this network, kept up to date for as long as its `async with` lasts."""

    def __init__(self, network: Network) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._network, self._key, self._tasks = network, Ed25519PrivateKey.generate(), Tasks()
        self._lines, self._changed = asyncio.Semaphore(MAX_CALLS), Wakeup()
        self._answers: dict[Sighting, tuple[bytes, TableInfo] | None] = {}
        self._versions: dict[Sighting, int] = {}

    @property
    def tables(self) -> list[TableInfo]:
        """The tables that have answered, once each, and those with a free seat first."""
        by_host = dict(filter(None, self._answers.values()))
        return sorted(by_host.values(), key=lambda table: (not table.free, table.name, table.address))

    @property
    def other_versions(self) -> list[int]:
        """The protocols of tables that answered, but that this release cannot join."""
        return sorted(set(self._versions.values()))

    @property
    def unanswered(self) -> int:
        """How many tables are announced, and have not answered."""
        answered = {seen.key for seen, answer in self._answers.items() if answer}
        return len({seen.key for seen in self._answers} - answered)

    async def __aenter__(self) -> Self:
        self._discovery = Discovery(self._network, self._changed.notify)
        self._tasks.start(self._watch())
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._tasks.stop()
        await self._discovery.close()

    async def _watch(self) -> None:
        """Begin asking each table as it is sighted."""
        while True:
            for seen in self._discovery.sightings.values():
                if seen.hosting and seen not in self._answers and len(self._answers) < 2 * MAX_SIGHTINGS:
                    self._answers[seen] = None
                    self._tasks.isolate(self._keep_asking(seen))
            await self._changed.wait()

    async def _keep_asking(self, seen: Sighting) -> None:
        """Ask a table how it stands at every `ASK_AGAIN`, for as long as it is announced."""
        while seen in self._discovery.sightings.values():
            async with self._lines:
                self._note(seen, await self._ask(seen))
            await asyncio.sleep(ASK_AGAIN)
        self._versions.pop(seen, None)
        self._note(seen, None)
        del self._answers[seen]
        self._changed.notify()  # there may now be room for another

    def _note(self, seen: Sighting, answer: tuple[bytes, TableInfo] | None) -> None:
        """Keep a table's latest answer, and call `on_change` if that is new."""
        if answer != self._answers[seen]:
            self._answers[seen] = answer
            self.on_change()

    async def _ask(self, seen: Sighting) -> tuple[bytes, TableInfo] | None:
        """Call a table once, for its host's key and its listing. None if it gives no good answer."""
        link = None
        try:
            link = await dial(self._network, seen.addresses, self._key, "ask", seen.key)
            async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                info: Info = await link.expect(Info)
        except OtherVersion as other:
            if seen not in self._versions:
                self._versions[seen] = other.theirs
                self.on_change()
            return None
        except (Unreachable, LinkLost, Refused, TimeoutError):
            return None
        finally:
            if link:
                link.close()
        name, address = clean_name(info.name), str(link.address)
        return link.key, TableInfo(
            name, info.game, info.rules, info.free, address, info.needs_code, info.playing, info.room_full
        )
