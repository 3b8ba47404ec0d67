"""Verifying each record once.

An outcome is filed under the SHA-256 of the very bytes that were verified, so a record may be moved or
copied, and one that has changed is a stranger. The files are kept in this device's own folder and read from
nowhere else, so whoever hands over records cannot hand over a verdict with them.

Each is a header line, a SHA-256 of its name and its body, and then an `Outcome` in msgpack.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from multiprocessing.pool import ThreadPool
from pathlib import Path
from threading import Lock

from p2p.device import disk
from p2p.device.home import Home
from p2p.table.outcome import Outcome
from p2p.table.record import NewerFormat, header
from p2p.table.verify import TooLarge, check, load
from p2p.wire import MAX_MESSAGE, Malformed, pack, unpack

VERSION = 2  # an earlier one is verified again, so raise it too if `check` would judge a record otherwise
WORKERS = min(4, os.cpu_count() or 1)  # hashing and the group's arithmetic both let other threads run

ReadFailure = OSError | TooLarge | NewerFormat
Checked = Outcome | ReadFailure  # what came of checking a file

_HEADER = header(VERSION, "outcome")


class Memory:
    """The outcomes of the records that this device has verified."""

    def __init__(self) -> None:
        self._folder = Home().path / "verified"
        self._in_hand: dict[str, Lock] = {}  # so that two threads never verify two copies of one record

    def recall(self, records: Sequence[Path]) -> dict[Path, Checked]:
        """What is known of these at once, with no proof checked."""
        with ThreadPool(WORKERS) as pool:
            known = zip(records, pool.map(self._recall, records), strict=True)
            return {record: result for record, result in known if result}

    def verify(self, records: Sequence[Path]) -> Iterator[tuple[Path, Checked]]:
        """Verify these records, and give their outcomes in order.

        Each is remembered as soon as it is done, so an interrupted run is not wasted.
        """
        with ThreadPool(WORKERS) as pool:
            yield from zip(records, pool.imap(self._verify, records), strict=True)

    def _recall(self, record: Path) -> Checked | None:
        """A record's remembered outcome, or why it cannot be read, or None if it is a stranger."""
        try:
            return self._read(_name(load(record))) if record.is_file() else None  # a pipe is read only once
        except (OSError, TooLarge) as error:
            return error

    def _verify(self, record: Path) -> Checked:
        """A record's outcome, from memory or else by checking it, or why it cannot be read."""
        try:
            data = load(record)
            name = _name(data)
            with self._in_hand.setdefault(name, Lock()):
                return self._read(name) or self._keep(name, check(data).outcome)
        except (OSError, TooLarge, NewerFormat) as error:
            return error

    def _read(self, name: str) -> Outcome | None:
        """The outcome that is filed under this name, if its file is whole."""
        with suppress(OSError, Malformed), (self._folder / name).open("rb") as file:
            stored = file.read(MAX_MESSAGE)
            body = stored[len(_HEADER) + 32 :]
            if stored == _sealed(name, body):
                outcome: Outcome = unpack(body, Outcome)
                return outcome
        return None

    def _keep(self, name: str, outcome: Outcome) -> Outcome:
        """File an outcome under this name, and give it back."""
        # A charter that cannot be read is refused in no time, and a later release may know its rules.
        if outcome.charter:
            with suppress(disk.CannotStore):  # it only costs the time to verify again
                disk.make_folder(self._folder)
                disk.replace(self._folder / name, _sealed(name, pack(outcome)), private=True)
        return outcome


def _name(record: bytes) -> str:
    """The name under which a record's outcome is filed."""
    return sha256(record).hexdigest()


def _sealed(name: str, body: bytes) -> bytes:
    """An outcome's file: the header, the checksum and the body."""
    return _HEADER + sha256(name.encode() + body).digest() + body
