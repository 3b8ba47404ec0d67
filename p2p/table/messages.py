"""Everything that devices say to each other during a match, and how it is signed."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from nacl.bindings import crypto_sign_open
from nacl.exceptions import BadSignatureError

from p2p.table.charter import Charter, Device, SeatNumber
from p2p.text import MAX_TALK
from p2p.wire import Bytes32, Malformed, Message, Signature, pack, unpack

MAX_PAYLOAD = 16 * 1024  # a shuffle is under 11 kB, and so are the mixes of four hands
MAX_DROPS = 256  # named in one `Compare`
MAX_ROUNDS = 256  # times that one proposal may be put at one head
SET_ASIDE = pack("practice")  # an entry's body, in place of any other: see `Script.may_set_aside`

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**32)]
Devices = Annotated[tuple[Device, ...], msgspec.Meta(max_length=4)]
Games = tuple[Bytes32, Bytes32]  # two games that parted, each by the `branch` of its drop; the lower first
Addresses = Annotated[tuple[Annotated[str, msgspec.Meta(max_length=64)], ...], msgspec.Meta(max_length=8)]


def next_head(label: bytes, head: bytes, *parts: bytes) -> bytes:
    hashes = b"".join(sha256(part).digest() for part in parts)
    return sha256(b"fourhand/1/" + label + head + hashes).digest()


class Entry(Message, frozen=True):
    """One device's part in one step of the log. The step says how to read `body`."""

    table: Bytes32
    step: Count
    previous: Bytes32
    author: Device
    body: bytes


class Proposal(Message, frozen=True):
    """To go on from `head` without the `absent` devices."""

    step: Count
    head: Bytes32
    absent: Devices
    redeal: bool
    round: Annotated[int, msgspec.Meta(ge=0, lt=MAX_ROUNDS)]

    @property
    def branch(self) -> bytes:
        """The head just after this drop. It names the game that goes on from there."""
        return next_head(b"drop", self.head, pack(self))


class Ballot(Message, frozen=True):
    table: Bytes32
    author: Device
    proposal: Proposal
    yes: bool


class Consent(Message, frozen=True):
    """Whether its author will void both of these games, and go back to the deal that they interrupted."""

    table: Bytes32
    author: Device
    games: Games
    yes: bool


class Pulse(Message, frozen=True, tag="pulse"):
    """A heartbeat. It says how far its author has got, so that a neighbour can catch it up."""

    step: Count
    head: Bytes32
    branch: Bytes32  # the head just after the latest drop, or the table's id
    have: Devices  # whose entries it holds for that step
    ended: bool
    links: Devices  # to which it has a link of its own, so that nobody need pass their entries on to it
    addresses: Addresses


class Talk(Message, frozen=True, tag="talk"):
    seat: SeatNumber
    text: Annotated[str, msgspec.Meta(max_length=MAX_TALK)]


class Return(Message, frozen=True, tag="return"):
    """A dropped device asks for its seats back. Naming the drop keeps the request from being used twice."""

    dropped_at: Bytes32


class Left(Message, frozen=True, tag="left"):
    """It closes the record of a side game, which its author left at this head."""

    head: Bytes32


class Note(Message, frozen=True):
    """Something said outside the log."""

    table: Bytes32
    author: Device
    serial: tuple[Count, Count]  # which run of the program, and which note of that run
    body: Pulse | Talk | Return | Left


Content = TypeVar("Content", Entry, Ballot, Note, Consent)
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

    def open(self, charter: Charter) -> Content:
        """Raises `Malformed` unless a device of this table signed it for this table."""
        message = self.peek()
        if message.table != charter.id or message.author not in charter.devices:
            raise Malformed("it belongs to another table")
        try:
            crypto_sign_open(self.signature + self.label + self.payload, charter.text.devices[message.author])
        except BadSignatureError:
            raise Malformed("its signature is wrong") from None
        return message


class SignedEntry(Signed[Entry], frozen=True, tag=1):
    label, content = b"fourhand/1/entry", Entry


class SignedBallot(Signed[Ballot], frozen=True, tag=2):
    label, content = b"fourhand/1/ballot", Ballot


class SignedNote(Signed[Note], frozen=True, tag=3):
    label, content = b"fourhand/1/note", Note


class Drop(Message, frozen=True, tag=4):
    """A proposal that has carried: a yes from every remaining device, in device order."""

    ballots: Annotated[tuple[SignedBallot, ...], msgspec.Meta(min_length=1, max_length=3)]

    @property
    def proposal(self) -> Proposal:
        """What it claims to have carried, unchecked."""
        return self.ballots[0].peek().proposal


class SignedConsent(Signed[Consent], frozen=True, tag=5):
    label, content = b"fourhand/2/consent", Consent


Item = SignedEntry | Drop  # what a log, and so a record, is made of


class Compare(Message, frozen=True, tag=6):
    """To a neighbour in another game: send your log from this place, or else from where ours part."""

    step: Count
    head: Bytes32
    drops: Annotated[tuple[tuple[Count, Bytes32], ...], msgspec.Meta(max_length=MAX_DROPS)]  # step, branch


class Excerpt(Message, frozen=True, tag=7):
    """Part of the answer to a `Compare`, from a log whose latest drop made `branch`."""

    branch: Bytes32
    items: Annotated[tuple[Item, ...], msgspec.Meta(min_length=1)]


Gossip = SignedEntry | Drop | SignedBallot | SignedNote | SignedConsent | Compare | Excerpt


def place(item: Item) -> tuple[int, bytes]:
    """The step that an item claims to belong to, and the head before it."""
    if isinstance(item, Drop):
        return item.proposal.step, item.proposal.head
    entry = item.peek()
    return entry.step, entry.previous
