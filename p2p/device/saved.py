"""The file that `resume` needs beside the record: a header line, a SHA-256, then `Saved` in msgpack."""

import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

import msgspec

from p2p.device.players import Kind, Player
from p2p.table.charter import Charter
from p2p.table.record import NewerFormat
from p2p.wire import MAX_MESSAGE, Malformed, pack, unpack

VERSION = 2  # the secrets of version 1 lack the last two fields
FILE = "secrets"


class Saved(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    charter: bytes
    secrets: bytes
    players: list[tuple[int, Kind, str | None]]  # each seat of this device, and its bot if it is one
    copy: str | None = None  # where `--record` also wants the record
    port: int = 0
    addresses: list[list[str]] = []  # where each device last listened

    def remember(self, players: Mapping[int, Player]) -> None:
        """Not the bot of `--auto`, which each run is given afresh."""
        self.players = [
            (seat, who.kind, who.bot if who.kind == "bot" else None) for seat, who in players.items()
        ]

    def seated(self, auto: str | None = None) -> dict[int, Player]:
        names = Charter.read(self.charter).names
        return {
            seat: Player(kind, names[seat], auto if kind == "human" else bot)
            for seat, kind, bot in self.players
        }

    def to_bytes(self) -> bytes:
        body = pack(self)
        return b"fourhand secrets %d\n" % VERSION + sha256(body).digest() + body

    def __repr__(self) -> str:
        return "Saved(…)"


def read_saved(folder: Path) -> Saved:
    """Raises `OSError`, `Malformed` or `NewerFormat`."""
    with (folder / FILE).open("rb") as file:
        parts = re.fullmatch(
            rb"fourhand secrets ([1-9]\d{0,5})\n(.{0,32})(.*)", file.read(MAX_MESSAGE), re.DOTALL
        )
    if parts and int(parts[1]) > VERSION:
        raise NewerFormat(f"unfinished-match format {int(parts[1])}; this one reads up to {VERSION}")
    # With one bit of a seed wrong, this device would sign something that proves it a cheat.
    if not parts or sha256(parts[3]).digest() != parts[2]:
        raise Malformed("its secrets are damaged")
    saved: Saved = unpack(parts[3], Saved)
    return saved
