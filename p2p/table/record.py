"""A record's bytes: a header line, then the charter and each item of the log, each behind its length."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from p2p.i18n import _
from p2p.table.charter import Charter
from p2p.table.messages import Item, SignedClosing
from p2p.wire import MAX_MESSAGE, Malformed, pack, unpack

VERSION = 3  # 1 has no side game, and 2 no sequel
MAX_RECORD = 64 * 2**20  # some 900 deals
FULL = MAX_RECORD - 2**20  # no deal is begun past this, so that every record can be read back


class NewerFormat(Exception):
    """A later fourhand wrote this file."""

    def __init__(self, kind: str, version: int, newest: int) -> None:
        super().__init__(kind, version, newest)

    def __str__(self) -> str:
        kind, version, newest = self.args
        text = _("{kind} format {version}; this one reads up to {newest}")
        return text.format(kind=kind, version=version, newest=newest)


class Record:
    """A reader of a record's bytes. Raises `Malformed` or `NewerFormat`.

    Frames are cut as they are asked for, so junk costs little.
    """

    def __init__(self, data: bytes, kind: str = "record", newest: int = VERSION) -> None:
        line = re.match(rb"fourhand %s ([1-9]\d{0,5})\n" % kind.encode(), data)
        if not line:
            raise Malformed(_("it does not start like a fourhand {kind}").format(kind=kind))
        self.version = int(line[1])
        if self.version > newest:
            raise NewerFormat(kind, self.version, newest)
        self._data, self._at = data, line.end()

    def frames(self) -> Iterator[bytes]:
        """The charter, then the items, as far as they are whole."""
        while 0 < self._length <= min(MAX_MESSAGE, len(self._data) - self._at - 4):
            start, self._at = self._at + 4, self._at + 4 + self._length
            yield self._data[start : self._at]

    @property
    def tail(self) -> bytes:
        """Whatever follows the frames that have been read."""
        return self._data[self._at :]

    @property
    def torn(self) -> bool:
        """Whether the tail is what a write cut short leaves: part of a frame, or blocks never filled."""
        return bool(self.tail) and (0 < self._length <= MAX_MESSAGE or not self.tail.strip(b"\0"))

    @property
    def _length(self) -> int:
        return int.from_bytes(self._data[self._at : self._at + 4].ljust(4, b"\0"), "big")


def header(version: int = VERSION, kind: str = "record") -> bytes:
    return f"fourhand {kind} {version}\n".encode()


def is_bare_header(data: bytes) -> bool:
    """Whether the file was cut short before its first line ended."""
    return any(header(version).startswith(data) for version in range(1, VERSION + 1))


def record_bytes(charter: Charter, items: Sequence[Item | SignedClosing]) -> bytes:
    return header() + framed([charter.data, *map(pack, items)])


def read_item(frame: bytes) -> Item:
    """Parse one frame of a record. Raises `Malformed`."""
    item: Item = _read(frame, Item)
    return item


def read_frame(frame: bytes) -> Item | SignedClosing:
    """An item, or the note that closes a side game. Raises `Malformed`."""
    item: Item | SignedClosing = _read(frame, Item | SignedClosing)
    return item


def _read(frame: bytes, expected: Any) -> Any:
    """Decode a frame. No signature covers an item's wrapping, so only its shortest encoding counts."""
    item = unpack(frame, expected)
    if pack(item) != frame:
        raise Malformed(_("it is not well formed"))
    return item


def framed(frames: Iterable[bytes]) -> bytes:
    """The frames end to end, each behind its length in four bytes."""
    return b"".join(len(frame).to_bytes(4, "big") + frame for frame in frames)
