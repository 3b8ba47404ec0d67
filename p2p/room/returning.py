"""`resume`, for a device that was in a room: it gets back the room, and any unfinished match with it."""

import time
from contextlib import suppress
from pathlib import Path

from p2p.device.disk import CannotStore
from p2p.device.home import Home
from p2p.device.storage import AlreadyRunning
from p2p.net.network import Address, Network
from p2p.room.hosting import HostRoom
from p2p.room.joining import GuestRoom
from p2p.room.records import unfinished_record
from p2p.room.room import Room
from p2p.room.saved_room import RoomFile, SavedRoom, read_room, room_files
from p2p.table.charter import Charter
from p2p.table.record import NewerFormat
from p2p.wire import Malformed

STALE = 24 * 3600  # seconds, after which a room with no unfinished match is forgotten


async def resume_room(
    table: str | None,
    network: Network,
    *,
    attended: bool,
    at: Address | None = None,
    auto: str | None = None,
    name: str | None = None,
    copy: Path | None = None,
) -> Room | None:
    """None if what there is to resume has no room. `name` picks among players who share this computer.

    Raises what `start.resume` does.
    """
    for kept in _candidates(table, name):
        with suppress(AlreadyRunning):
            file = RoomFile(kept)
            break
    else:
        return None
    if not kept.hosting:
        return await GuestRoom.restore(file, network, attended, at, auto, copy)
    try:
        room = HostRoom(file, network, attended)
    except BaseException:
        file.close(keep=True)
        raise
    try:
        await room.restore(at, auto, copy)
    except BaseException:
        await room.close(for_good=False)
        raise
    return room


def saved_rooms() -> list[tuple[SavedRoom, float]]:
    """Those that are worth going back to, newest first, each with when it last changed. The rest are deleted.

    One that is damaged is passed over, since its match can be resumed without it. Raises `NewerFormat`.
    """
    rooms = []
    for path in room_files():
        with suppress(OSError, Malformed, AlreadyRunning):
            kept, changed = read_room(path), path.stat().st_mtime
            spent = kept.begun is not None and (kept.once or not kept.evening.several)
            spent |= not kept.hosting and not any(own.plays for own in kept.own)  # an onlooker has no place
            if _unfinished(kept) or not (spent or time.time() - changed > STALE):
                rooms.append((kept, changed))
            else:
                RoomFile(kept).close(keep=False)
    return rooms


def latest_host() -> str | None:
    """Whose room a plain `resume` would go back to. What cannot be read is left for that to explain."""
    with suppress(NewerFormat, CannotStore):
        return next((kept.evening.host for kept in _candidates(None, None)), None)
    return None


def _candidates(table: str | None, name: str | None) -> list[SavedRoom]:
    """The seats at the match that `resume` would take up, unless a room has been in use since."""
    records, rooms = Home().resumable(table), saved_rooms()
    played_at = max((record.stat().st_mtime for record in records if record.exists()), default=0.0)
    found = [kept for kept, _ in rooms if _unfinished(kept) in records]
    for kept, changed in reversed(rooms):
        same_table = kept.promised and records and Charter.read(kept.promised).fingerprint in records[0].name
        if not _unfinished(kept) and (same_table or (not table and changed > played_at)):
            found.insert(0, kept)
    # Players who share this computer may have left off at different matches of one room.
    hosts = set() if table else {kept.evening.hosts_key for kept in found}
    others = [kept for kept, _ in rooms if kept.evening.hosts_key in hosts]
    return [kept for kept in (*found, *others) if name and kept.has(name)] or found


def _unfinished(kept: SavedRoom) -> Path | None:
    charters = map(Charter.read, filter(None, (kept.promised, kept.begun)))
    return next(filter(None, (unfinished_record(charter, kept.key) for charter in charters)), None)
