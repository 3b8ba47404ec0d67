"""A host who is not playing follows the match from one of its players, and checks it like any onlooker.

No one player's word is enough. A source is passed over if its record does not check, if it has gone on
alone while the rest are still in the room, or if it says that it has the end and does not send it.
"""

from p2p.net.link import Link
from p2p.room.evening import Evening
from p2p.room.matches import Matches
from p2p.room.messages import Chat, Follow, Items, Missing
from p2p.room.progress import Progress
from p2p.room.reception import Reception
from p2p.room.watching import Watched

DELIVERY = 5.0  # seconds for a source that has the end to send it


class SittingOut:
    def __init__(self, reception: Reception) -> None:
        self.finished: dict[bytes, bytes] = {}  # the latest table that each guest says it has the end of
        self._reception = reception
        self._following: Progress | None = None
        self._players: dict[int, Link] = {}  # those with a link, by their number in the charter
        self._passed_over: set[bytes] = set()
        self._heard_at = 0.0

    def hear(self, link: Link, message: Items | Chat | Missing) -> None:
        if link is self._reception.source and self._following:
            self._following.hear(message)

    def follow(self, matches: Matches, evening: Evening, now: float) -> None:
        """Keep to the best source: one that has the end, else one that is still at the table."""
        reception, progress = self._reception, matches.of(evening.playing)
        if progress is not self._following:
            if self._following and self._following.watched and self._following.live:
                self._following.cut_short.set()
            self._following, self._players, reception.source = progress, {}, None
        if not progress or not progress.watched:
            return
        charter, watched = progress.charter, progress.watched
        keys = dict(enumerate(charter.text.devices))
        players = {device: reception.links[key] for device, key in keys.items() if key in reception.links}
        if players != self._players:
            self._players, self._passed_over = players, set()
        if reception.source and self._has_failed(reception.source, watched, now):
            self._passed_over.add(reception.source.key)
            reception.source, watched.garbled = None, False

        def rank(device: int) -> tuple[bool, bool, bool]:
            unfinished = self.finished.get(keys[device]) != charter.id
            dropped = progress.dropped.issuperset(charter.seats_of(device))
            return unfinished, dropped, players[device] is not reception.source

        best = min((d for d in players if keys[d] not in self._passed_over), key=rank, default=None)
        source, reception.source = reception.source, None if best is None else players[best]
        watched.sender, watched.witnesses = best, frozenset(players)
        if reception.source and reception.source is not source:
            self._heard_at = now
            reception.source.say(Follow(charter.id))

    def _has_failed(self, source: Link, watched: Watched, now: float) -> bool:
        others = len(self._players) - len(self._passed_over) > 1
        if not (
            others and watched.level.is_set() and self.finished.get(source.key, b"").hex() == watched.table_id
        ):
            self._heard_at = now
        return watched.garbled or now - self._heard_at >= DELIVERY
