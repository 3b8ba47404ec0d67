"""The phones' links and the browser that has claimed each, kept on disk so that both outlive `resume`."""

from __future__ import annotations

import asyncio
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import UNSET, UnsetType

from cli.failure import Failure
from cli.words import phones as words
from p2p.device import disk

VERSION = 2
MAX_FILE = 65536

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # no l, o, 0 or 1, for whoever has to type the link
_SECRET_LENGTH = 16  # 80 bits

Secret = Annotated[str, msgspec.Meta(pattern=rf"\A[{_LETTERS}]{{{_SECRET_LENGTH}}}\Z")]


def new_secret(length: int = _SECRET_LENGTH) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def is_secret(typed: str, secret: str | None) -> bool:
    """Whether `typed` is the secret, in either letter case. The comparison takes constant time."""
    # A phone's keyboard capitalises what is typed by hand.
    return secret is not None and secrets.compare_digest(digest(typed.lower()), digest(secret))


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class GuestLink(msgspec.Struct):
    """One guest's way in. `claim` is the hash of a token that their browser made up, and that only it has."""

    secret: Secret | None  # None for someone who came by the room's link
    claim: str | None = None
    walked_in: bool = False  # they came by the room's link, whatever link they have now

    def renew(self) -> None:
        """Replace the link with one that nobody has claimed."""
        self.secret, self.claim = new_secret(), None


class _Versioned(msgspec.Struct):
    """Just enough of the file to tell its version."""

    version: Annotated[int, msgspec.Meta(ge=1)]


class _Served(_Versioned):
    """What every version of the file holds: where the page was served."""

    address: str
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]


class _Version1(_Served):
    """The file in version 1, which had a link for each seat."""

    seats: dict[int, GuestLink]


class SavedLinks(_Served):
    """The contents of phones.json or television.json.

    A guest's number is their `Person.tag` in a room, and their seat in an open deal.
    """

    guests: dict[int, GuestLink] = {}
    room: Secret | None = None
    asks_first: bool | UnsetType = UNSET  # the "who comes in" setting, once someone has set it
    television: Annotated[str, msgspec.Meta(pattern=rf"\A[{_LETTERS}]{{8,16}}\Z")] | UnsetType = UNSET
    first_viewer: Annotated[str, msgspec.Meta(max_length=15)] | UnsetType | None = (
        UNSET  # the television's address
    )

    @classmethod
    def load(cls, path: Path) -> SavedLinks | None:
        """Read the file. None if no phone has been served from there yet."""
        try:
            with path.open(encoding="utf-8-sig") as file:
                text = file.read(MAX_FILE)
            if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
                raise ValueError(words.NEWER_LINKS.format(version=version, known=VERSION))
            if version == 1:
                old = msgspec.json.decode(text, type=_Version1)
                return cls(VERSION, old.address, old.port, old.seats)
            return msgspec.json.decode(text, type=cls)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, RecursionError) as error:
            raise Failure(words.UNREADABLE_LINKS.format(path=path, why=error)) from error


class LinkFile:
    """The writer of `SavedLinks`, off the event loop. Without the file, a `resume` only shows new links."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._unwritten: bytes | None = None
        self._writing: asyncio.Task[None] | None = None

    def save(self, links: SavedLinks) -> None:
        self._unwritten = msgspec.json.encode(links)
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write())

    async def flush(self) -> None:
        if self._writing:
            await self._writing

    async def _write(self) -> None:
        while data := self._unwritten:
            self._unwritten = None
            with suppress(disk.CannotStore):
                await asyncio.to_thread(disk.replace, self.path, data, private=True)
