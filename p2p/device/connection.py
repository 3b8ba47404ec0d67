"""A match's place on the network: whom it keeps links to, and where they listen."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress

from p2p.device.saved import Saved
from p2p.net.mesh import Mesh
from p2p.net.network import Address, claimed_addresses
from p2p.net.station import Station
from p2p.table.charter import Charter
from p2p.table.outbox import Output
from p2p.table.table import Table

LINGER = 10.0  # seconds that a device which has finished stays to catch up one which has not
REFRESH = 1.0  # seconds between two looks at who listens where


class Connection:
    """Carries a table's messages. Its methods read the table, so call them only while it is at rest."""

    def __init__(self, station: Station, charter: Charter) -> None:
        self.mesh = Mesh(station, charter.id)
        self.players: frozenset[bytes] = frozenset()  # every key that has held a seat
        self._station = station
        self._sources: set[bytes] = set()  # others that may hold the log, such as the room's host
        self._all_finished = asyncio.Event()
        self._refreshed_at = float("-inf")

    def add_addresses(self, addresses: Mapping[bytes, Sequence[Address]]) -> None:
        """Note where these devices listen. Each may be asked for the log while a player is missing."""
        self.mesh.addresses |= {key: list(known) for key, known in addresses.items() if known}
        self._sources.update(addresses)
        self._refreshed_at = float("-inf")

    def recall(self, table: Table, saved: Saved) -> None:
        """Take up the addresses that were stored."""
        for device, claims in zip(table.log.devices, saved.addresses, strict=False):
            self.mesh.addresses.setdefault(device.key, claimed_addresses(claims))

    def carry(self, output: Output, table: Table, saved: Saved) -> None:
        """Send a round's messages, and note whether everyone has now finished."""
        for key, data in output.sends:
            self.mesh.send(key, data)
        if asyncio.get_running_loop().time() - self._refreshed_at > REFRESH:
            self.refresh(table, saved)
        if table.log.ended and table.have_finished(self._owed(table)):
            self._all_finished.set()
        else:
            self._all_finished.clear()

    def refresh(self, table: Table, saved: Saved) -> None:
        """Keep the table, the links and the disk told of addresses, and dial whoever is needed."""
        mesh, log = self.mesh, table.log
        self._refreshed_at = asyncio.get_running_loop().time()
        self.players = frozenset(device.key for each in table.logs for device in each.devices)
        table.notes.addresses = tuple(map(str, self._station.addresses))
        for peer in table.peers:
            if peer.heartbeat and peer.heartbeat.addresses:
                mesh.addresses[peer.key] = claimed_addresses(peer.heartbeat.addresses)
        saved.port = self._station.listener.port
        saved.addresses = [list(map(str, mesh.addresses.get(device.key, []))) for device in log.devices]
        wanted = {*log.keys(*log.lineup.present), *log.tables[-1].members} - {table.me.id.key}
        if table.settled:
            wanted = {key for key in wanted if table.is_seated and not table.have_finished([key])}
        elif not wanted <= mesh.linked:
            wanted |= self._sources
        mesh.want(wanted)

    async def linger(self) -> None:
        """Wait until the other devices have finished too, or for `LINGER`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LINGER):
                await self._all_finished.wait()

    def _owed(self, table: Table) -> set[bytes]:
        """The devices that are to be caught up before this one goes."""
        log = table.log
        players = log.keys(*log.lineup.present) if table.is_seated else ()
        return {*self.mesh.linked, *players} - set(log.keys(log.cheat) if log.cheat is not None else ())
