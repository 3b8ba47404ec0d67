"""Checked copies of the logs that other devices sit at, where those are not this device's own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from p2p.rate import TokenBucket
from p2p.table.log import Log
from p2p.table.messages import Item, SignedEntry, place_of

MAX_BRANCHES = 6


class Branches:
    """The other logs that this device keeps.

    The latest to have grown comes last, and the stalest gives way to a new one.
    """

    def __init__(self) -> None:
        self._logs: list[Log] = []
        # A copy is made by playing the shared part again, which is too dear to do at any peer's word.
        self._forks = defaultdict[bytes, TokenBucket](lambda: TokenBucket(per_second=0.5, burst=5))

    def __iter__(self) -> Iterator[Log]:
        return iter(self._logs)

    def keep(self, log: Log) -> None:
        self._logs = [*(other for other in self._logs if other is not log), log][-MAX_BRANCHES:]

    def discard_those_within(self, own: Log) -> None:
        """Forget each branch that `own` has passed through, unless it proves a cheat."""
        self._logs = [log for log in self._logs if log.verdict or not own.passes(log.step, log.head)]

    def extend(self, item: Item) -> Log | None:
        """Add it to the branch that it goes on from, if there is one. Raises `Malformed`."""
        for log in reversed(self._logs):
            if log.is_at(*place_of(item)) and not log.holds(item):
                log.add(item)
                self.keep(log)
                return log
        return None

    def fork(self, item: Item, logs: Iterable[Log], link: bytes | None, now: float) -> Log | None:
        """Begin a branch with an item that leaves one of `logs` part of the way along. Raises `Malformed`."""
        step, head = place_of(item)
        for source in logs:
            leaves = source.passes(step, head) and (
                not isinstance(item, SignedEntry) or source.slots[step].sequel
            )
            if leaves and (link is None or self._forks[link].take(now)):
                log = Log(source.charter)
                log.take_over(source.until(step))
                log.add(item)
                self.keep(log)
                return log
        return None
