"""What a room's state machines ask of the world. None is carried out until the room is stored."""

from dataclasses import dataclass, field

from p2p.net.link import Why
from p2p.room.messages import RoomRequest
from p2p.room.state import Fixture, RoomState


@dataclass(frozen=True)
class Send:
    """Send this on the link to that device, if there is one."""

    to: bytes
    message: RoomState | RoomRequest


@dataclass(frozen=True)
class HangUp:
    """Close the link to that device."""

    on: bytes
    why: Why | None = None


@dataclass(frozen=True)
class Dial:
    """Call that device, and exchange hails with it."""

    key: bytes
    addresses: tuple[str, ...]


@dataclass(frozen=True)
class Begin:
    """Play this match. `tags` names this device's players, by seat."""

    fixture: Fixture
    tags: dict[int, int]
    secret: bytes = field(repr=False)


@dataclass(frozen=True)
class Watch:
    """Follow this match with no seat."""

    fixture: Fixture


@dataclass(frozen=True)
class Close:
    """Stop playing or following this match, once nothing is showing it."""

    match: bytes


Effect = Send | HangUp | Dial | Begin | Watch | Close
