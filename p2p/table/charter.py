"""The charter: who plays what, fixed before the first card. Its SHA-256 is the id of the match."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated, Any

import msgspec

from p2p.deck.group import is_point
from p2p.engine import Rules
from p2p.i18n import _
from p2p.table.legacy.charters import read_old_charter
from p2p.table.lineup import DeviceId as DeviceId
from p2p.table.lineup import FourSeats, Lineup
from p2p.table.lineup import Kind as Kind
from p2p.table.lineup import Seat as Seat
from p2p.table.lineup import SeatNumber as SeatNumber
from p2p.table.terms import Opening as Opening
from p2p.table.terms import Points, Series
from p2p.table.terms import Terms as Terms
from p2p.wire import PROTOCOL, Malformed, Message, pack, unpack


def fingerprint(match: bytes) -> str:
    """The start of a match's id, to read aloud: players who hear the same are in the same match."""
    return match[:6].hex("-", 2)


class CharterBody(Message, frozen=True):
    """A charter as it is written."""

    version: int
    terms: Terms
    devices: Annotated[tuple[DeviceId, ...], msgspec.Meta(min_length=1, max_length=4)]
    seats: FourSeats
    score: tuple[Points, Points]
    series: Series | None


@dataclass(frozen=True)
class Charter:
    """A charter of any version, checked."""

    data: bytes  # exactly as hashed, since msgpack has no canonical form
    id: bytes
    version: int  # a match keeps the rules of the version that it was begun under
    terms: Terms
    rules: Rules
    devices: tuple[DeviceId, ...]
    lineup: Lineup
    opening: Opening
    series: Series | None

    @classmethod
    def read(cls, data: bytes) -> Charter:
        """Parse and check a charter's bytes. Raises `Malformed`."""
        version = next(iter(unpack(data, list[Any])), None)
        if type(version) is not int:
            raise Malformed(_("it is not well formed"))
        if not 1 <= version <= PROTOCOL:
            why = _("it is for protocol version {theirs}, not {ours}")
            raise Malformed(why.format(theirs=version, ours=PROTOCOL))
        fields = _read(data) if version == PROTOCOL else (*read_old_charter(data), None)
        terms, devices, lineup, opening, series = fields
        keys = [device.key for device in devices]
        if len(set(keys)) < len(keys) or not all(map(is_point, keys)):
            raise Malformed(_("a device's key is repeated or is not a key"))
        lineup.check()
        if any(seat.device not in (None, *lineup.present) for seat in lineup.seats):
            raise Malformed(_("its seats and its devices do not match"))
        rules = terms.rules(version)
        if max(opening.score) >= rules.target:
            raise Malformed(_("it starts from a score that has already won"))
        return cls(data, sha256(data).digest(), version, terms, rules, devices, lineup, opening, series)

    @classmethod
    def write(
        cls,
        terms: Terms,
        devices: Sequence[DeviceId],
        seats: Sequence[Seat],
        score: tuple[int, int] = (0, 0),
        series: Series | None = None,
    ) -> Charter:
        """Make a charter of the present version. Raises `Malformed`."""
        return cls.read(pack((PROTOCOL, terms, devices, seats, score, series)))

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.lineup.seats

    @property
    def names(self) -> tuple[str, ...]:
        return self.lineup.names

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.id)

    @property
    def allows_practice(self) -> bool:
        """Whether one person plays with bots on one device, so that giving up a deal wrongs nobody."""
        people = sum(seat.kind != "bot" for seat in self.seats)
        return self.version > 1 and len(self.devices) == people == 1


def _read(data: bytes) -> tuple[Terms, tuple[DeviceId, ...], Lineup, Opening, Series | None]:
    body: CharterBody = unpack(data, CharterBody)
    lineup = Lineup(body.seats, tuple(range(len(body.devices))))
    if lineup.has_namesakes:
        raise Malformed(_("two of its seats have one name"))
    return body.terms, body.devices, lineup, Opening(body.score), body.series
