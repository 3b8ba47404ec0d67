"""What a table wants done in the world."""

from dataclasses import dataclass, field

from p2p.table.events import TableEvent
from p2p.table.messages import Gossip, Item, SignedClosing, SignedEntry
from p2p.table.peers import Peers
from p2p.wire import pack


@dataclass
class Output:
    """A batch of things to store, send and show.

    To be carried out in this order: secrets, journal, side games, record, sends, events.

    Secrets and what it has signed reach the disk first, so an honest device never contradicts itself.
    """

    secrets: bytes | None = field(default=None, repr=False)  # if they have changed
    journal: list[SignedEntry] = field(default_factory=list)  # to add to it
    side_games: list[list[Item | SignedClosing]] = field(default_factory=list)  # each a record of its own
    items: list[Item] = field(default_factory=list)  # to add to the record
    afresh: bool = False  # `items` replace the whole record instead, in one atomic write
    signed: bool = False  # an entry rests on the record, which must not wait in a cache
    sends: list[tuple[bytes, bytes]] = field(default_factory=list)  # to a key; lost if there is no link
    events: list[TableEvent] = field(default_factory=list)


class Outbox:
    """Gathers the next `Output`. Whoever owns the links keeps `links` up to date."""

    def __init__(self, peers: Peers) -> None:
        self.links: frozenset[bytes] = frozenset()
        self.pending = Output()
        self._peers = peers

    def send(self, key: bytes, message: Gossip) -> None:
        self.pending.sends.append((key, pack(message)))

    def broadcast(self, message: Gossip) -> None:
        self._send_all(self.links, message)

    def relay(self, message: Gossip, author: bytes, via: bytes) -> None:
        """Pass news on to whoever has no link to its author, so that any connected network will do."""
        self._send_all({key for key in self.links - {author, via} if not self._hears(key, author)}, message)

    def tell(self, event: TableEvent) -> None:
        self.pending.events.append(event)

    def _hears(self, key: bytes, author: bytes) -> bool:
        """Whether the device with that key says that it has its own link to `author`."""
        peer = self._peers.get(key)
        return bool(peer and peer.heartbeat and author in peer.heartbeat.links)

    def _send_all(self, keys: set[bytes] | frozenset[bytes], message: Gossip) -> None:
        if keys:
            data = pack(message)
            self.pending.sends += [(key, data) for key in sorted(keys)]
