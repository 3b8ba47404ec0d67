"""Each phone seat's link and the phone that has claimed it, kept on disk so that both outlive `resume`."""

from __future__ import annotations

import secrets
from hashlib import sha256
from pathlib import Path
from typing import Annotated

import msgspec

from cli.failure import Failure
from p2p.device import disk

FILE = "phones.json"
VERSION = 1
MAX_FILE = 4096

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # no l, o, 0 or 1, for whoever has to type the link
_SECRET_LENGTH = 16  # 80 bits


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Link(msgspec.Struct):
    """`claim` is the hash of a token that the first phone to sit down made up, and that only it has."""

    secret: Annotated[str, msgspec.Meta(pattern=rf"\A[{_LETTERS}]{{{_SECRET_LENGTH}}}\Z")]
    claim: str | None = None

    @classmethod
    def new(cls) -> Link:
        return cls("".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH)))

    def has_secret(self, typed: str) -> bool:
        # A phone's keyboard capitalises what is typed by hand.
        return secrets.compare_digest(_digest(typed.lower()), _digest(self.secret))

    def claim_for(self, token: str) -> None:
        self.claim = _digest(token)

    def is_claimed_by(self, token: str) -> bool:
        return self.claim == _digest(token)


class _Versioned(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]


class Links(_Versioned):
    address: str
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]
    seats: dict[int, Link]

    @classmethod
    def load(cls, folder: Path) -> Links | None:
        """None for a match that has served no phone yet."""
        path = folder / FILE
        try:
            with path.open(encoding="utf-8-sig") as file:
                text = file.read(MAX_FILE)
            if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
                raise ValueError(f"a newer fourhand wrote it (version {version}; this one reads {VERSION})")
            return msgspec.json.decode(text, type=cls)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, RecursionError) as error:
            raise Failure(
                f"Cannot read the phones' links in {path}: {error}. Delete that file to go on with new links."
            ) from error

    def save(self, folder: Path) -> None:
        disk.replace(folder / FILE, msgspec.json.encode(self), private=True)
