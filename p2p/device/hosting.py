"""The host's lobby. The host seats people and writes the charter, and has no power after that."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from p2p.device.connection import Connection
from p2p.device.fair_match import FairMatch
from p2p.device.match import Match
from p2p.device.plan import Plan
from p2p.device.players import Player
from p2p.device.reception import Reception
from p2p.device.seating import Seating
from p2p.engine import Rules
from p2p.net.code import Code
from p2p.net.network import DEFAULT_PORT, Network
from p2p.net.pairing import Gate
from p2p.net.station import Station
from p2p.table.charter import Terms
from p2p.table.secrets import Secrets


class HostLobby:
    def __init__(
        self, rules: Rules, players: Sequence[Player], secrets: Secrets, station: Station, copy: Path | None
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.port, self.network = station.listener.port, station.network
        station.on_move = lambda: self.on_change()
        self._rules, self._secrets, self._station, self._copy = rules, secrets, station, copy
        self._seating = Seating(station.public_key, players)
        self._reception = Reception(station, self._seating, Terms.of(rules, hints=False), self._changed)
        self._full, self._handed_on = asyncio.Event(), False

    @classmethod
    async def open(
        cls,
        rules: Rules,
        players: Sequence[Player],
        network: Network,
        port: int | None = None,
        needs_code: bool = True,
        copy: Path | None = None,
        hints: bool = False,
    ) -> HostLobby:
        """Raises `CannotListen`."""
        secrets, insist = Secrets(), port is not None
        station = Station(network, secrets.key, DEFAULT_PORT if port is None else port, insist)
        lobby = cls(rules, players, secrets, station, copy)
        lobby.allow_hints(hints)
        if needs_code:
            lobby.new_code()
        return lobby

    @property
    def code(self) -> Code | None:
        return self._reception.gate.code

    @property
    def code_spent(self) -> bool:
        return self._reception.gate.spent

    @property
    def links(self) -> list[str]:
        return self._station.links(self.code)

    @property
    def link(self) -> str:
        return self.links[0]

    @property
    def plan(self) -> Plan:
        mine = tuple(sorted(self._seating.hosts_players()))
        return Plan(self._rules, self._reception.terms.hints, self._seating.places, mine)

    def new_code(self) -> None:
        self._reception.gate = Gate(Code.new(), on_spent=self._changed)
        self._changed()

    def allow_hints(self, allowed: bool) -> None:
        self._reception.terms = Terms.of(self._rules, allowed)
        self._changed()

    def swap(self, one: int, other: int) -> None:
        if self._seating.free:
            self._seating.swap(one, other)
            self._changed()

    def seat(self, seat: int, player: Player) -> None:
        """Give an open seat to someone on this device."""
        if seat in self._seating.free:
            self._seating.put(seat, self._station.public_key, player)
            self._changed()

    def remove(self, seat: int) -> None:
        """A guest goes with all its seats, and so does the code that it knows. The host keeps a seat."""
        key, mine = self._seating.key_at(seat), self.plan.mine
        if key is None or not self._seating.free or mine == (seat,):
            return
        if seat in mine:
            self._seating.vacate(seat)
            self._changed()
        else:
            self._reception.dismiss(key)
            if self.code:
                self.new_code()

    def start(self, bot: str) -> None:
        for seat in self._seating.free:
            self.seat(seat, Player("bot", f"Bot {seat}", bot))

    async def match(self) -> Match:
        """Wait until no seat is open."""
        await self._full.wait()
        reception, players = self._reception, self._seating.hosts_players()
        charter = reception.charter
        assert charter
        connection = Connection(self._station, charter, reception.address_book, lobby=reception.door)
        match = FairMatch.begin(charter, self._secrets.identity, players, connection, self._copy)
        self._handed_on = True
        reception.send_all_off(charter)
        return match

    async def close(self) -> None:
        await self._reception.close()
        if not self._handed_on:
            await self._station.close()

    def _changed(self) -> None:
        reception, info = self._reception, self._reception.info
        facts = {"name": info.name, "game": info.game, "free": str(info.free)}
        self._station.announce(facts | ({"code": self.code.public} if self.code else {}))
        reception.show_layout()
        if not info.free and not reception.charter:
            reception.charter = self._seating.charter(reception.terms, os.urandom(32))
            self._full.set()
        self.on_change()
