"""The ways into a match that need no lobby: on this device alone, or back to an unfinished one."""

import asyncio
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from p2p.device.connection import Connection
from p2p.device.disk import CannotStore
from p2p.device.fair_match import FairMatch
from p2p.device.home import Home
from p2p.device.match import Match
from p2p.device.players import Player
from p2p.device.saved import read_saved
from p2p.device.storage import AlreadyRunning, Storage
from p2p.engine import Rules
from p2p.net.listener import Door
from p2p.net.network import DEFAULT_PORT, Address, Network
from p2p.net.station import Station
from p2p.table.charter import Charter, Opening, Seat, Terms
from p2p.table.secrets import Secrets
from p2p.table.table import Table
from p2p.table.verify import TooLarge
from p2p.text import unique_name
from p2p.wire import Malformed, unpack


class NothingToResume(Exception):
    def __init__(self, table: str | None) -> None:
        self.table = table


class Damaged(Exception):
    def __init__(self, record: Path, why: str) -> None:
        self.record, self.why = record, why


class Resumed(NamedTuple):
    match: Match
    mended: bool  # some of the record was lost, as by a torn last write
    lost_copy: str | None  # where an earlier `--record` can no longer be written


def play_here(
    rules: Rules, players: Sequence[Player], copy: Path | None = None, score: tuple[int, int] = (0, 0)
) -> Match:
    secrets, seats = Secrets(), list[Seat]()
    for player in players:
        assert player.kind != "open"
        seats.append(Seat(unique_name(player.name, (seat.name for seat in seats)), player.kind, 0))
    terms = Terms.of(rules, hints=True)
    charter = Charter.write(terms, os.urandom(32), [secrets.public_key], seats, Opening(score))
    named = {at: replace(player, name=seats[at].name) for at, player in enumerate(players)}
    return FairMatch.begin(charter, secrets.identity, named, copy=copy)


async def resume(
    table_id: str | None,
    network: Network,
    at: Address | None = None,
    auto: str | None = None,
    name: str | None = None,
    copy: Path | None = None,
) -> Resumed:
    """`name` picks among players who share this computer.

    Raises `NothingToResume`, `AlreadyRunning`, `Damaged`, `NewerFormat`, `CannotStore` or `CannotListen`.
    """
    return await _resume(_take_seat(table_id, name), network, None, at, auto, copy)


async def reopen(
    record: Path,
    station: Station | None,
    lobby: Door | None = None,
    at: Address | None = None,
    auto: str | None = None,
    copy: Path | None = None,
) -> Resumed:
    """Resume this very record, on a station that stays its owner's. Raises what `resume` does."""
    return await _resume(Storage(record), station, lobby, at, auto, copy)


async def _resume(
    storage: Storage,
    where: Network | Station | None,
    lobby: Door | None,
    at: Address | None,
    auto: str | None,
    copy: Path | None,
) -> Resumed:
    try:
        try:
            items, mended = storage.read()
            saved, journal = storage.saved, storage.read_journal()
            charter, secrets = Charter.read(saved.charter), unpack(saved.secrets, Secrets)
            secrets.outrun_backups(time.time())
            table = await asyncio.to_thread(Table, charter, secrets, items, time.monotonic(), journal)
        except (Malformed, TooLarge) as fault:
            raise Damaged(storage.record, str(fault)) from fault
        storage.rewrite_journal(journal)
        lost_copy, saved.copy = None, str(copy) if copy else saved.copy
        try:
            storage.rewrite(items)
        except CannotStore:
            if copy or not saved.copy:
                raise
            lost_copy, saved.copy = saved.copy, None
            storage.rewrite(items)
        connection = None
        if isinstance(where, Station):
            connection = Connection(where, charter, saved.addresses, at, lobby, borrowed=True)
        elif where and len(charter.devices) > 1:
            station = Station(where, secrets.key, saved.port or DEFAULT_PORT)
            connection = Connection(station, charter, saved.addresses, at)
        return Resumed(FairMatch(table, storage, saved.seated(auto), connection), mended, lost_copy)
    except BaseException:
        storage.close()
        raise


def _take_seat(table_id: str | None, name: str | None) -> Storage:
    home = Home()
    records = home.resumable(table_id)
    if not records:
        raise NothingToResume(table_id)
    named = [record for record in records if name and _seats(home.private(record), name)]
    for record in named or records:
        with suppress(AlreadyRunning):
            return Storage(record)
    raise AlreadyRunning


def _seats(private: Path, name: str) -> bool:
    with suppress(OSError, Malformed):
        return any(
            player.name.casefold() == name.casefold() for player in read_saved(private).seated().values()
        )
    return False
