"""Where to go, when the devices of one match sit at different tables.

1. A table draws nobody if its players have all gone, or have left it behind by agreeing scores elsewhere.
2. An ending that counts draws everyone. Of two, the one that `ruling` prefers does.
3. Otherwise the table with most devices does, and of two with as many a sequel beats its own ancestor.
   An ending that too few signed draws nobody who still has a table.
4. If two are still level, everyone goes back to the table where they parted, and that deal is dealt again.

It is only advice, and every device works out the same. It needs no defence against liars, since a device
moves only on a yes, and `ruling` decides what counts.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from p2p.table import sequels
from p2p.table.lineup import DeviceId
from p2p.table.log import Log, Slot
from p2p.table.messages import Sequel
from p2p.table.outcome import Outcome
from p2p.table.ruling import strongest
from p2p.table.spans import Chain, Parting, leaves_at, overtakes, votes_of


@dataclass
class Destination:
    """One table, as far as a log has it, and the devices that are heard there."""

    log: Log
    depth: int  # of the log's tables, up to and including this one
    sitters: list[DeviceId] = field(default_factory=list)

    @classmethod
    def find(cls, table: bytes, logs: Sequence[Log]) -> Destination | None:
        """That table, in whichever log has the most of it."""
        found = (cls(log, n) for log in logs for n, span in enumerate(log.tables, 1) if span.id == table)
        return max(found, key=lambda each: (each.ended, each.step, each.is_latest), default=None)

    @property
    def id(self) -> bytes:
        return self.chain[-1].id

    @property
    def chain(self) -> Chain:
        return self.log.tables[: self.depth]

    @property
    def is_latest(self) -> bool:
        return self.depth == len(self.log.tables)

    @property
    def step(self) -> int:
        """The last step that the log has at this table."""
        return self.log.step if self.is_latest else self.log.tables[self.depth].step - 1

    @property
    def slot(self) -> Slot:
        return self.log.slots[self.step]

    @property
    def ended(self) -> bool:
        return self.is_latest and self.log.ended

    @property
    def count(self) -> int:
        """How many of the match's votes the devices there hold."""
        return votes_of([device.key for device in self.sitters], self.chain[-1].votes)

    @property
    def is_alive(self) -> bool:
        """Whether one of its own players is there, or it needs none."""
        return self.ended or any(
            self.log.number_of(each) in self.slot.lineup.present for each in self.sitters
        )

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome.of(self.log)


@dataclass(frozen=True)
class Merge:
    """A sequel by which level sides would go back together. `log` has the place that it goes on from."""

    sequel: Sequel
    log: Log
    sides: Sequence[Destination]


def advise(positions: Mapping[DeviceId, bytes], logs: Sequence[Log]) -> Destination | Merge | None:
    """Where this device should sit, if anywhere.

    `positions` has the table of each device that is heard, this one included.
    """
    tables = {table: found for table in positions.values() if (found := Destination.find(table, logs))}
    for device, table in positions.items():
        if table in tables:
            tables[table].sitters.append(device)
    level = _best([each for each in tables.values() if each.is_alive and not _is_left_behind(each, logs)])
    if len(level) < 2:
        return next(iter(level), None)
    shared = Parting.of(*(each.chain for each in level)).shared
    furthest = max(level, key=lambda each: leaves_at(each.chain, shared))
    sequel = sequels.merge(furthest.log, furthest.chain[shared].step - 1, positions)
    if sequel is None:
        return min(level, key=lambda each: each.id)
    return Destination.find(sequel.id, logs) or Merge(sequel, furthest.log, level)


def _best(tables: list[Destination]) -> list[Destination]:
    """The tables that draw most strongly, by rules 2 and 3."""
    endings = [
        each for each in tables if each.ended and each.outcome.stands and not _was_merged(each, tables)
    ]
    if endings:
        upheld = strongest([each.outcome for each in endings])
        level = [each for each in endings if each.outcome in upheld]
    else:
        tables = [each for each in tables if not each.ended] or tables
        level = [each for each in tables if each.count == max(other.count for other in tables)]
    ancestors = {span.id for each in level for span in each.chain[:-1]}
    return [each for each in level if each.id not in ancestors]


def _is_left_behind(table: Destination, logs: Sequence[Log]) -> bool:
    """Whether its players have agreed later scores elsewhere. An agreed ending is never left behind."""
    return any(overtakes(log.tables, table.chain) for log in logs) and not (
        table.ended and table.outcome.agreed
    )


def _was_merged(ending: Destination, tables: Sequence[Destination]) -> bool:
    """Whether an ending's signers have all agreed to go back together, at a table where someone sits."""
    return not ending.outcome.agreed and any(
        span.is_merge and set(ending.outcome.signers) <= set(span.signers)
        for other in tables
        for span in other.chain[Parting.of(ending.chain, other.chain).shared :]
    )
