"""A host who is not playing follows the match from one of its players, and checks it like any onlooker."""

from p2p.net.link import Link
from p2p.room.evening import Evening
from p2p.room.matches import Matches
from p2p.room.messages import Chat, Follow, Items, Missing
from p2p.room.progress import Progress
from p2p.room.reception import Reception


class SittingOut:
    def __init__(self, reception: Reception) -> None:
        self.finished: dict[
            bytes, bytes
        ] = {}  # the latest table of which each guest says that it has the end
        self._reception = reception
        self._following: Progress | None = None
        self._garblers: set[bytes] = set()

    def hear(self, link: Link, message: Items | Chat | Missing) -> None:
        if link is self._reception.source and self._following:
            self._following.hear(message)

    def follow(self, matches: Matches, evening: Evening) -> None:
        """Keep to the best source: one that has the end, else one that is still at the table."""
        reception, progress = self._reception, matches.of(evening.playing)
        if progress is not self._following:
            if self._following and self._following.watched and self._following.live:
                self._following.cut_short.set()
            self._following, self._garblers, reception.source = progress, set(), None
        if not progress or not progress.watched:
            return
        charter, source = progress.charter, reception.source
        if source and progress.watched.garbled:
            self._garblers.add(source.key)
            progress.watched.garbled = False

        def rank(link: Link) -> tuple[bool, bool, bool]:
            seats = charter.seats_of(charter.text.devices.index(link.key))
            unfinished = self.finished.get(link.key) != charter.id
            return unfinished, progress.dropped.issuperset(seats), link is not source

        keys = [key for key in charter.text.devices if key in reception.links and key not in self._garblers]
        reception.source = min((reception.links[key] for key in keys), key=rank, default=None)
        if reception.source and reception.source is not source:
            reception.source.say(Follow(charter.id))
