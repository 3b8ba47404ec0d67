"""Giving a match's record to one of its players who comes back when this device has moved on.

The caller takes this device for a neighbour at that table, and catches up by the table's own rules. Nothing
is signed here but heartbeats.
"""

import asyncio
import time
from contextlib import suppress

from p2p.net.link import Link, LinkLost
from p2p.net.tasks import Tasks
from p2p.rate import Allowance
from p2p.room.records import own_record, stored_frames
from p2p.room.saved_room import SavedRoom
from p2p.table.charter import Charter
from p2p.table.log import Log
from p2p.table.messages import Compare, Gossip, Pulse, SignedNote
from p2p.table.notes import Notes
from p2p.table.outbox import Outbox, Output
from p2p.table.presence import BEAT, Presence
from p2p.table.record import read_item
from p2p.table.secrets import Me, Secrets
from p2p.wire import Malformed, unpack

CALLS_A_SECOND, CALL_BURST = 0.2, 6  # from everyone together, since each has a whole record read


class Handover:
    def __init__(self, kept: SavedRoom) -> None:
        self._kept, self._tasks = kept, Tasks()
        self._serving: dict[bytes, Link] = {}
        self._allowance = Allowance(CALLS_A_SECOND, CALL_BURST)

    async def admit(self, link: Link) -> bool:
        """Its first heartbeat says which table it is at. Raises `LinkLost`."""
        shared = {c.id: c for c in map(Charter.read, self._kept.past) if link.key in c.text.devices}
        if not shared or link.key == self._kept.key:
            return False
        try:
            while not isinstance(first := unpack(await link.receive(), Gossip), SignedNote):
                pass
            note = first.peek()
        except Malformed:
            return False
        has_it_all = isinstance(note.body, Pulse) and note.body.ended
        if note.table not in shared or has_it_all or not self._allowance.take(time.monotonic()):
            return False
        if earlier := self._serving.get(link.key):
            earlier.close()
        self._serving[link.key] = link
        self._tasks.isolate(self._serve(link, shared[note.table]))
        return True

    async def close(self) -> None:
        await self._tasks.stop()

    async def _serve(self, link: Link, charter: Charter) -> None:
        try:
            with suppress(LinkLost, Malformed):
                await _Neighbour(link, await asyncio.to_thread(self._read, charter), self._kept).run()
        finally:
            link.close()

    def _read(self, charter: Charter) -> Log:
        log, record = Log(charter, lambda event: None), own_record(charter, self._kept.key)
        if record is None:
            raise Malformed("its record has gone")
        log.take_over([read_item(frame) for frame in stored_frames(record)])
        return log


class _Neighbour:
    def __init__(self, link: Link, log: Log, kept: SavedRoom) -> None:
        charter, secrets = log.charter, Secrets(kept.identity)
        secrets.outrun_backups(time.time() + 1)
        me, self._caller = (charter.text.devices.index(key) for key in (kept.key, link.key))
        self._link, self._log, self._outbox = link, log, Outbox((self._caller,))
        self._notes = Notes(
            charter, Me(me, secrets), self._outbox, Presence(charter.devices, time.monotonic())
        )
        self._notes.links[me] = (self._caller,)

    async def run(self) -> None:
        """Its own heartbeats keep the time for both."""
        beaten_at = float("-inf")
        while True:
            message, now = unpack(await self._link.receive(), Gossip), time.monotonic()
            if isinstance(message, SignedNote):
                self._notes.receive(message, self._caller, self._log, now)
            elif isinstance(message, Compare):
                self._notes.show_game(message, self._caller, self._log, now)
            if now - beaten_at >= BEAT / 2:
                beaten_at = now
                self._notes.beat(self._log)
            output, self._outbox.pending = self._outbox.pending, Output()
            for _, data in output.sends:
                self._link.send(data)
