"""The phones' links and the browser that has claimed each, kept on disk so that both outlive `resume`."""

from __future__ import annotations

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated

import msgspec

from cli.failure import Failure
from cli.menus.web_page import SAVED_PHONES as FILE
from cli.words import phones as words
from p2p.device import disk

VERSION = 2
MAX_FILE = 16384

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # no l, o, 0 or 1, for whoever has to type the link
_SECRET_LENGTH = 16  # 80 bits

Secret = Annotated[str, msgspec.Meta(pattern=rf"\A[{_LETTERS}]{{{_SECRET_LENGTH}}}\Z")]


def new_secret(length: int = _SECRET_LENGTH) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def is_secret(typed: str, secret: str | None) -> bool:
    # A phone's keyboard capitalises what is typed by hand.
    return secret is not None and secrets.compare_digest(digest(typed.lower()), digest(secret))


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Link(msgspec.Struct):
    """One guest's way in. `claim` is the hash of a token that their browser made up, and that only it has."""

    secret: Secret | None  # None for someone who came by the room's link
    claim: str | None = None
    walked_in: bool = False  # they came by the room's link, whatever link they have now

    def renew(self) -> None:
        self.secret, self.claim = new_secret(), None


class _Versioned(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]


class _Served(_Versioned):
    address: str
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]


class _Version1(_Served):
    seats: dict[int, Link]


class Links(_Served):
    """A guest's number is their `Person.tag` in a room, and their seat in a match that has no room."""

    guests: dict[int, Link] = {}
    room: Secret | None = None

    @classmethod
    def load(cls, folder: Path) -> Links | None:
        """None if no phone has been served from there yet. It waits for the disk."""
        path = folder / FILE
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


class LinksWriter:
    """Stores links in a thread of its own, in order, so that a slow disk never holds up the event loop."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)

    def save(self, links: Links, folder: Path) -> None:
        """Begin to store them as they are now."""
        self._thread.submit(_write, folder / FILE, msgspec.json.encode(links))

    async def flush(self) -> None:
        """Wait until the disk has all that was saved."""
        await asyncio.wrap_future(self._thread.submit(lambda: None))


def _write(path: Path, data: bytes) -> None:
    # A match's folder goes when it ends, and without the file a `resume` only shows new links.
    with suppress(disk.CannotStore):
        disk.replace(path, data, private=True)
