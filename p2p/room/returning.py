"""What this home has to come back to: stored rooms, and unfinished matches. All of this waits on the disk."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from p2p.bots import LEVELS
from p2p.device.disk import CannotStore
from p2p.device.home import Home, NothingToResume, Unfinished
from p2p.device.loading import Damaged
from p2p.device.saved import read_saved
from p2p.device.storage import AlreadyRunning
from p2p.net.code import Code
from p2p.room.messages import Entrant
from p2p.room.saved import Agreement, SavedRoom
from p2p.room.state import Device, Fixture, Format, Person, RoomState, RoomTable
from p2p.room.storage import RoomFile, read_room, room_files
from p2p.table.record import NewerFormat
from p2p.text import unique_name
from p2p.wire import Malformed

STALE = 24 * 3600  # seconds, after which a room with no unfinished match is forgotten


@dataclass(frozen=True)
class Stored:
    """One device's room and its unfinished matches, the oldest first."""

    saved: SavedRoom
    matches: list[Unfinished]
    changed: float

    def is_beside(self, other: "Stored") -> bool:
        """Whether the two are players of one room or match, who share this computer."""
        tables = {each.table_id for each in self.matches} & {each.table_id for each in other.matches}
        return self.saved.state.id == other.saved.state.id or bool(tables)


def candidates(table: str | None, name: str | None, now: float) -> list[Stored]:
    """The devices that `resume` may be. Raises `NothingToResume`, `Damaged` or `NewerFormat`."""
    home, found = Home(), _stored(now)
    records = home.resumable(table)
    is_latest = not found or max(map(_changed, records), default=0) > found[0].changed
    for record in records if table or is_latest else ():
        try:
            home.read_unfinished(record)
        except Malformed as fault:
            raise Damaged(record, str(fault)) from fault
    if table:
        found = [each for each in found if any(match.record in records for match in each.matches)]
    if not found:
        raise NothingToResume(table)
    found = [each for each in found if each.is_beside(found[0])]
    return [each for each in found if name and each.saved.has(name)] or found


def earlier_visits(room: bytes, name: str) -> list[Stored]:
    """This home's devices that were in that room under that name."""
    with suppress(NewerFormat):
        return [each for each in _stored(time.time()) if each.saved.state.id == room and each.saved.has(name)]
    return []


def latest_host() -> str | None:
    """Whose room a plain `resume` would go back to. What cannot be read is left for that to explain."""
    with suppress(NewerFormat, CannotStore):
        return next((each.saved.state.host.name for each in _stored(time.time())), None)
    return None


def leave_to_a_script(saved: SavedRoom) -> None:
    """Hand a stored room over to a script.

    Nobody will close the room or leave it, so a person's evening ends with the next match.
    """
    state, format = saved.state, saved.state.format
    if state.tournament:
        return  # which has an end of its own
    if state.host.key != saved.key:
        saved.party = [own.but(once=own.once or saved.attended) for own in saved.party]
    elif format.matches is None and not format.one_series:
        saved.state = state.but(format=format.but(matches=state.played + max(1, len(state.under_way))))


def _stored(now: float) -> list[Stored]:
    """Every device that this home could be again, newest first.

    Rooms that are not worth going back to are deleted, and a damaged one is passed over.
    """
    matches: dict[bytes, list[Unfinished]] = {}
    for unfinished in reversed(Home().unfinished()):
        matches.setdefault(unfinished.identity, []).append(unfinished)
    found = []
    for path in room_files():
        with suppress(OSError, Malformed, AlreadyRunning):
            saved, changed = read_room(path), path.stat().st_mtime
            own = matches.pop(saved.identity, [])
            if own or not (_is_spent(saved) or now - changed > STALE):
                found.append(Stored(saved, own, max([changed, *(_changed(each.record) for each in own)])))
            else:
                RoomFile(saved.key).close(keep=False)
    found += [Stored(_room_around(own[-1]), own[-1:], _changed(own[-1].record)) for own in matches.values()]
    return sorted(found, key=lambda each: -each.changed)


def _is_spent(saved: SavedRoom) -> bool:
    """Whether a stored room has nothing to come back to, unfinished matches aside."""
    state = saved.state
    if not saved.networked and len(state.crowd) < 2:
        return True
    if state.host.key != saved.key and state.closed:
        return True
    is_for_one = any(own.once for own in saved.party) or not state.has_several_matches
    return is_for_one and bool(state.past) and not state.under_way and not saved.pledges


def _changed(record: Path) -> float:
    """When a record was last written or, if it is gone, its secrets."""
    with suppress(OSError):
        return record.stat().st_mtime
    return Home().private(record).stat().st_mtime


def _room_around(unfinished: Unfinished) -> SavedRoom:
    """A room for a match that has none. Each device hosts its own, so a networked one has no next match."""
    charter, networked = unfinished.charter, len(unfinished.charter.devices) > 1
    own = {seat: (kind, bot) for seat, kind, bot in read_saved(Home().private(unfinished.record)).players}
    name = next((charter.names[seat] for seat in own if own[seat][0] == "human"), charter.names[0])
    state = RoomState(os.urandom(16), Device(bytes(32), name), charter.terms, ticket=os.urandom(16))
    saved = SavedRoom(unfinished.identity, state, name, networked, unfinished.port, next_tag=4)
    people: list[Person] = []
    for number, seat in enumerate(charter.seats):
        key = None if seat.device is None else charter.devices[seat.device].key
        bot = own.get(number, (None, None))[1] if seat.kind == "bot" else None
        level = seat.level or (bot if bot in LEVELS else None)
        people.append(
            Person(number, unique_name(seat.name, (p.name for p in people)), seat.kind, key, number, 0, level)
        )
        if key == saved.key:
            saved.party.append(Entrant(number, people[-1].name, seat.kind, level))
            saved.commands |= {number: bot} if bot and not level else {}
    saved.agreed = Agreement(charter.terms)
    saved.state = state.but(
        host=Device(saved.key, name),
        format=Format(1 if networked else None),
        code=Code.new().digits if networked else None,
        people=tuple(people),
        next_id=4,
        tables=(RoomTable(1, (0, 1, 2, 3), match=Fixture(charter.data, 1)),),
    )
    return saved
