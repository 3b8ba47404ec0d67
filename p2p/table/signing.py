"""Signatures over exact bytes, and the hash that chains the log."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, Any, ClassVar, Generic, Protocol, Self, TypeVar

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from nacl.bindings import crypto_sign_open
from nacl.exceptions import BadSignatureError

from p2p.i18n import _
from p2p.table.lineup import DeviceId
from p2p.wire import Malformed, Message, Signature, pack, unpack

MAX_PAYLOAD = 16 * 1024  # a shuffle is under 11 kB, and so are the mixes of four hands

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**32)]


def next_head(label: bytes, head: bytes, *parts: bytes) -> bytes:
    """The head that follows `head` once these parts are added to the log."""
    hashes = b"".join(sha256(part).digest() for part in parts)
    return sha256(b"fourhand/1/" + label + head + hashes).digest()


def check_signature(key: bytes, signature: bytes, message: bytes) -> None:
    """Verify an Ed25519 signature. Raises `Malformed`."""
    try:
        crypto_sign_open(signature + message, key)
    except BadSignatureError:
        raise Malformed(_("its signature is wrong")) from None


Content = TypeVar("Content")
_decode: Callable[[bytes, Any], Any] = lru_cache(maxsize=64)(unpack)  # a message is looked at several times


class Signed(Message, Generic[Content], frozen=True):
    """A message's exact bytes, and its author's signature over them under a label for their purpose."""

    label: ClassVar[bytes]
    content: ClassVar[type]
    payload: Annotated[bytes, msgspec.Meta(max_length=MAX_PAYLOAD)]
    signature: Signature

    @classmethod
    def sign(cls, message: Content, key: Ed25519PrivateKey) -> Self:
        payload = pack(message)
        return cls(payload, key.sign(cls.label + payload))

    def peek(self) -> Content:
        """What it claims to be, unchecked: enough to pass over a repeat cheaply."""
        message: Content = _decode(self.payload, self.content)
        return message

    def check(self, key: bytes) -> None:
        """Verify the signature. Raises `Malformed` unless that key signed it."""
        check_signature(key, self.signature, self.label + self.payload)


class Authored(Protocol):
    """A message that names its match, and its author by device number."""

    @property
    def match(self) -> bytes: ...

    @property
    def author(self) -> int: ...


Numbered = TypeVar("Numbered", bound=Authored)


def open_signed(signed: Signed[Numbered], match: bytes, devices: Sequence[DeviceId]) -> Numbered:
    """A signed message's content. Raises `Malformed` unless one of these devices signed it for this match."""
    message = signed.peek()
    if message.match != match or message.author >= len(devices):
        raise Malformed(_("it belongs to another table"))
    signed.check(devices[message.author].key)
    return message
