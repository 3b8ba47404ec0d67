"""A room as everyone in it sees it: one frozen value, which the host sends whole whenever it changes.

`seating`, `turns` and `standing_in` hold the rules that lead from one such value to the next. None does I/O.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from p2p.engine import Rules
from p2p.engine.cards import SEATS
from p2p.table.charter import Charter, Kind, Opening, Seat, SeatNumber, Terms
from p2p.table.messages import Addresses, Count
from p2p.text import MAX_NAME, check_name
from p2p.wire import Bytes32, Message

MAX_PEOPLE = 16  # bots aside
MAX_STANDINGS = 64  # lines of the tally
MAX_RESULTS = 8

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Four = tuple[Name, Name, Name, Name]
Keys = Annotated[tuple[Bytes32, ...], Meta(max_length=4)]
Rotate = Literal["none", "losers", "all"]


class Person(Message, frozen=True):
    """Someone in the room, or a bot in a seat. No two have one name."""

    name: Name
    kind: Kind
    device: Bytes32
    tag: Count | None  # how their own device knows them; None for a bot that the room has called in
    here: bool = True
    once: bool = False  # they go home after their next match
    since: Count = 0  # the order in which people last sat down
    turns: Count = 0  # at the table, since then
    seat: SeatNumber | None = None  # the one to give them back, if they lost it by being away


class Format(Message, frozen=True):
    """How the evening runs."""

    matches: Count | None = None  # None is until the host closes the room
    rotate: Rotate = "losers"
    best_of: Annotated[int, Meta(ge=1, le=99)] = 1
    one_series: bool = False  # it closes when the first series is decided


class Result(Message, frozen=True):
    table: Bytes32
    names: Four
    winner: Annotated[int, Meta(ge=0, le=1)] | None  # None after a cheat by a device on both teams
    score: tuple[Count, Count]


class Standing(Message, frozen=True):
    name: Name
    played: Count
    won: Count


class Series(Message, frozen=True):
    names: Four
    games: tuple[Count, Count]
    decided: bool


class StandIn(Message, frozen=True):
    """Someone has asked for a seat in the match under way."""

    name: Name
    seat: SeatNumber
    agreed: Keys = ()


class Evening(Message, frozen=True):
    host: Name
    hosts_key: Bytes32
    terms: Terms
    format: Format = Format()
    opening: Opening = Opening()  # of the next match
    people: Annotated[tuple[Person, ...], Meta(max_length=MAX_PEOPLE + 4)] = ()
    seats: tuple[Name | None, Name | None, Name | None, Name | None] = (None, None, None, None)
    queue: Annotated[tuple[Name, ...], Meta(max_length=MAX_PEOPLE)] = ()  # those who are away too
    played: Count = 0
    results: Annotated[tuple[Result, ...], Meta(max_length=MAX_RESULTS)] = ()  # the latest last
    tally: Annotated[tuple[Standing, ...], Meta(max_length=MAX_STANDINGS)] = ()  # the leader first
    series: Series | None = None
    called: Bytes32 | None = None  # the next charter's nonce, while its players are being asked to be ready
    ready: Keys = ()
    playing: Annotated[bytes, Meta(max_length=4096)] | None = None  # the charter of the match under way
    addresses: Annotated[tuple[Addresses, ...], Meta(max_length=4)] = ()  # of its devices
    dropped: Annotated[tuple[SeatNumber, ...], Meta(max_length=4)] = ()  # its seats whose players have left
    stand_in: StandIn | None = None
    taken_over: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_RESULTS)] = ()  # tables, by a stand-in

    def but(self, **changes: Any) -> Evening:
        return msgspec.structs.replace(self, **changes)

    def check(self) -> None:
        """For one that was sent or stored. Raises `ValueError`."""
        names = [person.name for person in self.people]
        placed = [name for name in (*self.seats, *self.queue) if name is not None]
        past = [name for result in self.results for name in result.names]
        past += self.series.names if self.series else ()
        for name in (self.host, *names, *past, *(line.name for line in self.tally)):
            check_name(name)
        if len({name.casefold() for name in names}) < len(names) or len(set(placed)) < len(placed):
            raise ValueError("someone is in two places")
        if not set(placed) <= set(names) or (self.stand_in and self.stand_in.name not in names):
            raise ValueError("someone has a place and is not in the room")
        if (self.playing or self.stand_in) and not (self.playing and all(self.seats)):
            raise ValueError("a match needs four seats")
        self.terms.rules()

    @property
    def rules(self) -> Rules:
        return self.terms.rules()

    def person(self, name: str) -> Person:
        return next(person for person in self.people if person.name == name)

    def on(self, device: bytes) -> list[Person]:
        return [person for person in self.people if person.device == device]

    def at(self, seat: int) -> Person | None:
        name = self.seats[seat]
        return self.person(name) if name else None

    def seat_of(self, name: str) -> int | None:
        return self.seats.index(name) if name in self.seats else None

    def place_of(self, name: str) -> int | None:
        """In the queue, where 1 is next."""
        waiting = self.waiting
        return waiting.index(name) + 1 if name in waiting else None

    @property
    def seated(self) -> list[Person]:
        return [self.person(name) for name in self.seats if name]

    @property
    def waiting(self) -> list[str]:
        """The queue as it will be served. Someone who is away keeps a place in it, and is passed over."""
        return [name for name in self.queue if self.person(name).here]

    @property
    def onlookers(self) -> list[str]:
        """Everyone here who has no seat, the queue first."""
        rest = [p.name for p in self.people if p.here and p.name not in (*self.seats, *self.queue)]
        return [*self.waiting, *rest]

    @property
    def free(self) -> list[int]:
        """The seats that a newcomer may have: the open ones, and then those of people who are away."""
        away = [seat for seat in SEATS if (person := self.at(seat)) and not person.here]
        return [] if self.playing else [seat for seat in SEATS if not self.seats[seat]] + away

    @property
    def games(self) -> tuple[int, int] | None:
        """The score of the series that these two pairs are in. None if single matches are played."""
        if self.format.best_of == 1:
            return None
        series = self.series
        if series and not series.decided and _pairs(series.names) == _pairs(self.seats):
            return series.games
        return 0, 0

    @property
    def several(self) -> bool:
        """The room is for more than one match."""
        return self.format.matches != 1

    @property
    def done(self) -> bool:
        """It has had the matches that it was opened for."""
        if self.format.one_series:
            return self.series is not None and self.series.decided
        return self.format.matches is not None and self.played >= self.format.matches

    def charter(self, nonce: bytes) -> Charter:
        """Every device writes it from the room that it is showing, so none can be handed another to sign.

        Raises `Malformed` if a seat is open.
        """
        keys = list(dict.fromkeys(person.device for person in self.seated))
        seats = [Seat(person.name, person.kind, keys.index(person.device)) for person in self.seated]
        return Charter.write(self.terms, nonce, keys, seats, self.opening)


@dataclass(frozen=True)
class Talk:
    """A line said in the room. It is already safe to show."""

    name: str
    text: str


def _pairs(names: tuple[str | None, ...]) -> list[set[str | None]]:
    return [set(names[0::2]), set(names[1::2])]
