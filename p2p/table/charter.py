"""The charter: who plays what, fixed before the first card. Its SHA-256 is the table's id."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Literal

import msgspec

from p2p.deck.group import is_point
from p2p.engine import Rules, UnknownRule, choose_rules
from p2p.engine.cards import team
from p2p.text import check_name
from p2p.wire import PROTOCOL, Bytes32, Malformed, Message, pack, unpack

Device = Annotated[int, msgspec.Meta(ge=0, le=3)]
SeatNumber = Annotated[int, msgspec.Meta(ge=0, le=3)]
Points = Annotated[int, msgspec.Meta(ge=0, le=98)]
Run = Annotated[int, msgspec.Meta(ge=0, le=6)]
Word = Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9-]{1,32}\Z")]
Kind = Literal["human", "phone", "bot"]


def fingerprint(table: bytes) -> str:
    """The start of its id, to read aloud: players who hear the same are at the same table."""
    return "-".join(table[at : at + 2].hex() for at in (0, 2, 4))


class Seat(Message, frozen=True):
    name: str
    kind: Kind
    device: Device

    def __post_init__(self) -> None:
        check_name(self.name)


class Terms(Message, frozen=True):
    """The rules, by name."""

    game: Word
    preset: Word
    switches: Annotated[dict[Word, bool | int | Word], msgspec.Meta(max_length=16)]
    hints: bool

    @classmethod
    def of(cls, rules: Rules, hints: bool) -> Terms:
        return cls(rules.game.name, rules.preset.name, dict(rules.overrides), hints)

    def rules(self, version: int = PROTOCOL) -> Rules:
        """Each version of the charter is played under the edition of the rules that has its number."""
        try:
            return choose_rules(self.game, self.preset, self.switches, edition=version)
        except UnknownRule as error:
            raise Malformed("it names rules that this version of fourhand does not have") from error


class Opening(Message, frozen=True):
    """Where the match starts from."""

    score: tuple[Points, Points] = (0, 0)
    continues: Bytes32 | None = None  # the table whose unfinished match this one takes over
    run: tuple[Run, Run] = (0, 0)  # hands won in a row, where the rules count them


class Text(Message, frozen=True):
    protocol: int
    terms: Terms
    nonce: Bytes32
    devices: Annotated[tuple[Bytes32, ...], msgspec.Meta(min_length=1, max_length=4)]  # Ed25519 keys
    seats: tuple[Seat, Seat, Seat, Seat]
    opening: Opening | None = None  # from version 2 on

    def to_bytes(self) -> bytes:
        fields = msgspec.structs.astuple(self)
        return pack(fields if self.opening else fields[:-1])


@dataclass(frozen=True)
class Charter:
    data: bytes  # exactly as hashed, since msgpack has no canonical form
    text: Text
    rules: Rules
    id: bytes

    @classmethod
    def read(cls, data: bytes) -> Charter:
        """Raises `Malformed`."""
        text: Text = unpack(data, Text)
        if not 1 <= text.protocol <= PROTOCOL:
            raise Malformed(f"it is for protocol version {text.protocol}, not {PROTOCOL}")
        if (text.opening is None) != (text.protocol == 1):
            raise Malformed("its fields are not those of its version")
        if len(set(text.devices)) < len(text.devices) or not all(map(is_point, text.devices)):
            raise Malformed("a device's key is repeated or is not a key")
        if {seat.device for seat in text.seats} != set(range(len(text.devices))):
            raise Malformed("its seats and its devices do not match")
        charter = cls(data, text, text.terms.rules(text.protocol), sha256(data).digest())
        if max(charter.opening.score) >= charter.rules.target:
            raise Malformed("it starts from a score that has already won")
        return charter

    @classmethod
    def write(
        cls,
        terms: Terms,
        nonce: bytes,
        devices: list[bytes],
        seats: list[Seat],
        opening: Opening | None = None,
    ) -> Charter:
        return cls.read(pack((PROTOCOL, terms, nonce, devices, seats, opening or Opening())))

    @property
    def version(self) -> int:
        """Whose rules the log follows. A match keeps those that it was begun under."""
        return self.text.protocol

    @property
    def opening(self) -> Opening:
        return self.text.opening or Opening()

    @property
    def devices(self) -> tuple[int, ...]:
        return tuple(range(len(self.text.devices)))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.text.seats)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.id)

    @property
    def allows_practice(self) -> bool:
        """One person plays with bots on one device, so a deal that is given up wrongs nobody."""
        people = sum(seat.kind != "bot" for seat in self.text.seats)
        return self.version > 1 and len(self.devices) == people == 1

    def seats_of(self, *devices: int) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.text.seats) if seat.device in devices)

    def teams_of(self, device: int, runs: Iterable[int] | None = None) -> set[int]:
        """A device's team is that of its people. If they are on both or on none, its seats decide.

        Those are the seats that it brought, unless it now `runs` others. In version 1 only they count.
        """
        seats = self.seats_of(device)
        people = {team(seat) for seat in seats if self.text.seats[seat].kind != "bot"}
        if len(people) == 1 and self.version > 1:
            return people
        return set(map(team, seats if runs is None else runs))

    def rematch(self) -> Charter:
        """The same table again. Each device works it out for itself, so a rematch needs no host."""
        nonce = sha256(b"fourhand/1/rematch" + self.id).digest()
        opening = self.text.opening and Opening()
        return Charter.read(msgspec.structs.replace(self.text, nonce=nonce, opening=opening).to_bytes())
