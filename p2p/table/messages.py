"""Everything that devices say to each other during a match."""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from p2p.table.legacy.drops import Drop
from p2p.table.lineup import DeviceId, DeviceNumber, Devices, FourSeats, SeatNumber
from p2p.table.signing import Count as Count
from p2p.table.signing import Signed, next_head
from p2p.text import MAX_TALK, check_name
from p2p.wire import Bytes32, Message, Signature, pack

SET_ASIDE = pack("practice")  # an entry's body, in place of any other: see `MatchFlow.may_set_aside`
MAX_BIDS = 4
MAX_PLACES = 48  # named in one `Fetch`

Addresses = Annotated[tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=8)]
LogPosition = tuple[Count, Bytes32]  # in a log: a step, and the head before it


# The log


class Entry(Message, frozen=True):
    """One device's part in one step of the log. The step says how to read `body`."""

    match: Bytes32
    step: Count
    previous: Bytes32
    author: DeviceNumber
    body: bytes


class SignedEntry(Signed[Entry], frozen=True, tag=1):
    """An `Entry` with its author's signature."""

    label, content = b"fourhand/1/entry", Entry


class Sequel(Message, frozen=True):
    """The charter of a table that goes on from a place in its parent's log, with other players.

    It has no nonce, so two devices that want the same change sign the same sequel.
    """

    parent: Bytes32
    step: Count
    head: Bytes32
    seats: FourSeats
    joining: Annotated[tuple[DeviceId, ...], Meta(max_length=4)]  # they take the next device numbers
    present: Devices
    leaving: Devices  # they sign away their seats
    kind: Literal["forfeit", "redeal", "merge"]  # for an interrupted deal, a merge is a redeal

    @property
    def id(self) -> bytes:
        """The id of the table that it opens, which is also that table's first head."""
        return _sequel_id(self)

    @property
    def signers(self) -> tuple[int, ...]:
        return tuple(sorted({*self.present, *self.leaving}))

    @property
    def to_sign(self) -> bytes:
        """The bytes that each signer signs."""
        return b"fourhand/3/sequel" + self.id


@lru_cache(maxsize=64)
def _sequel_id(sequel: Sequel) -> bytes:
    return next_head(b"sequel", sequel.head, pack(sequel))


class SignedSequel(Message, frozen=True, tag=8):
    """A sequel with the signature of each of its signers, in device order."""

    change: Sequel
    signatures: Annotated[tuple[Signature, ...], Meta(max_length=8)]


Item = SignedEntry | SignedSequel | Drop  # what a log, and so a record, is made of


def place_of(item: Item) -> tuple[int, bytes]:
    """The step that an item claims to belong to, and the head before it."""
    if isinstance(item, SignedEntry):
        entry = item.peek()
        return entry.step, entry.previous
    return item.change.step, item.change.head


class GaveUp(Message, frozen=True, tag="left"):
    """The body of a `Closing`: the head at which a side game was left."""

    head: Bytes32


class Closing(Message, frozen=True):
    """The last frame of a side game's record: its author gave it up, at this head. It is never sent."""

    match: Bytes32
    author: DeviceNumber
    serial: tuple[Count, Count]  # not used
    body: GaveUp


class SignedClosing(Signed[Closing], frozen=True, tag=3):
    """A `Closing` with its author's signature."""

    label, content = b"fourhand/1/note", Closing


# Outside the log


class Bid(Message, frozen=True):
    """A person on this device who asks for `seat`, or with None waits in the queue for any."""

    name: str
    kind: Literal["human", "phone"]
    seat: SeatNumber | None

    def __post_init__(self) -> None:
        check_name(self.name)


class Newcomer(Message, frozen=True):
    """A bidder, and the seat that they would have."""

    seat: SeatNumber
    key: Bytes32
    name: str

    def __post_init__(self) -> None:
        check_name(self.name)


Newcomers = Annotated[tuple[Newcomer, ...], Meta(max_length=16)]


class Wishes(Message, frozen=True):
    """What a device's people want changed between deals."""

    returning: Bytes32 | None = None  # a table that went on without it, at which it wants its seats back
    leaving: Annotated[tuple[SeatNumber, ...], Meta(max_length=4)] = ()
    bids: Annotated[tuple[Bid, ...], Meta(max_length=MAX_BIDS)] = ()
    welcomes: Newcomers = ()
    declines: Newcomers = ()


class Yes(Message, frozen=True):
    """A device's vote for a sequel, which is its signature on it."""

    sequel: Sequel
    signature: Signature


class Stance(Message, frozen=True):
    """A device's standing answers. It repeats them in every heartbeat, so none can be lost."""

    wishes: Wishes = Wishes()
    yes: Yes | None = None
    noes: Annotated[tuple[Bytes32, ...], Meta(max_length=8)] = ()  # the ids of sequels
    gone: bool = False  # its person has walked out


class Heartbeat(Message, frozen=True, tag="beat"):
    """Where a device is, and what it wants."""

    nonce: Bytes32
    table: Bytes32
    step: Count
    head: Bytes32
    have: Devices  # whose entries it holds for that step
    ended: bool
    links: Annotated[tuple[Bytes32, ...], Meta(max_length=8)]  # players whose messages need no passing on
    addresses: Addresses
    stance: Stance


class Talk(Message, frozen=True, tag="talk"):
    """A line of table talk from one seat."""

    seat: SeatNumber
    text: Annotated[str, Meta(max_length=MAX_TALK)]


class Note(Message, frozen=True):
    """Something said outside the log. It names its author by key, since an onlooker has no number."""

    match: Bytes32
    key: Bytes32
    serial: tuple[Annotated[int, Meta(ge=0)], Count]  # which run of the program, and which note of that run
    body: Heartbeat | Talk


class SignedNote(Signed[Note], frozen=True, tag=9):
    """A `Note` with its author's signature."""

    label, content = b"fourhand/3/note", Note


class Fetch(Message, frozen=True, tag=10):
    """A request for the log that leads to `table`, from the latest of these places that lies on it."""

    table: Bytes32
    places: Annotated[tuple[LogPosition, ...], Meta(max_length=MAX_PLACES)]


class Items(Message, frozen=True, tag=11):
    """Part of the answer to a `Fetch`. With `more`, the answer ends here and the log does not."""

    items: tuple[Item, ...]
    more: bool


Gossip = SignedEntry | SignedSequel | SignedNote | Fetch | Items
