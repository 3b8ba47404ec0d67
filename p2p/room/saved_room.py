"""What a device keeps of a room, so that it can come back: a header line, a SHA-256, then `SavedRoom`."""

from __future__ import annotations

import re
from hashlib import sha256
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from p2p.device import disk
from p2p.device.home import Home
from p2p.device.storage import AlreadyRunning
from p2p.room.evening import Evening
from p2p.table.charter import Kind, Terms
from p2p.table.record import NewerFormat
from p2p.table.secrets import Secrets
from p2p.wire import MAX_MESSAGE, Bytes32, Malformed, pack, unpack

VERSION = 1
FILE = "room"


class Own(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """Someone whom this device brought. The bot of `--auto` is not kept, since each run names it afresh."""

    tag: int
    kind: Kind
    name: str
    bot: str | None
    plays: bool


class SavedRoom(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    identity: Bytes32
    evening: Evening  # a guest's is only as it last saw it
    networked: bool = True
    port: int = 0
    code: str | None = None  # the host's
    paired: list[Bytes32] = []  # the guests who may come back without it
    hosts_addresses: list[str] = []
    own: list[Own] = []
    waits: bool = False
    once: bool = False
    attended: bool = False  # a person brought them in
    agreed: tuple[Terms, tuple[int, int]] | None = None  # and the score to start from
    promised: bytes | None = None  # the latest charter that this device has said that it will play
    lineup: list[tuple[int, int | None]] = []  # its seats there, each with its player's tag
    begun: bytes | None = None  # the latest charter that it has begun to play
    past: list[bytes] = []  # the charters of its last few matches, whose records it hands over

    def __post_init__(self) -> None:
        self.evening.check()

    @property
    def key(self) -> bytes:
        return Secrets(self.identity).public_key

    @property
    def hosting(self) -> bool:
        return self.key == self.evening.hosts_key

    def has(self, name: str) -> bool:
        return any(own.name.casefold() == name.casefold() for own in self.own)

    def __repr__(self) -> str:
        return "SavedRoom(…)"


class RoomFile:
    """Held under a lock, so that no two programs are one device. Raises `AlreadyRunning` or `CannotStore`."""

    def __init__(self, kept: SavedRoom) -> None:
        self.kept = kept
        self.folder, self._written = Home().path / "rooms" / kept.key[:8].hex(), b""
        for folder in (self.folder.parent, self.folder):
            disk.make_folder(folder)
        self._lock = FileLock(self.folder / "lock", timeout=0, mode=0o600, thread_local=False)
        with disk.storing(self.folder):
            try:
                self._lock.acquire()
            except Timeout:
                raise AlreadyRunning from None

    def store(self) -> None:
        body = pack(self.kept)
        if body != self._written and self._lock.is_locked:
            data = b"fourhand room %d\n" % VERSION + sha256(body).digest() + body
            disk.replace(self.folder / FILE, data, private=True)
            self._written = body

    def close(self, keep: bool) -> None:
        if self._lock.is_locked:
            self._lock.release()
            if not keep:
                disk.discard_folder(self.folder)


def room_files() -> list[Path]:
    """Newest first."""
    return sorted(Home().path.glob(f"rooms/*/{FILE}"), key=lambda path: path.stat().st_mtime, reverse=True)


def read_room(path: Path) -> SavedRoom:
    """Raises `OSError`, `Malformed` or `NewerFormat`."""
    with path.open("rb") as file:
        parts = re.fullmatch(rb"fourhand room ([1-9]\d{0,5})\n(.{0,32})(.*)", file.read(MAX_MESSAGE), re.S)
    if parts and int(parts[1]) > VERSION:
        raise NewerFormat(f"room format {int(parts[1])}; this one reads up to {VERSION}")
    if not parts or sha256(parts[3]).digest() != parts[2]:
        raise Malformed("its room is damaged")
    kept: SavedRoom = unpack(parts[3], SavedRoom)
    return kept
