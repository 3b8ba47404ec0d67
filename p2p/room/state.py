"""A room as everyone in it sees it: one frozen value, which its host changes and every device copies."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, NamedTuple, Self

from msgspec import Meta, field
from msgspec.structs import replace

from p2p.engine import Rules
from p2p.engine.cards import SEATS
from p2p.room import draws
from p2p.table.charter import Charter
from p2p.table.lineup import Kind, SeatNumber, Word
from p2p.table.terms import Points, Terms
from p2p.text import MAX_NAME, check_name, name_key
from p2p.wire import Bytes32, Message, pack, unpack

MAX_PEOPLE = 64  # in the room at once, bots aside
MAX_KNOWN = 128  # with those who have gone, whose lines of the tally are kept
MAX_TABLES = 16
MAX_DEVICES = MAX_PEOPLE + 8
MAX_LOOSE = 8
MAX_RESULTS = 16
MAX_PAST = 256
MAX_ADDRESSES = 4  # of one device
MAX_ROUNDS = 31  # of a tournament, which a round robin of 32 pairs needs
MAX_BEST_OF = 15  # in a tournament, which keeps the score of every match
MAX_DECISIONS = 4  # that are kept of one tie

Count = Annotated[int, Meta(ge=0, lt=2**32)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Token = Annotated[bytes, Meta(min_length=16, max_length=16)]
Digits = Annotated[str, Meta(pattern=r"\A[0-9]{8}\Z")]
Addresses = Annotated[tuple[Annotated[str, Meta(max_length=21)], ...], Meta(max_length=MAX_ADDRESSES)]
PageLink = Annotated[str, Meta(pattern=r"\Ahttp://[0-9.]{7,15}:[0-9]{1,5}/[a-z0-9]{16}\Z")]
CharterData = Annotated[bytes, Meta(max_length=2048)]
TableNumber = Annotated[int, Meta(ge=1, le=MAX_TABLES)]
Team = Annotated[int, Meta(ge=0, le=1)]
Sitters = tuple[Count | None, Count | None, Count | None, Count | None]  # people, by id

Whereabouts = Literal["here", "away", "gone"]
Notice = Literal["seat lost", "place lost", "removed", "replaced"]
Rotate = Literal["none", "losers", "all"]
Style = Literal["knockout", "round-robin", "mixer"]


class RoomValue(Message, frozen=True):
    """Part of a room. It is never changed, only copied with changes."""

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed."""
        return replace(self, **changes)


class Place(NamedTuple):
    """One seat of one table."""

    at: int
    seat: int


class Person(RoomValue, frozen=True):
    """Someone whom the room knows, or a bot in a seat. Seats, the queue and the tally all go by `id`."""

    id: Count
    name: Name
    kind: Kind
    device: Bytes32 | None = None  # that speaks for them; none does for the room's own bots
    tag: Count = 0  # that device's number for them
    visit: Count = 0  # and how often they have come in on it
    level: Word | None = None  # of a built-in bot
    presence: Whereabouts = "here"
    once: bool = False  # they go home after their next match
    since: Count = 0  # the order in which people last sat down
    turns: Count = 0  # at the table, since then
    played: Count = 0
    won: Count = 0
    claims: Count | None = None  # they say that they are this person, and wait for the host's answer
    notice: Notice | None = None  # what happened to them unasked, until they next sit down
    partner: Name | None = None  # whom they have named, for a tournament of fixed pairs
    former: Bytes32 | None = None  # the device that they had before they came back on this one

    @property
    def here(self) -> bool:
        return self.presence == "here"


class Device(RoomValue, frozen=True):
    """A running program that has entered the room."""

    key: Bytes32
    name: Name
    addresses: Addresses = ()
    linked: bool = True
    can_host: bool = False  # it has a person, or has been told to take over


class Format(RoomValue, frozen=True):
    """How the evening runs."""

    matches: Count | None = None  # None is until the host closes the room
    rotate: Rotate = "losers"
    best_of: Annotated[int, Meta(ge=1, le=99)] = 1
    one_series: bool = False  # it closes when the first series is decided


