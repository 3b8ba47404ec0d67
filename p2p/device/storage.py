"""One seat's files for one match, held under a lock so that no two programs can sign as it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path

from filelock import FileLock, Timeout

from p2p.device import disk
from p2p.device.home import Home
from p2p.device.saved import FILE, Saved, read_saved
from p2p.table.charter import Charter
from p2p.table.messages import MAX_PAYLOAD, Item, SignedEntry
from p2p.table.outbox import Output
from p2p.table.record import Record, framed, header, is_bare_header, read_item, record_bytes
from p2p.table.verify import load
from p2p.wire import Malformed, pack, unpack

JOURNAL, JOURNAL_VERSION = "journal", 1


class AlreadyRunning(Exception):
    """Another program is playing this seat."""


class Storage:
    """Every write raises `CannotStore`."""

    saved: Saved
    _charter: Charter

    def __init__(self, record: Path) -> None:
        self.record, self.private = record, Home().private(record)
        self._journal = self.private / JOURNAL
        self._written: Saved | None = None
        self._records: list[Path] = []
        for folder in (record.parent, self.private.parent, self.private):
            disk.make_folder(folder)
        self._lock = FileLock(self.private / "lock", timeout=0, mode=0o600, thread_local=False)
        with disk.storing(self.private):
            try:
                self._lock.acquire()
            except Timeout:
                raise AlreadyRunning from None

    @classmethod
    def create(cls, record: Path, saved: Saved) -> Storage:
        storage = cls(record)
        if record.exists():  # starting a table over with the same key would sign its steps twice
            storage.close()
            raise AlreadyRunning
        storage.saved, storage._charter = saved, Charter.read(saved.charter)
        storage.rewrite_journal([])
        storage.rewrite([])
        return storage

    def read(self) -> tuple[list[Item], bool]:
        """Load what was stored: the record's items, and whether some of it is lost, as by a torn write."""
        self.saved = read_saved(self.private)
        self._charter = Charter.read(self.saved.charter)
        data = load(self.record) if self.record.exists() else b""
        if is_bare_header(data.rstrip(b"\0")):
            return [], True
        record = Record(data)
        frames = record.frames()
        if next(frames, self.saved.charter) != self.saved.charter:
            raise Malformed("its record is of another table")
        items: list[Item] = []
        for frame in frames:
            try:
                items.append(read_item(frame))
            except Malformed:
                if record.tail.strip(b"\0"):
                    raise
                return items, True
        if len(record.tail) > MAX_PAYLOAD and not record.torn:
            raise Malformed("its record is damaged")
        if items and not _is_whole(items[-1], self._charter):
            return items[:-1], True
        return items, bool(record.tail)

    def read_journal(self) -> list[SignedEntry]:
        """As far as it is sound. The record and the peers hold the rest. Raises `NewerFormat`."""
        entries: list[SignedEntry] = []
        with suppress(FileNotFoundError, Malformed):
            for frame in Record(load(self._journal), JOURNAL, JOURNAL_VERSION).frames():
                signed: SignedEntry = unpack(frame, SignedEntry)
                signed.open(self._charter)
                entries.append(signed)
        return entries

    def write(self, output: Output) -> None:
        if not self._lock.is_locked:
            return
        self.saved.secrets = output.secrets or self.saved.secrets
        if self.saved != self._written:
            disk.replace(self.private / FILE, self.saved.to_bytes(), private=True)
            self._written = copy(self.saved)
        if output.journal or output.afresh:  # until the record is rewritten, that has a copy on disk
            disk.append(self._journal, framed(map(pack, output.journal)), sync=output.afresh)
        for game in output.side_games:
            disk.replace(Home().new_side_game(self.record), record_bytes(self._charter, game))
        if output.afresh:
            self.rewrite(output.items)
        elif output.items or output.signed:
            for path in self._records:
                disk.append(path, framed(map(pack, output.items)), sync=output.signed)

    def rewrite(self, items: Sequence[Item]) -> None:
        self._records = [
            *dict.fromkeys(Path(path).resolve() for path in (self.record, self.saved.copy) if path)
        ]
        for path in self._records:
            disk.replace(path, record_bytes(self._charter, items))

    def rewrite_journal(self, entries: Iterable[SignedEntry]) -> None:
        disk.replace(
            self._journal, header(JOURNAL_VERSION, JOURNAL) + framed(map(pack, entries)), private=True
        )

    def close(self) -> None:
        self._lock.release()

    def forget_secrets(self) -> None:
        """The match is over, and its record is all that need stay."""
        if self._lock.is_locked:
            for path in self._records:
                disk.append(path, b"", sync=True)
            disk.remove(self.private / FILE)
            self.close()
            disk.discard_folder(self.private)


def _is_whole(item: Item, charter: Charter) -> bool:
    """A power cut can leave a frame of the right length whose end was never written."""
    try:
        for signed in [item] if isinstance(item, SignedEntry) else item.ballots:
            signed.open(charter)
    except Malformed:
        return False
    return True
