"""What a device keeps of a room, so that it can come back."""

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from p2p.room.draft import Pledge
from p2p.room.messages import Entrant
from p2p.room.state import Fixture, RoomState, RoomValue
from p2p.table.terms import Terms
from p2p.text import name_key
from p2p.wire import Bytes32


class Agreement(RoomValue, frozen=True):
    """What this device's people have said that they will play under."""

    terms: Terms
    score: tuple[int, int] = (0, 0)
    exposed: bool = False  # even where another device could work out one of their hands


class Recent(RoomValue, frozen=True):
    """A match that this device has played or watched, in case a later host has not heard of it."""

    fixture: Fixture
    played: int  # how many the room had counted before it
    finished: bool = False


class SavedRoom(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """One device in one room. It is on disk before anything that follows from it is sent."""

    identity: Bytes32
    state: RoomState  # a guest's is only as it last saw it
    name: str
    networked: bool = True
    port: int = 0
    route: list[str] = []  # addresses at which the host has answered, which may not be those that it knows
    attended: bool = False  # a person brought the party in
    party: list[Entrant] = []
    next_tag: int = 0
    commands: dict[int, str] = {}  # of outside bots, by tag; they never leave this device
    follows: dict[int, int] = {}  # the table that each onlooker has chosen, by tag
    agreed: Agreement | None = None  # None until this device has entered
    pledges: dict[int, Pledge] = {}  # by table
    recent: list[Recent] = []

    @property
    def key(self) -> bytes:
        return Ed25519PrivateKey.from_private_bytes(self.identity).public_key().public_bytes_raw()

    def has(self, name: str) -> bool:
        """Whether the device, or anyone in its party, goes by that name."""
        return name_key(name) in {name_key(own) for own in (self.name, *(each.name for each in self.party))}

    def __repr__(self) -> str:
        return "SavedRoom(…)"
