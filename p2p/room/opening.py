"""The ways into a room: opening one, finding a friend's, and coming back to one that was stored."""

import asyncio
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from p2p.device.finding import Finder
from p2p.device.players import Player
from p2p.device.storage import AlreadyRunning
from p2p.net.code import Code
from p2p.net.link import LinkLost
from p2p.net.network import DEFAULT_PORT, Address, Network
from p2p.net.station import Station
from p2p.room import returning
from p2p.room.member import Member
from p2p.room.messages import RoomUpdate
from p2p.room.returning import Stored
from p2p.room.room import Room
from p2p.room.saved import SavedRoom
from p2p.room.state import Device, Format, RoomState, RoomTable, Tournament
from p2p.room.storage import RoomFile
from p2p.table.terms import Terms
from p2p.text import clean_name


@dataclass(frozen=True)
class RunOptions:
    """How this program is being run. Unless it is `attended`, it agrees to whatever it is asked."""

    network: Network
    attended: bool = True
    auto: str | None = None  # the bot that plays for its people
    takeover_after: float | None = None  # seconds for which a script waits for a host, before it takes over
    copy: Path | None = None  # where the first record is also wanted


async def open_room(
    run: RunOptions,
    name: str,
    terms: Terms,
    players: Sequence[Player],
    *,
    format: Format | None = None,
    score: tuple[int, int] = (0, 0),
    tables: int = 1,
    tournament: Tournament | None = None,
    networked: bool = True,
    port: int | None = None,
    needs_code: bool = True,
) -> Room:
    """Host a room, with `players` in the seats of its first table. Raises `CannotListen` or `CannotStore`."""
    identity, name = os.urandom(32), clean_name(name)
    code = Code.new().digits if networked and needs_code else None
    host = Device(_key(identity).public_key().public_bytes_raw(), name)
    state = RoomState(os.urandom(16), host, terms, format or Format(), score, code, os.urandom(16))
    state = state.but(tables=tuple(RoomTable(at) for at in range(1, tables + 1)), tournament=tournament)
    saved = SavedRoom(identity, state, name, networked, port or 0, attended=run.attended)
    room = await _make(run, saved, await _lock(saved), insist=port is not None)
    room.enter([])
    for seat, player in enumerate(players):
        if player.kind != "open":
            room.enter([player], at=1, seat=seat)
    room.pair_up(range(saved.next_tag))
    room.run()
    return room


async def find_room(run: RunOptions, code: Code | None, address: Address | None, name: str) -> Room:
    """Find a friend's room: by mDNS, unless there is an address. Raises what `Finder` does.

    Nobody is in the room until `enter`, unless `name` was here from this home: then it is that device again.
    """
    identity = os.urandom(32)
    finder = Finder(run.network, _key(identity), code, RoomUpdate)
    link, update = await (finder.at([address]) if address else finder.nearby())
    try:
        state, packed = update.read(b"")
        if state.host.key != link.key:
            raise LinkLost
        for earlier in await asyncio.to_thread(returning.earlier_visits, state.id, name):
            with suppress(AlreadyRunning):
                file = await _lock(earlier.saved)
                earlier.saved.state, earlier.saved.route = state, [str(link.address)]
                link.close()
                return await _reopen(run, earlier, file, None)
        saved = SavedRoom(identity, state, clean_name(name), attended=run.attended)
        room = await _make(run, saved, await _lock(saved))
    except BaseException:
        link.close()
        raise
    assert room.links
    room.member.welcomed(str(link.address))
    room.links.take_up(link, packed)
    room.run()
    return room


async def resume_room(run: RunOptions, table: str | None, name: str | None, at: Address | None) -> Room:
    """Go back to the latest room, or that of the match whose id starts so. `name` picks among players.

    Raises `NothingToResume`, `AlreadyRunning`, `Damaged`, `NewerFormat`, `CannotStore` or `CannotListen`.
    """
    for stored in await asyncio.to_thread(returning.candidates, table, name, time.time()):
        with suppress(AlreadyRunning):
            file = await _lock(stored.saved)
            stored.saved.route += [str(at)] if at else []
            if not run.attended:
                returning.leave_to_a_script(stored.saved)
            return await _reopen(run, stored, file, at)
    raise AlreadyRunning


async def _reopen(run: RunOptions, stored: Stored, file: RoomFile, at: Address | None) -> Room:
    """Run a stored room again, with its unfinished matches."""
    saved = stored.saved
    room = await _make(run, saved, file, keep=True)
    room.matches.auto = {own.tag: run.auto for own in saved.party if run.auto and own.kind == "human"}
    try:
        for unfinished in stored.matches:
            room.resumed.append(await room.matches.resume(unfinished, run.auto, at))
    except BaseException:
        await room.close(leaving=False)
        raise
    room.run()
    return room


async def _make(
    run: RunOptions, saved: SavedRoom, file: RoomFile, insist: bool = False, keep: bool = False
) -> Room:
    """Build a room, with a station if it is networked.

    If that fails, its file is closed, and is deleted unless `keep`.
    """
    station = None
    try:
        if saved.networked:
            port = saved.port if insist else saved.port or DEFAULT_PORT
            station = Station(run.network, _key(saved.identity), port, insist)
            saved.port = station.listener.port
    except BaseException:
        await asyncio.to_thread(file.close, keep)
        raise
    room = Room(Member(saved, run.attended, run.takeover_after), file, run.network, station)
    room.matches.copy = run.copy
    return room


async def _lock(saved: SavedRoom) -> RoomFile:
    """Open and lock the device's folder. Raises `AlreadyRunning` or `CannotStore`."""
    return await asyncio.to_thread(RoomFile, saved.key)


def _key(identity: bytes) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(identity)
