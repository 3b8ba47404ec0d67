"""A match's place on the network: its links to the other devices, and its answer to anyone else who calls."""

import asyncio
from contextlib import suppress

from p2p.device.saved import Saved
from p2p.net.handshake import Purpose
from p2p.net.link import Link
from p2p.net.listener import Door
from p2p.net.mesh import Mesh
from p2p.net.network import Address, claimed_addresses
from p2p.net.station import Station
from p2p.table.charter import Charter
from p2p.table.outbox import Output
from p2p.table.presence import BEAT
from p2p.table.table import Table

LINGER = 10.0  # seconds that a device which has finished stays to catch up one which has not


class Connection:
    """It outlives a match, since a rematch has the same keys.

    `lobby` is the door for whoever is not of this match, on a device that is in a room. A `borrowed`
    station outlives the connection, and gets that door back.
    """

    def __init__(
        self,
        station: Station,
        charter: Charter,
        addresses: list[list[str]],
        also_try: Address | None = None,
        lobby: Door | None = None,
        borrowed: bool = False,
    ) -> None:
        keys = {device: key for device, key in enumerate(charter.text.devices) if key != station.public_key}
        self.mesh = Mesh(station, keys)
        self.mesh.addresses |= {
            d: claimed_addresses(claims) for d, claims in enumerate(addresses) if d in keys
        }
        self.mesh.also_try = [also_try] if also_try else []
        self._station, self._lobby, self._borrowed = station, lobby, borrowed
        self._all_finished = asyncio.Event()
        self._looked_at = float("-inf")
        station.listener.door, station.listener.version = self._door, charter.version
        self.mesh.start()

    def carry(self, output: Output, table: Table, saved: Saved) -> None:
        """Send what the table has to send, and keep the table, the links and the disk told of addresses."""
        for device, data in output.sends:
            self.mesh.send(device, data)
        notes, now = table.notes, asyncio.get_running_loop().time()
        notes.links[table.me.device] = tuple(self.mesh.linked)
        if now - self._looked_at > BEAT:
            self._looked_at = now
            self.swap_addresses(table, saved)
        if table.log.ended and notes.finished >= self._owed(table):
            self._all_finished.set()
        else:
            self._all_finished.clear()

    def _owed(self, table: Table) -> set[int]:
        """The devices that are to be caught up before this one goes."""
        cheat = table.log.verdict.seats if table.log.verdict else ()
        return {d for d in self.mesh.linked.union(table.peers) if table.charter.seats_of(d) != cheat}

    async def linger(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._all_finished.wait(), LINGER)

    async def close(self) -> None:
        if self._borrowed:
            self._station.listener.door = self._lobby
            await self.mesh.close()
        else:
            await asyncio.gather(self.mesh.close(), self._station.close())

    def swap_addresses(self, table: Table, saved: Saved) -> None:
        claims, known = table.notes.addresses, self.mesh.addresses
        claims[table.me.device] = tuple(map(str, self._station.addresses))
        known |= {peer: claimed_addresses(claims[peer]) for peer in known if claims.get(peer)}
        saved.port = self._station.listener.port
        saved.addresses = [list(map(str, known.get(device, []))) for device in table.charter.devices]

    async def _door(self, link: Link, purpose: Purpose) -> bool:
        if purpose == "play" and self.mesh.admit(link):
            return True
        if self._lobby:
            return await self._lobby(link, purpose)
        if purpose != "play":
            link.refuse("full")
        return False
