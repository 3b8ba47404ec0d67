"""Who sits where at one table, and so which device holds each hand."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

import msgspec

from p2p.engine.cards import SEATS, partner, seat_after, team
from p2p.i18n import _
from p2p.text import check_name, name_key
from p2p.wire import Bytes32, Malformed, Message

MAX_DEVICES = 64  # that ever hold a seat in one match
RELIEF_LEVEL = "normal"  # of the bot that plays for someone who has left or been dropped

DeviceNumber = Annotated[int, msgspec.Meta(ge=0, lt=MAX_DEVICES)]
Devices = Annotated[tuple[DeviceNumber, ...], msgspec.Meta(max_length=4)]
SeatNumber = Annotated[int, msgspec.Meta(ge=0, le=3)]
Word = Annotated[str, msgspec.Meta(pattern=r"\A[a-z0-9-]{1,32}\Z")]
Kind = Literal["human", "phone", "bot"]


class DeviceId(Message, frozen=True):
    """A device in one match. The nonce follows from the secret that it made for that match."""

    key: Bytes32  # Ed25519
    nonce: Bytes32


class Seat(Message, frozen=True):
    """A player and the device that it belongs to. A built-in bot belongs to none, and has a `level`."""

    name: str
    kind: Kind
    device: DeviceNumber | None
    level: Word | None = None

    def __post_init__(self) -> None:
        check_name(self.name)
        if (self.device is None) != (self.level is not None) or (self.level and self.kind != "bot"):
            raise ValueError("a seat has a device, or is a built-in bot's")


FourSeats = tuple[Seat, Seat, Seat, Seat]


@dataclass(frozen=True)
class Lineup:
    """The seats of a table and the devices at it. A bot plays any seat whose own device is not `present`."""

    seats: tuple[Seat, ...]
    present: tuple[int, ...]

    def check(self) -> None:
        """Check that the seats and the devices agree. Raises `Malformed`."""
        if list(self.present) != sorted(set(self.present)) or not self.present:
            raise Malformed(_("its devices are not in order"))
        if len(self.present) > 1 and not all(map(self.owned_by, self.present)):
            raise Malformed(_("its seats and its devices do not match"))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def has_namesakes(self) -> bool:
        return len(set(map(name_key, self.names))) < len(self.names)

    @cached_property
    def runners(self) -> tuple[int, ...]:
        """The device that holds each hand: its own, else its partner's, else an opponent's.

        Two partners with no device go to different opponents, so that neither learns three hands.
        """
        nearest = ((seat, partner(seat), seat_after(seat), seat_after(seat, 3)) for seat in SEATS)
        owners = [seat.device for seat in self.seats]
        return tuple(
            next((device for at in order for device in self.present if device == owners[at]), self.present[0])
            for order in nearest
        )

    @property
    def exposed(self) -> int | None:
        """The seat of a person whose hand another device could work out, since it runs the other three."""
        for seat in SEATS:
            others = {runner for at, runner in enumerate(self.runners) if at != seat}
            if len(others) == 1 and self.runners[seat] not in others and self.seats[seat].kind != "bot":
                return seat
        return None

    @property
    def shared(self) -> list[tuple[int, ...]]:
        """The seats of each device that has more than one, unless that is only a player's own partner bot."""
        several = (seats for device in self.present if len(seats := self.seats_of(device)) > 1)
        return [s for s in several if s != (s[0], partner(s[0])) or not any(self.seats[at].level for at in s)]

    @property
    def vacant(self) -> tuple[int, ...]:
        """The seats that a newcomer may ask for: a bot's, or a dropped player's."""
        return tuple(at for at in SEATS if self.seats[at].kind == "bot" or not self._is_manned(at))

    def owned_by(self, *devices: int) -> tuple[int, ...]:
        """The seats of these devices' own people and outside bots."""
        return tuple(at for at in SEATS if self.seats[at].device in devices)

    def seats_of(self, *devices: int) -> tuple[int, ...]:
        """The seats that these devices own, and the built-in bots that they run."""
        bots = (at for at in SEATS if self.seats[at].level and self.runners[at] in devices)
        return tuple(sorted((*self.owned_by(*devices), *bots)))

    def teams_of(self, device: int, dropped: bool = False) -> set[int]:
        """A device's team is that of its people. If they are on both or on none, its seats decide.

        For a device that is being `dropped`, those include the seats that it runs for absent players.
        """
        people = self._peoples_teams(device)
        running = (seat for seat in SEATS if self.runners[seat] == device)
        return people if len(people) == 1 else set(map(team, running if dropped else self.seats_of(device)))

    def forfeiter(self, absent: tuple[int, ...]) -> int | None:
        """The team that would forfeit if these devices were dropped; None if that is both."""
        teams = {side for device in absent for side in self.teams_of(device, dropped=True)}
        return teams.pop() if len(teams) == 1 else None

    def _peoples_teams(self, device: int) -> set[int]:
        return {team(seat) for seat in self.owned_by(device) if self.seats[seat].kind != "bot"}

    def _is_manned(self, seat: int) -> bool:
        """Whether the seat's own device is at the table."""
        return self.seats[seat].device in self.present
