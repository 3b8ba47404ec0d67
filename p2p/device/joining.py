"""A guest's side of the lobby: see the rules, sit down, and check the charter against what was shown."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from p2p.device.connection import Connection
from p2p.device.fair_match import FairMatch
from p2p.device.finding import Finder
from p2p.device.match import Match
from p2p.device.plan import Layout, Place, Plan, Sit, Start
from p2p.device.players import Player
from p2p.net.code import Code
from p2p.net.handshake import Unreachable, dial
from p2p.net.link import Link, LinkLost, Refused
from p2p.net.network import Address, Network
from p2p.net.station import Station
from p2p.net.tasks import Tasks
from p2p.table.charter import Charter
from p2p.table.secrets import Secrets
from p2p.text import clean_name
from p2p.wire import Malformed

REJOINS = 5  # tries, after the link to the host is lost


class GuestLobby:
    def __init__(
        self, network: Network, secrets: Secrets, link: Link, layout: Layout, copy: Path | None
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.plan = _plan(layout)
        self._network, self._secrets, self._link, self._copy = network, secrets, link, copy
        self._players: list[Player] = []
        self._sit: Sit | None = None
        self._station: Station | None = None
        self._tasks = Tasks()
        self._start = self._tasks.attempt(self._follow())

    @classmethod
    async def find(
        cls, network: Network, code: Code | None, address: Address | None, copy: Path | None = None
    ) -> GuestLobby:
        """By mDNS, unless there is an address. Raises what `Finder` does."""
        secrets = Secrets()
        finder = Finder(network, secrets.key, code)
        link, layout = await (finder.at([address]) if address else finder.nearby())
        return cls(network, secrets, link, layout, copy)

    async def sit(self, players: Sequence[Player], seat: int | None = None) -> None:
        self._players, self._station = list(players), Station(self._network, self._secrets.key)
        places = tuple(Place(clean_name(player.name), player.kind) for player in players)
        self._sit = Sit(places, seat, tuple(map(str, self._station.addresses)))
        self._link.say(self._sit)

    async def match(self) -> Match:
        """Wait for the start. Raises `Refused`, `Unreachable`, or `Malformed` for a charter not as agreed."""
        start = await self._start
        self._link.close()
        charter = Charter.read(start.charter)
        if not self._station or not self._is_as_agreed(charter, start.mine):
            raise Malformed("the host's charter is not the table that you sat down at")
        named = zip(start.mine, self._players, strict=True)
        players = {seat: replace(player, name=charter.names[seat]) for seat, player in named}
        addresses = [list(claims) for claims in start.addresses]
        connection = Connection(self._station, charter, addresses, also_try=self._link.address)
        match = FairMatch.begin(charter, self._secrets.identity, players, connection, self._copy)
        self._station = None
        return match

    async def close(self) -> None:
        await self._tasks.stop()
        await self._link.closed()
        if self._station:
            await self._station.close()

    def _is_as_agreed(self, charter: Charter, mine: tuple[int, ...]) -> bool:
        keys, key = charter.text.devices, self._secrets.public_key
        return (
            {key, self._link.key} <= set(keys)
            and charter.rules == self.plan.rules
            and tuple(sorted(mine)) == charter.seats_of(keys.index(key))
            and [charter.text.seats[seat].kind for seat in mine] == [player.kind for player in self._players]
        )

    async def _follow(self) -> Start:
        while True:
            try:
                message: Layout | Start = await self._link.expect(Layout | Start)
            except LinkLost:
                await self._rejoin()
                continue
            if isinstance(message, Start):
                return message
            # The rules stay those first shown, so a host cannot change them behind a seated guest.
            self.plan = replace(_plan(message), rules=self.plan.rules)
            self.on_change()

    async def _rejoin(self) -> None:
        lost = self._link
        lost.close()
        for _ in range(REJOINS):
            await asyncio.sleep(1)
            try:
                self._link = await dial(self._network, [lost.address], self._secrets.key, "rejoin", lost.key)
            except Unreachable as fault:
                if fault.how == "no table":
                    raise Refused("closed") from None
            else:
                if self._sit:
                    self._link.say(self._sit)
                return
        raise Unreachable(lost.address, "silent")


def _plan(layout: Layout) -> Plan:
    return Plan(layout.terms.rules(), layout.terms.hints, layout.seats, tuple(sorted(layout.mine)))
