"""What a table wants done in the world."""

from dataclasses import dataclass, field

from p2p.table.events import TableEvent
from p2p.table.messages import Gossip, Item, SignedEntry, SignedNote
from p2p.wire import pack


@dataclass
class Output:
    """To be carried out in this order: secrets, journal, side games, record, sends, events.

    Secrets and what it has signed reach the disk first, so an honest device never contradicts itself.
    """

    secrets: bytes | None = field(default=None, repr=False)  # if they have changed
    journal: list[SignedEntry] = field(default_factory=list)  # to add to it
    side_games: list[list[Item | SignedNote]] = field(default_factory=list)  # each to be a record of its own
    items: list[Item] = field(default_factory=list)  # to add to the record
    afresh: bool = False  # `items` replace the whole record instead, in one atomic write
    signed: bool = False  # an entry or a ballot rests on the record, which must not wait in a cache
    sends: list[tuple[int, bytes]] = field(default_factory=list)  # to a device; lost if there is no link
    events: list[TableEvent] = field(default_factory=list)


class Outbox:
    def __init__(self, others: tuple[int, ...]) -> None:
        self._others = others
        self.pending = Output()

    def send(self, device: int, message: Gossip) -> None:
        self.pending.sends.append((device, pack(message)))

    def flood(self, message: Gossip, *have_it: int | None) -> None:
        """Every device passes on what is new to it, so any connected network will do."""
        data = pack(message)
        self.pending.sends += [(device, data) for device in self._others if device not in have_it]

    def tell(self, event: TableEvent) -> None:
        self.pending.events.append(event)
