"""Everything that is said between a room's host and its guests. None of it is signed or binds a match."""

from typing import Annotated

from msgspec import Meta

from p2p.room.evening import MAX_PEOPLE, Evening, Name
from p2p.table.charter import Kind, SeatNumber
from p2p.table.messages import Addresses, Count
from p2p.text import MAX_TALK, check_name
from p2p.wire import Bytes32, Message

Line = Annotated[str, Meta(max_length=MAX_TALK)]


class Layout(Message, frozen=True, tag="layout"):
    """From the host to each guest, whenever the room changes."""

    evening: Evening

    def __post_init__(self) -> None:
        self.evening.check()


class Heard(Message, frozen=True, tag="heard"):
    name: Name
    text: Line

    def __post_init__(self) -> None:
        check_name(self.name)


class Entrant(Message, frozen=True):
    tag: Count
    name: Name
    kind: Kind
    plays: bool  # otherwise they only watch

    def __post_init__(self) -> None:
        check_name(self.name)


class Enter(Message, frozen=True, tag="enter"):
    """These people have come, or come back."""

    party: Annotated[tuple[Entrant, ...], Meta(min_length=1, max_length=MAX_PEOPLE)]
    seat: SeatNumber | None  # for the first of them
    waits: bool  # for a seat, if there is none
    once: bool


class Sit(Message, frozen=True, tag="sit"):
    name: Name
    seat: SeatNumber


class Queue(Message, frozen=True, tag="queue"):
    name: Name


class Watch(Message, frozen=True, tag="watch"):
    name: Name


class Leave(Message, frozen=True, tag="leave"):
    name: Name


class Say(Message, frozen=True, tag="say"):
    name: Name
    text: Line


class AskSeat(Message, frozen=True, tag="stand-in"):
    name: Name
    seat: SeatNumber


class Answer(Message, frozen=True, tag="answer"):
    """To `name`'s request to stand in."""

    name: Name
    seat: SeatNumber
    yes: bool


class Ready(Message, frozen=True, tag="ready"):
    """This device has stored its promise to play that table. With None, it takes the promise back."""

    table: Bytes32 | None
    addresses: Addresses


class Finished(Message, frozen=True, tag="finished"):
    """This device holds that table's whole record."""

    table: Bytes32


class Follow(Message, frozen=True, tag="follow"):
    """Send that table's record from its start, and then as it grows."""

    table: Bytes32


class Items(Message, frozen=True, tag="items"):
    table: Bytes32
    afresh: bool  # these are the first
    frames: tuple[bytes, ...]
    more: bool  # are ready to be sent


class Chat(Message, frozen=True, tag="chat"):
    """A line of table talk, passed on to onlookers."""

    table: Bytes32
    seat: SeatNumber
    text: Line


class Missing(Message, frozen=True, tag="missing"):
    """Whom the table is waiting for."""

    table: Bytes32
    seats: Annotated[tuple[SeatNumber, ...], Meta(max_length=4)]
    answering: bool


Request = Enter | Sit | Queue | Watch | Leave | Say | AskSeat | Answer | Ready | Finished
News = Layout | Heard
Relayed = Follow | Items | Chat | Missing  # either way, since a host who sits out must be fed too
