"""A room's file: a header line, a SHA-256, then `SavedRoom` in msgpack. All of this waits on the disk."""

import re
import threading
from hashlib import sha256
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from p2p.device import disk
from p2p.device.home import Home
from p2p.device.storage import AlreadyRunning
from p2p.i18n import _
from p2p.room.format_1 import read_format_1
from p2p.room.saved import SavedRoom
from p2p.table.record import NewerFormat
from p2p.wire import Malformed

VERSION = 2
FILE = "room"
MAX_FILE = 2**20


class RoomFile:
    """One device's folder, locked against other programs. Raises `AlreadyRunning` or `CannotStore`."""

    def __init__(self, key: bytes) -> None:
        self.folder = Home().path / "rooms" / key[:8].hex()
        for folder in (self.folder.parent, self.folder):
            disk.make_folder(folder)
        self._lock = FileLock(self.folder / "lock", timeout=0, mode=0o600, thread_local=False)
        self._turn = threading.Lock()  # a store goes on in its thread though whoever began it is cancelled
        with disk.storing(self.folder):
            try:
                self._lock.acquire()
            except Timeout:
                raise AlreadyRunning from None

    def store(self, body: bytes) -> None:
        """Replace the file with this body, unless it has been closed."""
        header = b"fourhand room %d\n" % VERSION
        with self._turn:
            if self._lock.is_locked:
                disk.replace(self.folder / FILE, header + sha256(body).digest() + body, private=True)

    def close(self, keep: bool) -> None:
        """Release the lock, and unless `keep` delete the folder."""
        with self._turn:
            if self._lock.is_locked:
                self._lock.release()
                if not keep:
                    disk.discard_folder(self.folder)


def room_files() -> list[Path]:
    return list(Home().path.glob(f"rooms/*/{FILE}"))


def read_room(path: Path) -> SavedRoom:
    """Read a room's file, of any format so far. Raises `OSError`, `Malformed` or `NewerFormat`."""
    with path.open("rb") as file:
        parts = re.fullmatch(rb"fourhand room ([1-9]\d{0,5})\n(.{0,32})(.*)", file.read(MAX_FILE), re.S)
    if parts and int(parts[1]) > VERSION:
        raise NewerFormat("room", int(parts[1]), VERSION)
    if not parts or sha256(parts[3]).digest() != parts[2]:
        raise Malformed(_("its room is damaged"))
    try:
        saved = (
            read_format_1(parts[3]) if parts[1] == b"1" else msgspec.msgpack.decode(parts[3], type=SavedRoom)
        )
        saved.state.check()
    except (ValueError, LookupError, msgspec.DecodeError) as error:
        raise Malformed(_("its room is damaged")) from error
    return saved
