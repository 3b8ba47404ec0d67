"""A match as an onlooker follows it: every item goes through the same `Log` as a player's, proofs and all.

It holds no hand until a deal's seeds are open. Whoever sends the record can hold it back, and can pass on a
game that some of the table went on with alone, but cannot undo what has been shown by backdating a drop.
"""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import islice, takewhile
from pathlib import Path

from p2p.device import disk
from p2p.device.events import Event, Waiting
from p2p.device.match import Match
from p2p.device.opened import opened_hands
from p2p.engine import Card, View
from p2p.room.messages import Chat, Items, Missing
from p2p.table.charter import Charter
from p2p.table.events import Rejoined, Said, TableEvent
from p2p.table.log import Log
from p2p.table.messages import Drop, Item
from p2p.table.parting import Parting, is_half
from p2p.table.record import MAX_RECORD, framed, read_item, record_bytes
from p2p.text import MAX_TALK, clean
from p2p.wire import Malformed, pack


class Watched(Match):
    """It is checked as it arrives, whether or not anyone has called `run`. Raises `CannotStore`.

    A listener is first told the present deal so far, or with `whole` the match so far.
    """

    networked = True
    record: Path

    def __init__(self, charter: Charter, record: Path, copy: Path | None, whole: bool, so_far: list[bytes]):
        super().__init__(charter.rules, charter.text.seats, {})
        self.table_id, self.fingerprint, self.hints = charter.id.hex(), charter.fingerprint, False
        self.record, self.private = record, record.parent
        self.level = asyncio.Event()  # set while all that the sender has is checked, or once nothing can be
        self.garbled = False  # the sender's record does not check, so the rest of it is passed over
        # Where a player sends it, and others could: a drop by fewer than half is not believed of its signer.
        self.sender: int | None = None
        self.witnesses: frozenset[int] = frozenset()
        self._charter, self._files = charter, [*dict.fromkeys(filter(None, (record, copy)))]
        self._history: list[Event] | None = [] if whole else None
        self._followers: list[Callable[[list[Item], bool], None]] = []
        self._told: list[TableEvent] = []
        self._log, self._known = Log(charter, self._told.append), set[bytes]()
        self._pass: dict[bytes, None] = {}  # the sender's record, since it last started from the top
        self._inbox: deque[Items] = deque()
        self._unchecked, self._stirred = 0, asyncio.Event()
        disk.make_folder(record.parent)
        self._store([], afresh=True)
        self.hear(Items(charter.id, True, tuple(so_far), more=True))
        self._tasks.attempt(self._keep_checking())

    @property
    def ended(self) -> bool:
        return self._log.ended

    @property
    def starved(self) -> bool:
        """The sender has nothing more, or nothing that checks."""
        return self.level.is_set() and (self.garbled or not self._pass)

    def hands(self, number: int) -> list[set[Card]] | None:
        return opened_hands(self._log.script.deals, number)

    def hear(self, message: Items | Chat | Missing) -> None:
        if message.table != self._charter.id:
            return
        match message:
            case Items() if self._unchecked <= MAX_RECORD:
                self._unchecked += 64 + sum(map(len, message.frames))
                self._inbox.append(message)
                self.level.clear()
                self._stirred.set()
            case Chat(seat=seat, text=text):
                self._feed.post(Said(seat, clean(text, MAX_TALK)))
            case Missing(seats=seats, answering=answering):
                self._feed.post(Waiting(seats, answering))

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        if self._history is None:
            return super().subscribe(listener)
        listening = False
        super().subscribe(lambda event: listener(event) if listening else None)
        listening = True
        for event in self._history:
            listener(event)
        return None

    def follow_log(self, listener: Callable[[list[Item], bool], None]) -> None:
        listener(list(self._log.items), True)
        self._followers.append(listener)

    def say(self, seat: int, text: str) -> None:
        """An onlooker talks in the room, where the players do not hear it until the match is over."""

    async def rematch(self) -> Match:
        raise TypeError("an onlooker's next match comes from the room")

    async def _deal(self) -> None:
        """The checking is already under way."""

    def _move(self, view: View, move: str) -> None:
        raise TypeError("an onlooker is never asked for a move")

    async def _keep_checking(self) -> None:
        failure = None
        try:
            while not self.ended:
                await self._stirred.wait()
                self._stirred.clear()
                while self._inbox and not self.ended:
                    batch = self._inbox.popleft()
                    self._unchecked -= 64 + sum(map(len, batch.frames))
                    self._publish(*await asyncio.to_thread(self._check_batch, batch))
                    if not self._inbox and not batch.more:
                        self.level.set()
        except Exception as fault:
            failure = fault
        self._unchecked = MAX_RECORD + 1  # nothing more is wanted
        self.level.set()
        self._outcome.put_nowait(failure)

    def _check_batch(self, batch: Items) -> tuple[list[Item], bool]:
        """The new items, and whether they replace the old."""
        if batch.afresh:
            self._pass, self.garbled = {}, False
        if self.garbled:
            return [], False
        self._pass |= dict.fromkeys(batch.frames)
        before = len(self._log.items)
        try:
            for frame in batch.frames:
                if frame not in self._known and not self.ended:
                    self._add(self._log, frame)
                    self._known.add(frame)
        except Malformed:
            if self._start_over():
                self._store(self._log.items, afresh=True)
                return list(self._log.items), True
            self.garbled = True
        self._store(self._log.items[before:], afresh=False)
        return self._log.items[before:], False

    def _add(self, log: Log, frame: bytes) -> None:
        item = read_item(frame)
        if isinstance(item, Drop):
            proposal, signers = log.read_drop(item)
            doubted = self.sender in signers and self.witnesses & set(proposal.absent)
            if doubted and not is_half(len(signers), len(log.script.active)):
                raise Malformed("those whom it drops are still here")
        log.add(item)

    def _start_over(self) -> bool:
        """When two sides of a split table become one, the sender's record may be rewritten."""
        told: list[TableEvent] = []
        log = Log(self._charter, told.append)
        shared = list(takewhile(self._known.__contains__, self._pass))
        try:
            log.take_over([read_item(frame) for frame in shared])
            told[:] = [Rejoined(log.script.number, log.script.score, tuple(told))]
            for frame in islice(self._pass, len(shared), None):
                self._add(log, frame)
        except Malformed:
            return False
        if not _gives_way(Parting.between(self._log, log)):
            return False
        self._log, self._told, self._known = log, told, set(self._pass)
        return True

    def _store(self, items: list[Item], afresh: bool) -> None:
        for path in self._files:
            if afresh:
                disk.replace(path, record_bytes(self._charter, items))
            elif items:
                disk.append(path, framed(map(pack, items)), sync=self.ended)

    def _publish(self, items: list[Item], afresh: bool) -> None:
        for follower in self._followers:
            follower(items, afresh)
        for event in self._told:
            if self._history is not None:
                self._history.append(event)
            self._feed.post(event)
        self._told.clear()


def _gives_way(parting: Parting) -> bool:
    """Whether the game on show could have been left for the other by honest devices."""
    shown, other = parting.mine, parting.theirs
    if other is None or (shown and not parting.has_half(shown)):
        return True
    return not other.turncoats and (shown is None or parting.has_half(other))
