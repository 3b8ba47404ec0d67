"""This device's matches: any number at once, under one key and on one port."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from p2p.device import loading
from p2p.device.connection import Connection
from p2p.device.fair_match import FairMatch
from p2p.device.loading import Loaded
from p2p.device.players import Player
from p2p.net.link import Link
from p2p.net.network import Address
from p2p.net.station import Station
from p2p.net.tasks import Tasks
from p2p.net.wakeup import Wakeup
from p2p.table.charter import Charter
from p2p.table.secrets import Secrets

AddressBook = Mapping[bytes, Sequence[Address]]  # by key

EARLY = 2.0  # seconds for which a caller is kept, whose match may be about to open here
IDLE_ARCHIVE = 10.0  # seconds with no link, after which a record that was being served is put away
MAX_ARCHIVES = 4  # being served at once


class LocalDevice:
    """Opens matches, and gives each the links that are for it.

    A match's players may always call. Anyone else may watch only if `admits` their key.
    """

    def __init__(
        self, identity: bytes, station: Station | None, admits: Callable[[bytes], bool] = lambda key: False
    ) -> None:
        self._identity, self._station, self._admits = identity, station, admits
        self._open: dict[bytes, FairMatch] = {}
        self._archives: dict[bytes, asyncio.Task[FairMatch | None]] = {}
        self._opened, self._tasks = Wakeup(), Tasks()
        if station:
            station.discovery.searching = lambda: self.is_searching

    @property
    def is_searching(self) -> bool:
        """Whether a match lacks a link, so that other devices' announcements are worth asking for."""
        return any(match.connection.mesh.is_searching for match in self._open.values() if match.connection)

    async def begin(
        self,
        charter: Charter,
        secret: bytes,
        players: Mapping[int, Player],
        addresses: AddressBook | None = None,
        copy: Path | None = None,
    ) -> FairMatch:
        """Play under a charter that lists the nonce of `secret`. Raises `Malformed`, or as `resume`."""
        loaded = await asyncio.to_thread(
            loading.begin, charter, Secrets.new(self._identity, secret), players, copy
        )
        return await self._add(loaded, {charter.names[seat]: who for seat, who in players.items()}, addresses)

    async def watch(
        self,
        charter: Charter,
        addresses: AddressBook | None = None,
        copy: Path | None = None,
        whole: bool = False,
    ) -> FairMatch:
        """Follow a match with no seat. With `whole`, a listener is told it from its start."""
        loaded = await asyncio.to_thread(loading.watch, charter, self._identity, copy)
        return await self._add(loaded, {}, addresses, whole=whole)

    async def resume(
        self, record: Path, auto: str | None = None, at: Address | None = None, copy: Path | None = None
    ) -> FairMatch:
        """Open an unfinished match again.

        Raises `AlreadyRunning`, `Damaged`, `NewerFormat` or `CannotStore`.
        """
        match = await self._add(await asyncio.to_thread(loading.resume, record, copy), {}, None, auto)
        if at and match.connection:
            match.connection.mesh.also_try = [at]
        return match

    async def take_link(self, link: Link) -> bool:
        """Give a caller to the match that its first frame names. Raises `LinkLost`."""
        wanted = await link.receive(limit=32)
        match = (
            self._open.get(wanted)
            or await self._archive(wanted, link.key)
            or await self._opened.wait_for(lambda: self._open.get(wanted), EARLY)
        )
        if not match or not (connection := match.connection):
            return False
        return (link.key in connection.players or self._admits(link.key)) and connection.mesh.admit(link)

    async def close(self) -> None:
        await self._tasks.stop()
        await asyncio.gather(*(match.close() for match in list(self._open.values())))

    async def _add(
        self,
        loaded: Loaded,
        players: Mapping[str, Player],
        addresses: AddressBook | None,
        auto: str | None = None,
        whole: bool = False,
    ) -> FairMatch:
        """Open a loaded match, and wake any caller who came early for it."""
        match = self._open[loaded.table.charter.id] = self._make(loaded, players, auto, whole)
        match.on_close = lambda: self._open.pop(match.charter.id, None)
        match.add_addresses(addresses or {})
        self._opened.notify()
        return match

    def _make(
        self, loaded: Loaded, players: Mapping[str, Player], auto: str | None, whole: bool
    ) -> FairMatch:
        connection = Connection(self._station, loaded.table.charter) if self._station else None
        return FairMatch(loaded, players, connection, auto, whole)

    async def _archive(self, wanted: bytes, caller: bytes) -> FairMatch | None:
        """The finished match of that id, opened so that a caller can fetch its record.

        Loading a record is dear, so it is done only for someone in the room, and for few at once.
        """
        if wanted not in self._archives and len(self._archives) < MAX_ARCHIVES and self._admits(caller):
            self._archives[wanted] = self._tasks.attempt(self._load_archive(wanted))
        loading_it = self._archives.get(wanted)
        return await asyncio.shield(loading_it) if loading_it else None

    async def _load_archive(self, wanted: bytes) -> FairMatch | None:
        """Load a finished record and begin serving it, unless its match has opened here meanwhile."""
        loaded = await asyncio.to_thread(loading.serve, wanted, self._identity)
        if not loaded or wanted in self._open:
            del self._archives[wanted]
            return self._open.get(wanted)
        match = self._make(loaded, {}, None, whole=False)
        self._tasks.isolate(self._serve(match))
        return match

    async def _serve(self, match: FairMatch) -> None:
        """Serve a finished record, until nobody is linked to it or its match is open here again.

        It looks each second, and not at each change, so that a caller who redials seldom costs a new load.
        """
        assert match.connection
        try:
            match.start()
            await asyncio.sleep(IDLE_ARCHIVE)
            while match.connection.mesh.linked and match.charter.id not in self._open:
                await asyncio.sleep(1)
        finally:
            del self._archives[match.charter.id]
            await match.close(linger=False)