class Fixture(RoomValue, frozen=True):
    """A match that has begun and has not been counted."""

    data: CharterData
    at: TableNumber
    score: tuple[Count, Count] = (0, 0)  # as far as the host has checked
    abandoned: bool = False  # nobody in the room is playing it
    source: Bytes32 | None = None  # a device that says that it has the end of the record

    @property
    def charter(self) -> Charter:
        return _read_charter(self.data)

    @property
    def id(self) -> bytes:
        return self.charter.id


class Call(RoomValue, frozen=True):
    """The host's request that a table's devices promise to play. Any change makes a new one."""

    id: Token
    commitments: Annotated[dict[Bytes32, Bytes32], Meta(max_length=4)] = field(
        default_factory=dict
    )  # to a nonce, by device


class SeriesScore(RoomValue, frozen=True):
    """The games that two pairs have won against each other. A single match is a series of one."""

    seats: Sitters
    games: tuple[Count, Count]
    decided: bool


class Result(RoomValue, frozen=True):
    """How a match ended. `games` is the score of the series that it decided, if it did."""

    at: TableNumber
    names: tuple[Name, Name, Name, Name]
    winner: Team | None  # None after a cheat by a device on both teams
    score: tuple[Count, Count]
    games: tuple[Count, Count] | None = None


class RoomTable(RoomValue, frozen=True):
    """Four seats. A table is idle, or `asked` to start, or has a `call`, or has a `match`."""

    at: TableNumber
    seats: Sitters = (None, None, None, None)
    asked: bool = False
    call: Call | None = None
    match: Fixture | None = None
    series: SeriesScore | None = None  # as its last match left it

    @property
    def open_seats(self) -> list[int]:
        return [] if self.match else [seat for seat in SEATS if self.seats[seat] is None]

    @property
    def empty(self) -> bool:
        return self.seats == (None,) * 4

    @property
    def games(self) -> tuple[int, int]:
        """The score of the series that these two pairs are in."""
        series = self.series
        if series and not series.decided and _pairs(series.seats) == _pairs(self.seats):
            return series.games
        return 0, 0


class Competitor(RoomValue, frozen=True):
    """Someone who has been drawn in a tournament: the room's person of that name, or a built-in bot."""

    name: Name
    level: Word | None = None  # of a bot


class Counted(RoomValue, frozen=True):
    """One match of a tie. One that the host awarded has no points."""

    winner: Team
    score: tuple[Count, Count] = (0, 0)
    feats: tuple[Count, Count] = (0, 0)


class HostDecision(RoomValue, frozen=True):
    """Something that the host decided about a tie, which every screen says."""

    what: Literal["substitute", "walkover", "replay", "award"]
    team: Team | None = None  # that a walkover or a match was given to
    seat: SeatNumber | None = None  # that a substitute took


class Tie(RoomValue, frozen=True):
    """Two pairs who meet in a tournament, over one match or a series."""

    players: tuple[Count, Count, Count, Count]  # competitors by their numbers, by seat
    matches: Annotated[tuple[Counted, ...], Meta(max_length=MAX_BEST_OF)] = ()
    over: bool = False
    winner: Team | None = None  # a tie that neither pair came to has none
    missed: Annotated[tuple[SeatNumber, ...], Meta(max_length=4)] = ()  # seats whose players did not come
    decisions: Annotated[tuple[HostDecision, ...], Meta(max_length=MAX_DECISIONS)] = ()

    @property
    def games(self) -> tuple[int, int]:
        winners = [match.winner for match in self.matches]
        return winners.count(0), winners.count(1)


class Round(RoomValue, frozen=True):
    """The ties that are played at one time, the first at table 1, and the competitors who sit it out."""

    ties: Annotated[tuple[Tie, ...], Meta(min_length=1, max_length=MAX_TABLES)]
    byes: Annotated[tuple[Count, ...], Meta(max_length=MAX_PEOPLE)] = ()

    @property
    def over(self) -> bool:
        return all(tie.over for tie in self.ties)


