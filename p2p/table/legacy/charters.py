"""Charters of versions 1 and 2, and the rules in which a match under one differs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

import msgspec

from p2p.i18n import _
from p2p.table.lineup import DeviceId, Kind, Lineup, Seat
from p2p.table.terms import Opening, Terms
from p2p.text import check_name
from p2p.wire import Bytes32, Malformed, Message, unpack

NO_NONCE = bytes(32)  # their devices made no secret for the match


@dataclass(frozen=True)
class Dialect:
    """How the log of one version of the charter is read."""

    mixes_every_hand: bool = False
    second_cut_is_free: bool = False
    roll_call_is_consent: bool = True  # to the drop before it, so that the result can still be agreed
    agree_may_name_voided_games: bool = False
    has_drops: bool = False

    @classmethod
    def of(cls, version: int) -> Dialect:
        return _DIALECTS.get(version, cls())


_DIALECTS = {
    1: Dialect(mixes_every_hand=True, second_cut_is_free=True, roll_call_is_consent=False, has_drops=True),
    2: Dialect(agree_may_name_voided_games=True, has_drops=True),
}


class FirstLineup(Lineup):
    """The lineup of a version 1 charter.

    In version 1 only a device's seats decide its team, whoever sits in them.
    """

    def _peoples_teams(self, device: int) -> set[int]:
        return set()


class OldSeat(Message, frozen=True):
    """A seat as versions 1 and 2 wrote it."""

    name: str
    kind: Kind
    device: Annotated[int, msgspec.Meta(ge=0, le=3)]

    def __post_init__(self) -> None:
        check_name(self.name)


class OldCharterBody(Message, frozen=True):
    """A charter as versions 1 and 2 wrote it."""

    version: int
    terms: Terms
    nonce: Bytes32
    keys: Annotated[tuple[Bytes32, ...], msgspec.Meta(min_length=1, max_length=4)]
    seats: tuple[OldSeat, OldSeat, OldSeat, OldSeat]
    opening: Opening | None = None  # version 2 has one


def read_old_charter(data: bytes) -> tuple[Terms, tuple[DeviceId, ...], Lineup, Opening]:
    """Parse a charter of version 1 or 2. Raises `Malformed`."""
    body: OldCharterBody = unpack(data, OldCharterBody)
    if (body.opening is None) != (body.version == 1):
        raise Malformed(_("its fields are not those of its version"))
    seats = tuple(Seat(seat.name, seat.kind, seat.device) for seat in body.seats)
    lineup = (FirstLineup if body.version == 1 else Lineup)(seats, tuple(range(len(body.keys))))
    return body.terms, tuple(DeviceId(key, NO_NONCE) for key in body.keys), lineup, body.opening or Opening()
