"""One device's files for one match. Its secrets are held under a lock, so that no two programs sign as it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path

from filelock import FileLock, Timeout

from p2p.device import disk
from p2p.device.home import Home
from p2p.device.saved import FILE, Saved
from p2p.i18n import _
from p2p.table.charter import Charter
from p2p.table.messages import Item, SignedEntry
from p2p.table.outbox import Output
from p2p.table.record import MAX_RECORD, Record, framed, header, is_bare_header, read_item, record_bytes
from p2p.table.signing import MAX_PAYLOAD
from p2p.table.verify import load
from p2p.wire import Malformed, pack, unpack

JOURNAL, JOURNAL_VERSION = "journal", 1


class AlreadyRunning(Exception):
    """Another program is playing this seat."""


def read_items(record: Path, charter: Charter) -> tuple[list[Item], bool]:
    """A record's items, unchecked, and whether some are lost, as by a torn write. Raises `Malformed`."""
    data = load(record) if record.exists() else b""
    if is_bare_header(data.rstrip(b"\0")):
        return [], True
    reader = Record(data)
    frames = reader.frames()
    if next(frames, charter.data) != charter.data:
        raise Malformed(_("its record is of another table"))
    items: list[Item] = []
    for frame in frames:
        try:
            items.append(read_item(frame))
        except Malformed:
            if reader.tail.strip(b"\0"):
                raise
            return items, True
    if len(reader.tail) > MAX_PAYLOAD and not reader.torn:
        raise Malformed(_("its record is damaged"))
    return items, bool(reader.tail)


class Storage:
    """The record, and once the device has a stake its secrets and journal. Writes raise `CannotStore`."""

    def __init__(self, record: Path, charter: Charter, saved: Saved) -> None:
        self.record, self.private, self.saved = record, Home().private(record), saved
        self._charter, self._journal = charter, self.private / JOURNAL
        self._written: Saved | None = None
        self._records: list[Path] = []  # until the first write has made them whole
        self._lock = FileLock(self.private / "lock", timeout=0, mode=0o600, thread_local=False)
        self._is_over = False
        disk.make_folder(record.parent)

    def lock(self) -> None:
        """Take the seat's lock. Raises `AlreadyRunning`."""
        for folder in (self.private.parent, self.private):
            disk.make_folder(folder)
        with disk.storing(self.private):
            try:
                self._lock.acquire()
            except Timeout:
                raise AlreadyRunning from None

    def read_journal(self, key: bytes) -> list[SignedEntry]:
        """Read the journal as far as it is sound. The record and the peers hold the rest.

        Raises `NewerFormat`.
        """
        entries: list[SignedEntry] = []
        with suppress(FileNotFoundError, Malformed):
            for frame in Record(load(self._journal, 2 * MAX_RECORD), JOURNAL, JOURNAL_VERSION).frames():
                signed: SignedEntry = unpack(frame, SignedEntry)
                signed.check(key)
                entries.append(signed)
        return entries

    def write(self, output: Output) -> None:
        """Store a round's output: the secrets and journal first, and then the record."""
        if self._is_over:
            return
        if output.secrets and not self._lock.is_locked:
            self.lock()
            self.rewrite_journal([])
        self.saved.secrets = output.secrets or self.saved.secrets
        if self._lock.is_locked:
            self._write_private(output)
        for game in output.side_games:
            disk.replace(Home().new_side_game(self.record), record_bytes(self._charter, game))
        if output.afresh:
            self.rewrite(output.items)
        elif output.items or output.signed:
            for path in self._records:
                disk.append(path, framed(map(pack, output.items)), sync=output.signed)

    def rewrite(self, items: Sequence[Item]) -> None:
        """Replace the record, and any copy of it, with these items."""
        paths = (Path(path).resolve() for path in (self.record, self.saved.copy) if path)
        self._records = list(dict.fromkeys(paths))
        for path in self._records:
            disk.replace(path, record_bytes(self._charter, items))

    def rewrite_journal(self, entries: Iterable[SignedEntry]) -> None:
        disk.replace(
            self._journal, header(JOURNAL_VERSION, JOURNAL) + framed(map(pack, entries)), private=True
        )

    def close(self) -> None:
        self._is_over = True
        self._lock.release()

    def forget_secrets(self) -> None:
        """Sync the record and delete the secrets, once the match is over for this device."""
        if self._is_over:
            return
        for path in self._records:
            disk.append(path, b"", sync=True)
        if self._lock.is_locked:
            disk.remove(self.private / FILE)
            self._lock.release()
            disk.discard_folder(self.private)
        self.close()

    def _write_private(self, output: Output) -> None:
        """Store the secrets if they have changed, and add to the journal."""
        if self.saved != self._written:
            disk.replace(self.private / FILE, self.saved.to_bytes(), private=True)
            self._written = copy(self.saved)
        if output.journal or output.afresh:  # until the record is rewritten, that has a copy on disk
            disk.append(self._journal, framed(map(pack, output.journal)), sync=output.afresh)
