"""Everything that the devices of a room say outside a match. None of it is signed, or binds a match."""

import zlib
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta

from p2p.i18n import _
from p2p.room.state import (
    MAX_PEOPLE,
    MAX_TABLES,
    Addresses,
    Count,
    Device,
    Fixture,
    Name,
    RoomState,
    RoomValue,
    TableNumber,
    Token,
)
from p2p.table.charter import Charter
from p2p.table.lineup import Kind, SeatNumber, Word
from p2p.text import MAX_TALK, check_name, name_key
from p2p.wire import Bytes32, Malformed, Message

MAX_STATE = 128 * 1024  # bytes, once inflated
MAX_PARTY = MAX_PEOPLE + 4 * MAX_TABLES
MAX_UNLISTED = 2  # in one report

TalkText = Annotated[str, Meta(max_length=MAX_TALK)]


class Hail(Message, frozen=True, tag="hail"):
    """A greeting that names whom the sender takes for the host.

    Each end of a `rejoin` link sends one, the caller first.
    """

    ticket: Token
    host: Bytes32
    addresses: Addresses  # the host's
    live: bool  # the sender is that host, or is linked to it
    guests: Count  # how many devices are linked to that host
    epoch: Count

    @property
    def rank(self) -> tuple[int, int, bytes]:
        """A sort key by which the lower of two hosts gives way.

        So a lone laptop never takes a room from a crowd.
        """
        return self.guests, self.epoch, self.host


class Entrant(RoomValue, frozen=True):
    """Someone whom a device has brought. Their wishes are heeded once for each `visit`."""

    tag: Count
    name: Name
    kind: Kind
    level: Word | None = None
    plays: bool = True  # otherwise they only watch
    waits: bool = True  # for a seat, if there is none
    once: bool = False
    at: TableNumber | None = None
    seat: SeatNumber | None = None
    claims: Count | None = None
    visit: Count = 0
    here: bool = True
    partner: Name | None = None  # in a tournament

    def __post_init__(self) -> None:
        check_name(self.name)
        check_name(self.name if self.partner is None else self.partner)
        if self.level and self.kind != "bot":
            raise ValueError("only a bot has a level")

    def is_like(self, other: "Entrant") -> bool:
        """Whether the two have the same name and kind, and so are taken for one person."""
        return (name_key(self.name), self.kind) == (name_key(other.name), other.kind)


class Promise(Message, frozen=True):
    """A device's answer to a call. The nonce follows once it has seen every commitment."""

    call: Token
    commitment: Bytes32
    nonce: Bytes32 | None


class StatusReport(Message, frozen=True, tag="report"):
    """All that a device has to tell its host, sent whole whenever it changes."""

    device: Device
    party: Annotated[tuple[Entrant, ...], Meta(max_length=MAX_PARTY)] = ()
    promises: Annotated[tuple[Promise, ...], Meta(max_length=MAX_TABLES)] = ()
    playing: Annotated[tuple[Bytes32, ...], Meta(max_length=4 * MAX_TABLES)] = ()  # matches that go on here
    unlisted: Annotated[tuple[Fixture, ...], Meta(max_length=MAX_UNLISTED)] = ()  # begun under another host
    finished: Annotated[
        tuple[Bytes32, ...], Meta(max_length=4 * MAX_TABLES)
    ] = ()  # and listed, though ended here
    leaving: bool = False

    def __post_init__(self) -> None:
        check_name(self.device.name)
        if len({entrant.tag for entrant in self.party}) < len(self.party):
            raise ValueError("two people have one tag")
        for fixture in self.unlisted:
            Charter.read(fixture.data)


class Sit(Message, frozen=True, tag="sit"):
    """A request for one seat."""

    person: Count
    at: TableNumber
    seat: SeatNumber


class Queue(Message, frozen=True, tag="queue"):
    """A request for a place at the back of the queue."""

    person: Count


class LookOn(Message, frozen=True, tag="watch"):
    """A request to give up a seat or a place."""

    person: Count


class Say(Message, frozen=True, tag="say"):
    """A line of talk: to the host, and from the host to everyone."""

    person: Count
    text: TalkText


class RoomUpdate(Message, frozen=True, tag="room"):
    """A `RoomState` in msgpack, deflated with the last one on this link as its dictionary.

    What has not changed thus costs next to nothing, and there is no second format for changes.
    """

    deflated: bytes

    @staticmethod
    @lru_cache(maxsize=2)  # every guest is sent the same
    def of(packed: bytes, earlier: bytes) -> "RoomUpdate":
        """The update that carries the state `packed` to a guest who was last sent `earlier`."""
        deflater = zlib.compressobj(zdict=earlier)
        return RoomUpdate(deflater.compress(packed) + deflater.flush())

    def read(self, earlier: bytes) -> tuple[RoomState, bytes]:
        """The state, and its bytes for reading the next. Raises `Malformed`."""
        try:
            packed = zlib.decompressobj(zdict=earlier).decompress(self.deflated, MAX_STATE)
            state = msgspec.msgpack.decode(packed, type=RoomState)
            state.check()
        except (zlib.error, ValueError, msgspec.DecodeError) as error:
            raise Malformed(_("its room is not well formed")) from error
        return state, packed


RoomRequest = StatusReport | Sit | Queue | LookOn | Say
