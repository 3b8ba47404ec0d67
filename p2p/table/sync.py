"""The one way that a log is sent: whoever lacks part of one fetches it from a neighbour.

That serves a player who missed a message, a device that looks at another table before going there, an
onlooker, and someone who comes back after the end.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from p2p.rate import TokenBucket
from p2p.table.log import Log
from p2p.table.messages import MAX_PLACES, Fetch, Heartbeat, Item, Items, place_of
from p2p.table.outbox import Outbox
from p2p.table.peers import HEARTBEAT, Peers
from p2p.wire import MAX_MESSAGE, pack

BATCH = 300  # items in one answer, about three deals
IN_FLIGHT = 0.2  # seconds for which something that a heartbeat shows may simply be on its way


def lacks(logs: Sequence[Log], beat: Heartbeat) -> bool:
    """Whether the heartbeat shows anything that none of these logs has."""
    return not any(
        log.passes(beat.step, beat.head)
        and set(beat.have) <= set(log.slots[beat.step].entries)
        and (log.ended or not beat.ended)
        for log in logs
    )


class Sync:
    """Asks for what heartbeats show that this device lacks, and answers those who ask."""

    def __init__(self, peers: Peers, outbox: Outbox) -> None:
        self._peers, self._outbox = peers, outbox
        self._asked: dict[
            bytes, tuple[float, bytes]
        ] = {}  # when each link was last asked, and for which table
        self._cursors: dict[bytes, tuple[int, bytes]] = {}  # how far each link's last answer got
        self._answers = defaultdict[bytes, TokenBucket](lambda: TokenBucket(per_second=4, burst=8))

    def fetch_what_is_lacking(self, logs: Sequence[Log], now: float) -> None:
        for peer in self._peers:
            beat, link = peer.heartbeat, peer.key if peer.key in self._outbox.links else peer.via
            asked_at = self._asked.get(link, (float("-inf"),))[0]
            is_due = now - peer.heard_at >= IN_FLIGHT and asked_at < min(peer.heard_at, now - HEARTBEAT / 2)
            if beat and is_due and peer.is_heard(now) and lacks(logs, beat):
                self._fetch(link, beat.table, logs, now)

    def go_on(self, answer: Items, link: bytes, logs: Sequence[Log], now: float) -> None:
        """Ask for the next batch, if the last was of use."""
        if answer.items and link in self._asked:
            self._cursors[link] = last = place_of(answer.items[-1])
            if answer.more and any(log.passes(*last) for log in logs):
                self._fetch(link, self._asked[link][1], logs, now)

    def answer(self, fetch: Fetch, link: bytes, logs: Sequence[Log], now: float) -> None:
        """Send the next batch of the log that was asked for, unless this link asks too often."""
        if not self._answers[link].take(now):
            return
        log = next((log for log in logs if log.table == fetch.table), logs[0])
        items = log.since(max((step for step, head in fetch.places if log.passes(step, head)), default=0))
        frames = list(_frames(items[:BATCH]))
        for frame in frames:
            self._outbox.send(link, Items(frame, more=frame is frames[-1] and len(items) > BATCH))

    def _fetch(self, link: bytes, table: bytes, logs: Sequence[Log], now: float) -> None:
        """Ask a link for the log that leads to `table`.

        The request names ever earlier places of this device's log, so that the answer starts soon after the
        two part.
        """
        own = logs[0]
        steps = {max(0, own.step + 1 - 2**power) for power in range(own.step.bit_length() + 1)}
        cursor = [self._cursors[link]] if link in self._cursors else []
        places = [(log.step, log.head) for log in logs]
        places += [place for place in cursor if any(log.passes(*place) for log in logs)]
        places += [(step, own.slots[step].previous) for step in sorted(steps, reverse=True)]
        self._asked[link] = now, table
        self._outbox.send(link, Fetch(table, tuple(places[:MAX_PLACES])))


def _frames(items: Sequence[Item]) -> Iterator[tuple[Item, ...]]:
    """The items in groups that each fit one message."""
    frame: list[Item] = []
    size = 0
    for item in items:
        length = len(pack(item))
        if size + length > MAX_MESSAGE - 64:
            yield tuple(frame)
            frame, size = [], 0
        frame.append(item)
        size += length
    if frame:
        yield tuple(frame)
