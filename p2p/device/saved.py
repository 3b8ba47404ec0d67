"""The file that `resume` needs beside the record: a header line, a SHA-256, then `Saved` in msgpack."""

import re
from hashlib import sha256
from pathlib import Path

import msgspec

from p2p.device.players import PlayerKind
from p2p.i18n import _
from p2p.table.legacy.secrets import read_old_secrets
from p2p.table.record import NewerFormat
from p2p.wire import MAX_MESSAGE, Malformed, pack, unpack

VERSION = 3  # the earlier ones differ only in `secrets`
FILE = "secrets"


class Saved(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """One device's part in an unfinished match."""

    charter: bytes
    secrets: bytes  # `Secrets` in msgpack
    players: list[
        tuple[int, PlayerKind, str | None]
    ]  # each seat that it began with, and any bot that plays it
    copy: str | None = None  # where `--record` also wants the record
    port: int = 0
    addresses: list[list[str]] = []  # where each device last listened

    def to_bytes(self) -> bytes:
        body = pack(self)
        return b"fourhand secrets %d\n" % VERSION + sha256(body).digest() + body

    def __repr__(self) -> str:
        return "Saved(…)"


def read_saved(folder: Path) -> Saved:
    """Read an unfinished match's secrets file. Raises `OSError`, `Malformed` or `NewerFormat`."""
    with (folder / FILE).open("rb") as file:
        parts = re.fullmatch(
            rb"fourhand secrets ([1-9]\d{0,5})\n(.{0,32})(.*)", file.read(MAX_MESSAGE), re.DOTALL
        )
    if parts and int(parts[1]) > VERSION:
        raise NewerFormat("unfinished-match", int(parts[1]), VERSION)
    # With one bit of a seed wrong, this device would sign something that proves it a cheat.
    if not parts or sha256(parts[3]).digest() != parts[2]:
        raise Malformed(_("its secrets are damaged"))
    saved: Saved = unpack(parts[3], Saved)
    if int(parts[1]) < VERSION:
        saved.secrets = pack(read_old_secrets(saved.secrets))
    return saved
