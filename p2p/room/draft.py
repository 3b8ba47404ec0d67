"""A charter in the making, and one device's pledge to play it.

Each device commits to its nonce, and reveals it only once it has seen every commitment. So the last to speak
cannot choose the fingerprint.
"""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import sha256

from p2p.room.messages import Promise
from p2p.room.state import Fixture, Person, RoomState, RoomTable, RoomValue, Token
from p2p.table.charter import Charter
from p2p.table.lineup import DeviceId, Lineup, Seat
from p2p.table.secrets import nonce_of
from p2p.table.terms import Series, Terms
from p2p.text import unique_name
from p2p.wire import Bytes32, Malformed


class Draft(RoomValue, frozen=True):
    """A charter without its nonces. Each device writes it from the room that it is showing."""

    terms: Terms
    score: tuple[int, int]
    keys: tuple[Bytes32, ...]
    seats: tuple[Seat, ...]
    series: Series | None = None

    @classmethod
    def of(cls, state: RoomState, players: Sequence[Person]) -> Draft:
        """The draft for these four players.

        A built-in bot belongs to no device, so a host who sits out is in it only to run four of them.
        """
        owners = [None if player.level else player.device for player in players]
        keys = tuple(dict.fromkeys(filter(None, owners))) or (state.host.key,)
        seats, taken = [], [player.name for player in players if player.kind != "bot"]
        for player, owner in zip(players, owners, strict=True):
            name = unique_name(player.name, taken) if player.kind == "bot" else player.name
            seats.append(Seat(name, player.kind, keys.index(owner) if owner else None, player.level))
            taken.append(name)
        place, best_of = state.places.get(players[0].id), state.format.best_of
        series = Series(best_of, state.table(place.at).games) if place and best_of > 2 else None
        return cls(state.terms, state.opening_score, keys, tuple(seats), series)

    @property
    def exposed(self) -> int | None:
        """The seat of a person whose hand another device could work out."""
        return Lineup(self.seats, tuple(range(len(self.keys)))).exposed

    def charter(self, nonces: Sequence[bytes]) -> Charter:
        devices = [DeviceId(key, nonce) for key, nonce in zip(self.keys, nonces, strict=True)]
        return Charter.write(self.terms, devices, self.seats, self.score, self.series)


class Pledge(RoomValue, frozen=True):
    """A device's answer to one call, as it is stored. It holds the secret until the match has begun."""

    at: int
    call: Token
    draft: Draft
    tags: dict[int, int]  # of this device's players, by seat
    secret: Bytes32
    commitments: tuple[Bytes32, ...] | None = None  # everyone's, from when its own nonce is revealed
    fixture: Fixture | None = None  # from when the host has started it

    @property
    def promise(self) -> Promise:
        """What the host is told: the commitment, and the nonce once every commitment has been seen."""
        nonce = nonce_of(self.secret)
        return Promise(self.call, commitment_to(nonce), nonce if self.commitments else None)

    def is_for(self, charter: Charter) -> bool:
        """Whether that charter is this draft, with the very nonces that were committed to."""
        nonces = [device.nonce for device in charter.devices]
        try:
            agreed = tuple(map(commitment_to, nonces)) == self.commitments
            return agreed and self.draft.charter(nonces).data == charter.data
        except Malformed:
            return False

    def __repr__(self) -> str:
        return "Pledge(…)"


def commitment_to(nonce: bytes) -> bytes:
    return sha256(b"fourhand/3/nonce" + nonce).digest()


def exposed_at(state: RoomState, table: RoomTable) -> Person | None:
    """The person at a full table whose hand another device could work out, if there is one."""
    players = state.seated(table)
    if table.match or table.open_seats or any(player.presence == "gone" for player in players):
        return None
    seat = Draft.of(state, players).exposed
    return None if seat is None else players[seat]