class Tournament(RoomValue, frozen=True):
    """What the host has set up, and every round so far. `tournament.py` reads the standings from it."""

    style: Style
    size: Annotated[int, Meta(ge=4, le=MAX_PEOPLE)] | None = (
        None  # the draw is made once so many have entered
    )
    length: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | None = (
        None  # of a mixer, in rounds, if the host has said
    )
    level: Word = "normal"  # of its bots
    seed: Token = bytes(16)  # of the draws
    competitors: Annotated[
        tuple[Competitor, ...], Meta(max_length=MAX_KNOWN)
    ] = ()  # a fixed pair is 2n, 2n + 1
    rounds: Annotated[tuple[Round, ...], Meta(max_length=MAX_ROUNDS)] = ()  # none until the draw
    feat: Literal["court", "hang-jack"] | None = None  # what its matches' `feats` count, once there is one
    held: bool = False  # the host has called a break before the next round
    over: bool = False

    @property
    def ties(self) -> tuple[Tie, ...]:
        """The ties of the latest round."""
        return self.rounds[-1].ties if self.rounds else ()

    def tie_at(self, at: int) -> Tie | None:
        """The latest round's tie at that table, if it has one."""
        return self.ties[at - 1] if at <= len(self.ties) else None

    def check(self, tables: int) -> None:
        """Check that a tournament which was sent or stored is consistent. Raises `ValueError`."""
        size, is_of_pairs = len(self.competitors), self.style != "mixer"
        for competitor in self.competitors:
            check_name(competitor.name)
        if (
            (size < 4 or (is_of_pairs and (size % 2 or size > MAX_PEOPLE)))
            if self.rounds
            else (size or self.over)
        ):
            raise ValueError("a tournament has the wrong number of competitors")
        for round in self.rounds:
            drawn = [*round.byes, *(number for tie in round.ties for number in tie.players)]
            if len(set(drawn)) < len(drawn) or max(drawn) >= size or len(round.ties) > tables:
                raise ValueError("someone is drawn twice, or is not in the tournament, or has no table")
        if not all(round.over for round in self.rounds[:-1]):
            raise ValueError("a round was drawn too soon")
        for number, round in enumerate(self.rounds if is_of_pairs else ()):
            if [tie.players for tie in round.ties] != self.fixed_draw(number):
                raise ValueError("a round is not as the draw has it")
            if self.style == "knockout" and any(tie.over == (tie.winner is None) for tie in round.ties):
                raise ValueError("a knockout's tie is over once it has a winner")

    def fixed_draw(self, round: int) -> list[draws.Four]:
        """The tables of fixed pairs in that round, from 0, given the winners of those before it."""
        pairs = len(self.competitors) // 2
        if self.style == "round-robin":
            meetings = draws.round_robin(pairs, round)
        else:
            ties = (tie for earlier in self.rounds[:round] for tie in earlier.ties)
            losers = {tie.players[1 - tie.winner] // 2 for tie in ties if tie.winner is not None}
            meetings = draws.knockout_round(pairs, losers)
        return [(2 * one, 2 * other, 2 * one + 1, 2 * other + 1) for one, other in meetings]


class RoomState(RoomValue, frozen=True, dict=True):
    """All that another device needs to carry on as the host."""

    id: Token
    host: Device
    terms: Terms
    format: Format = Format()
    score: tuple[Points, Points] = (0, 0)  # that the first match starts from, and every match of a tournament
    code: Digits | None = None
    ticket: Token = bytes(16)  # lets a device in at a host that has not heard of it
    epoch: Count = 0  # how often the host has changed
    phones: bool = False  # the host serves a page by which any phone enters
    guests: Annotated[tuple[Device, ...], Meta(max_length=MAX_DEVICES)] = ()
    people: Annotated[tuple[Person, ...], Meta(max_length=MAX_KNOWN + 4 * MAX_TABLES)] = ()
    next_id: Count = 0
    tables: Annotated[tuple[RoomTable, ...], Meta(min_length=1, max_length=MAX_TABLES)] = (RoomTable(1),)
    queue: Annotated[tuple[Count, ...], Meta(max_length=MAX_PEOPLE)] = ()  # those who are away too
    loose: Annotated[tuple[Fixture, ...], Meta(max_length=MAX_LOOSE)] = ()  # at no table, yet may still count
    played: Count = 0
    results: Annotated[tuple[Result, ...], Meta(max_length=MAX_RESULTS)] = ()  # the latest last
    past: Annotated[bytes, Meta(max_length=8 * MAX_PAST)] = b""  # how the ids of matches that are over begin
    closed: bool = False
    tournament: Tournament | None = None  # with one, the queue is everyone who has entered and has no seat
    page: PageLink | None = None  # by which phones enter at this host, for a television to show

    def check(self) -> None:
        """Check that a room which was sent or stored is consistent. Raises `ValueError`."""
        names = [each.name for each in self.people] + [each.name for each in self.devices]
        for name in (*names, *(name for result in self.results for name in result.names)):
            check_name(name)
        named = [name_key(person.name) for person in self.people if person.kind != "bot"]
        if len(self._by_id) < len(self.people) or len(set(named)) < len(named):
            raise ValueError("two people cannot be told apart")
        placed = [*self.queue, *(who for table in self.tables for who in table.seats if who is not None)]
        claimed = {person.claims for person in self.people if person.claims is not None}
        if len(set(placed)) < len(placed) or not {*placed, *claimed} <= self._by_id.keys():
            raise ValueError("someone is in two places, or is not in the room")
        for person in self.people:
            if (person.level and person.kind != "bot") or not (
                person.level or person.device or person.presence == "gone"
            ):
                raise ValueError("a player has a device, or is a built-in bot")
        for at, table in enumerate(self.tables, start=1):
            if table.at != at or ((table.match or table.call) and None in table.seats):
                raise ValueError("a table is out of order, or plays with an open seat")
        if len({fixture.id for fixture in self.fixtures}) < len(self.fixtures):
            raise ValueError("a match is listed twice")
        if max(self.score) >= self.rules.target:
            raise ValueError("the first match is won already")
        for name in filter(None, (person.partner for person in self.people)):
            check_name(name)
        if self.tournament:
            self.tournament.check(len(self.tables))
            if self.format.best_of > MAX_BEST_OF:
                raise ValueError("a tournament's series is too long")

    @cached_property
    def rules(self) -> Rules:
        return _rules_of(pack(self.terms))

    @property
    def devices(self) -> tuple[Device, ...]:
        return self.host, *self.guests

    def device(self, key: bytes | None) -> Device | None:
        return next((device for device in self.devices if device.key == key), None)

    def person(self, id: int) -> Person:
        """The person with that id, who must be known."""
        return self._by_id[id]

    def find(self, id: int | None) -> Person | None:
        """The person with that id, or None."""
        return None if id is None else self._by_id.get(id)

    def named(self, name: str) -> Person | None:
        """The person of that name. No two people, here or gone, have one name."""
        return self._by_name.get(name_key(name))

    def on(self, device: bytes) -> list[Person]:
        """Everyone whom that device speaks for, gone or not."""
        return [person for person in self.people if person.device == device]

    @property
    def crowd(self) -> list[Person]:
        """The people who are here or may be back, which leaves out the bots."""
        return [person for person in self.people if person.kind != "bot" and person.presence != "gone"]

    @property
    def is_full(self) -> bool:
        """Whether nobody more can come in. Someone who is away, with no seat, would make way."""
        return sum(person.here or person.id in self.places for person in self.crowd) >= MAX_PEOPLE

    def table(self, at: int) -> RoomTable:
        return self.tables[at - 1]

    def sitter(self, place: Place) -> Person | None:
        """Whoever has that seat."""
        return self.find(self.table(place.at).seats[place.seat])

    def seated(self, table: RoomTable) -> list[Person]:
        """Those who sit at a table, in the order of their seats."""
        return [self.person(who) for who in table.seats if who is not None]

    @cached_property
    def places(self) -> dict[int, Place]:
        """Where each player who has a seat sits."""
        seats = ((table, seat) for table in self.tables for seat in SEATS)
        return {who: Place(table.at, seat) for table, seat in seats if (who := table.seats[seat]) is not None}

    def in_play(self, id: int) -> bool:
        """Whether that person has a seat at a table with a match."""
        return id in self.places and self.table(self.places[id].at).match is not None

    @cached_property
    def waiting(self) -> list[Person]:
        """The queue as it will be served. Someone who is away keeps a place in it, and is passed over."""
        return [person for person in map(self.person, self.queue) if person.here and not self.tournament]

    def is_between_ties(self, id: int) -> bool:
        """Whether they have entered a tournament, and have no seat just now."""
        return self.tournament is not None and id in self.queue

    def place_in_queue(self, id: int) -> int | None:
        """A person's place among those `waiting`, where 1 is next."""
        return next((place for place, person in enumerate(self.waiting, start=1) if person.id == id), None)

    @property
    def onlookers(self) -> list[Person]:
        """Those who are here, with neither a seat nor a place in the queue."""
        return [p for p in self.crowd if p.here and p.id not in self.places and p.id not in self.queue]

    @property
    def free(self) -> list[Place]:
        """The seats that a newcomer may have at once. Nobody gets past the queue."""
        tables = () if self.waiting or self.tournament else self.tables
        return [Place(table.at, seat) for table in tables for seat in table.open_seats]

    @property
    def tally(self) -> list[Person]:
        """Everyone who has played, the leader first."""
        return sorted((p for p in self.people if p.played), key=lambda p: (-p.won, p.played, p.name))

    @cached_property
    def under_way(self) -> list[Fixture]:
        """The matches that are at a table."""
        return [table.match for table in self.tables if table.match]

    @cached_property
    def fixtures(self) -> list[Fixture]:
        """Every match that is still to be counted, at a table or loose."""
        return [*self.under_way, *self.loose]

    def is_past(self, match: bytes) -> bool:
        """Whether the match with that id has been counted or given up."""
        return match[:8] in self._past

    @property
    def opening_score(self) -> tuple[int, int]:
        """What the next match starts from."""
        return (0, 0) if self.past and not self.tournament else self.score

    @property
    def has_several_matches(self) -> bool:
        """Whether the room is for more than one match."""
        return self.format.matches != 1

    def with_person(self, id: int, **changes: Any) -> RoomState:
        """The room with these fields of a person changed. With no change it is the same object."""
        old = self.person(id)
        new = old.but(**changes)
        return self if new == old else self.but(people=tuple(new if p is old else p for p in self.people))

    def with_table(self, at: int, **changes: Any) -> RoomState:
        """The room with these fields of a table changed. With no change it is the same object."""
        old = self.table(at)
        new = old.but(**changes)
        return self if new == old else self.but(tables=tuple(new if t is old else t for t in self.tables))

    def with_fixture(self, new: Fixture) -> RoomState:
        """The room with `new` in place of the listed match that has its id."""
        if any(new.id == old.id for old in self.under_way):
            return self.with_table(new.at, match=new)
        return self.but(loose=tuple(new if old.id == new.id else old for old in self.loose))

    @cached_property
    def _by_id(self) -> dict[int, Person]:
        return {person.id: person for person in self.people}

    @cached_property
    def _by_name(self) -> dict[str, Person]:
        return {name_key(person.name): person for person in self.people if person.kind != "bot"}

    @cached_property
    def _past(self) -> set[bytes]:
        return {self.past[at : at + 8] for at in range(0, len(self.past), 8)}


def names_of(people: Iterable[Person]) -> list[str]:
    return [person.name for person in people]


def places_at(table: RoomTable) -> Iterator[Place]:
    return (Place(table.at, seat) for seat in SEATS)


@lru_cache(maxsize=128)
def _read_charter(data: bytes) -> Charter:
    return Charter.read(data)


@lru_cache(maxsize=4)
def _rules_of(terms: bytes) -> Rules:
    read: Terms = unpack(terms, Terms)
    return read.rules()


def _pairs(seats: Sitters) -> list[set[int | None]]:
    """Each team's two people, whichever way round they sit."""
    return [set(seats[0::2]), set(seats[1::2])]
