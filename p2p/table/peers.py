"""The other devices of a match, players and onlookers alike, as their latest heartbeats show them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from p2p.rate import TokenBucket
from p2p.table.lineup import DeviceId
from p2p.table.messages import Heartbeat, Stance

HEARTBEAT = 1.0  # seconds between two
QUIET = 3.5  # with no heartbeat, a device counts as lost
MAX_PEERS = 96


@dataclass
class Peer:
    """Another device, known by its key."""

    key: bytes
    heartbeat: Heartbeat | None = None
    heard_at: float = float("-inf")
    via: bytes = b""  # the link that its latest heartbeat came by
    serials: dict[type, tuple[int, int]] = field(default_factory=dict)  # of its latest note of each kind
    notes: TokenBucket = field(default_factory=lambda: TokenBucket(per_second=5, burst=50))

    def is_heard(self, now: float) -> bool:
        return now - self.heard_at < QUIET


class Peers:
    """Everyone who has been heard. Past `MAX_PEERS`, the longest silent onlooker is forgotten."""

    def __init__(self) -> None:
        self._by_key: dict[bytes, Peer] = {}

    def __iter__(self) -> Iterator[Peer]:
        return iter(self._by_key.values())

    def get(self, key: bytes) -> Peer | None:
        return self._by_key.get(key)

    def add(self, key: bytes, keep: Collection[bytes]) -> Peer:
        """The peer with that key, added if it is new. No peer in `keep` is forgotten to make room."""
        if key not in self._by_key and len(self._by_key) >= MAX_PEERS:
            del self._by_key[
                min((peer for peer in self if peer.key not in keep), key=lambda peer: peer.heard_at).key
            ]
        return self._by_key.get(key) or self._by_key.setdefault(key, Peer(key))

    def latest(self, device: DeviceId) -> Heartbeat | None:
        """A device's last heartbeat, however old.

        A program with that key and another nonce is not that device.
        """
        peer = self._by_key.get(device.key)
        return peer.heartbeat if peer and peer.heartbeat and peer.heartbeat.nonce == device.nonce else None

    def heard(self, now: float) -> dict[DeviceId, Heartbeat]:
        """The heartbeat of each device that is here."""
        fresh = ((peer.key, peer.heartbeat) for peer in self if peer.is_heard(now))
        return {DeviceId(key, beat.nonce): beat for key, beat in fresh if beat and not beat.stance.gone}

    def stances(self, now: float) -> dict[DeviceId, Stance]:
        return {device: beat.stance for device, beat in self.heard(now).items()}
