"""A device's matches in one room: beginning each that it promised to play, and watching the rest."""

from __future__ import annotations

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from p2p.device import disk, start
from p2p.device.connection import Connection
from p2p.device.fair_match import FairMatch
from p2p.device.home import Home
from p2p.device.players import STAND_IN, Player
from p2p.net.handshake import Purpose
from p2p.net.link import Link
from p2p.net.listener import Door
from p2p.net.network import DEFAULT_PORT, Address, Network
from p2p.net.station import Station
from p2p.room.evening import MAX_RESULTS
from p2p.room.handover import Handover
from p2p.room.progress import Progress
from p2p.room.records import onlookers_record, own_record, stored_frames, unfinished_record
from p2p.room.relay import Relay
from p2p.room.saved_room import RoomFile
from p2p.room.watching import Watched
from p2p.table.charter import Charter
from p2p.table.parting import is_half
from p2p.table.secrets import Secrets


class Matches:
    """They share one key and one port. `door` answers whoever calls there and is not of a match."""

    def __init__(self, file: RoomFile, network: Network, door: Door, on_change: Callable[[], None]) -> None:
        self.open: list[Progress] = []  # the latest last
        self.relay = Relay()
        self.copy: Path | None = None  # where `--record` also wants the next record
        self.auto: dict[int, str] = {}  # the bot that plays for each person who has one, by tag
        self.resumed: start.Resumed | None = None
        self._file, self._kept, self._network = file, file.kept, network
        self._lobby, self._on_change, self._handover = door, on_change, Handover(file.kept)
        self._station: Station | None = None

    def listen(self, insist: bool = False) -> Station:
        """A device that only watches never needs to. Raises `CannotListen`."""
        if not self._station:
            port = self._kept.port if insist else self._kept.port or DEFAULT_PORT
            self._station = Station(self._network, Secrets(self._kept.identity).key, port, insist)
            self._station.listener.door, self._kept.port = self._door, self._station.listener.port
        return self._station

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(map(str, self.listen().addresses)) if self._kept.networked else ()

    def of(self, charter: bytes | None) -> Progress | None:
        return next((progress for progress in self.open if progress.charter.data == charter), None)

    def can_sign(self, charter: Charter) -> bool:
        """To begin a table twice would be to sign its steps twice."""
        kept = self._kept
        return charter.data not in (kept.begun, *kept.past) and not own_record(charter, kept.key)

    async def begin(self, charter: Charter, addresses: list[list[str]], host: Address | None) -> Progress:
        """The one that was promised. It takes over from any that is still being played here."""
        for old in [old for old in self.open if not old.watched]:
            await self.close(old)
        players = {seat: self._player(tag, charter.names[seat]) for seat, tag in self._kept.lineup}
        connection = None
        if len(charter.devices) > 1:
            connection = Connection(self.listen(), charter, addresses, host, self._door, borrowed=True)
        match = FairMatch.begin(charter, self._kept.identity, players, connection, self.copy)
        progress = self._add(Progress(charter, match, self.relay, self._on_change))
        self._kept.begun = charter.data
        self._file.store()
        return progress

    async def reopen(self, at: Address | None, auto: str | None) -> Progress | None:
        """This device's unfinished match in the room, if it has one. Raises what `start.reopen` does."""
        for data in filter(None, (self._kept.promised, self._kept.begun)):
            charter = Charter.read(data)
            if record := unfinished_record(charter, self._kept.key):
                station = self.listen() if len(charter.devices) > 1 else None
                self.resumed = await start.reopen(record, station, self._door, at, auto, self.copy)
                self._kept.begun = data
                return self._add(Progress(charter, self.resumed.match, self.relay, self._on_change))
        return None

    def watch(self, charter: Charter, whole: bool) -> Progress:
        record = onlookers_record(charter, self._kept.key)
        watched = Watched(charter, record, self.copy, whole, stored_frames(record))
        return self._add(Progress(charter, watched, self.relay, self._on_change))

    async def close(self, progress: Progress) -> None:
        if progress in self.open:
            self.forget_taken_over()
            self.open.remove(progress)
            if not progress.result:
                progress.cut_short.set()
            await progress.match.close()
            if progress.watched and progress.result and progress.charter.data in self._kept.past:
                self._discard_secrets(progress.charter)
            if not progress.watched and progress.charter.data not in self._kept.past:
                self._kept.past = [*self._kept.past, progress.charter.data][-MAX_RESULTS:]

    def forget_taken_over(self) -> None:
        """A match can be resumed until half its devices are seen to have signed its sequel."""
        past = {sha256(data).digest(): data for data in self._kept.past}
        for sequel in [progress.charter for progress in self.open if progress.signed]:
            if sequel.opening.continues in past:
                old = Charter.read(past[sequel.opening.continues])
                if is_half(len(set(old.text.devices) & set(sequel.text.devices)), len(old.devices)):
                    self._discard_secrets(old)

    async def set_aside(self, progress: Progress) -> None:
        """The room will not go back to it. Its secrets stay until it is seen to be over or carried on."""
        await self.close(progress)
        self._kept.begun = self._kept.promised = None
        self._file.store()

    async def close_station(self) -> None:
        self.relay.stop()
        await self._handover.close()
        if self._station:
            await self._station.close()

    def _discard_secrets(self, charter: Charter) -> None:
        if record := unfinished_record(charter, self._kept.key):
            disk.discard_folder(Home().private(record))

    async def _door(self, link: Link, purpose: Purpose) -> bool:
        return await (self._handover.admit(link) if purpose == "play" else self._lobby(link, purpose))

    def _add(self, progress: Progress) -> Progress:
        self.open.append(progress)
        self.copy = None
        return progress

    def _player(self, tag: int | None, name: str) -> Player:
        for own in self._kept.own:
            if own.tag == tag:
                return Player(own.kind, name, own.bot or self.auto.get(own.tag))
        return Player("bot", name, STAND_IN)
