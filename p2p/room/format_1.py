"""Reading a room that was stored in format 1, where people went by name and there was one table."""

import os
from hashlib import sha256
from typing import Any

from p2p.bots import LEVELS
from p2p.net.code import Code
from p2p.room.messages import Entrant
from p2p.room.saved import Agreement, SavedRoom
from p2p.room.state import (
    MAX_ADDRESSES,
    Device,
    Fixture,
    Format,
    Person,
    Result,
    RoomState,
    RoomTable,
    SeriesScore,
    Sitters,
)
from p2p.table.lineup import RELIEF_LEVEL, Kind
from p2p.table.terms import Opening, Terms
from p2p.text import name_key, unique_name
from p2p.wire import Bytes32, Message, unpack

_Names = tuple[str | None, str | None, str | None, str | None]
_Score = tuple[int, int]


class _Person(Message, frozen=True):
    """A person as format 1 stored them."""

    name: str
    kind: Kind
    device: Bytes32
    tag: int | None
    here: bool
    once: bool
    since: int
    turns: int
    seat: Any


class _Room(Message, frozen=True):
    """A room as format 1 stored it."""

    host: str
    hosts_key: Bytes32
    terms: Terms
    format: Format
    opening: Opening
    people: list[_Person]
    seats: _Names
    queue: list[str]
    played: int
    results: list[tuple[Bytes32, tuple[str, str, str, str], int | None, _Score]]
    tally: list[tuple[str, int, int]]
    series: tuple[_Names, _Score, bool] | None
    called: Any
    ready: Any
    playing: bytes | None
    addresses: list[list[str]]
    dropped: Any
    stand_in: Any
    taken_over: list[Bytes32]


class _Saved(Message, frozen=True):
    """The whole of a format 1 file."""

    identity: Bytes32
    room: _Room
    networked: bool
    port: int
    code: str | None
    paired: list[Bytes32]
    hosts_addresses: list[str]
    own: list[tuple[int, Kind, str, str | None, bool]]  # a tag, a kind, a name, a bot, and whether they play
    waits: bool
    once: bool
    attended: bool
    agreed: tuple[Terms, _Score] | None
    promised: Any
    lineup: Any
    begun: Any
    past: Any


def read_format_1(body: bytes) -> SavedRoom:
    """Convert the body of a format 1 file. Raises `ValueError` or `LookupError`."""
    old: _Saved = unpack(body, _Saved)
    saved = SavedRoom(old.identity, _state(old), old.room.host, old.networked, old.port, old.hosts_addresses)
    for tag, kind, name, bot, plays in old.own:
        level = bot if bot in LEVELS else None
        saved.party.append(Entrant(tag, name, kind, level, plays, old.waits, old.once))
        saved.commands |= {tag: bot} if bot and not level else {}
    saved.next_tag = 1 + max((own.tag for own in saved.party), default=-1)
    saved.attended, saved.agreed = old.attended, Agreement(*old.agreed or (old.room.terms,))
    if saved.key != old.room.hosts_key:
        saved.name = saved.party[0].name
        saved.state = saved.state.but(
            code=Code.new().digits
        )  # a guest was not told it, and must open no door
    return saved


def _state(old: _Saved) -> RoomState:
    room, people = old.room, _people(old.room)
    ids = {person.name: number for number, person in enumerate(room.people)}

    def seats(names: _Names) -> Sitters:
        one, two, three, four = (ids.get(name or "") for name in names)
        return one, two, three, four

    match = Fixture(room.playing, 1) if room.playing else None
    listening = (
        dict(zip((each.key for each in match.charter.devices), room.addresses, strict=False)) if match else {}
    )
    named = {person.device: person.name for person in reversed(room.people)} | {room.hosts_key: room.host}
    devices = {
        key: Device(key, name, tuple(listening.get(key, ()))[:MAX_ADDRESSES]) for key, name in named.items()
    }
    series = SeriesScore(seats(room.series[0]), *room.series[1:]) if room.series else None
    over = [*room.taken_over, *(result[0] for result in room.results)]
    return RoomState(
        id=sha256(room.hosts_key).digest()[:16],
        host=devices.pop(room.hosts_key),
        terms=room.terms,
        format=room.format,
        score=room.opening.score,
        code=old.code,
        ticket=os.urandom(16),
        guests=tuple(devices.values()),
        people=tuple(people),
        next_id=len(people),
        tables=(RoomTable(1, seats(room.seats), match=match, series=series),),
        queue=tuple(ids[name] for name in room.queue),
        played=room.played,
        results=tuple(Result(1, *result[1:]) for result in room.results),
        past=b"".join(table[:8] for table in over),
    )


def _people(room: _Room) -> list[Person]:
    """Those in the room, in their old order, and then those who have only a line of the tally."""
    people: list[Person] = []
    tally = {name.casefold(): (name, played, won) for name, played, won in room.tally}

    def add(name: str, kind: Kind, **facts: Any) -> None:
        """Add a person, with their line of the tally and a name that nobody else has."""
        _, played, won = (name, 0, 0) if kind == "bot" else tally.pop(name.casefold(), (name, 0, 0))
        if any(name_key(name) == name_key(other.name) for other in people):
            name = unique_name(name, (other.name for other in people))
        people.append(Person(len(people), name, kind, played=played, won=won, **facts))

    for old in room.people:
        owner = {"level": RELIEF_LEVEL} if old.tag is None else {"device": old.device, "tag": old.tag}
        presence = "here" if old.here else "away"
        add(old.name, old.kind, presence=presence, once=old.once, since=old.since, turns=old.turns, **owner)
    for name, _, _ in list(tally.values()):
        add(name, "human", presence="gone")
    return people
