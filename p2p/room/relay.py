"""Passing a match's record on to those who follow it.

Following must cost the players next to nothing. So frames go out in batches, a few times a second, and
only to a link that has room for them. Nothing is queued for one that has not: it just falls behind.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from p2p.device.events import Event, Waiting
from p2p.net.link import Link
from p2p.room.messages import Chat, Items, Missing
from p2p.table.events import Said
from p2p.table.messages import Item
from p2p.wire import MAX_ITEMS, pack

EVERY = 0.25  # seconds between batches
BATCH = 40 * 1024  # bytes; the frame that passes it still fits in a message
WINDOW = 128 * 1024  # bytes that may go to one link at a time
MAX_FEEDS = 3  # an onlooker may still be checking the last match


@dataclass
class _Feed:
    items: list[Item] = field(default_factory=list)
    sent: dict[Link, int | None] = field(default_factory=dict)  # None until the first batch
    missing: Missing | None = None  # the latest, for whoever comes later


class Relay:
    def __init__(self) -> None:
        self._feeds: dict[bytes, _Feed] = {}
        self._early: dict[Link, bytes] = {}  # who has asked for a table that has yet to begin here
        self._due: asyncio.TimerHandle | None = None

    def __contains__(self, table: bytes) -> bool:
        return table in self._feeds

    @property
    def behind(self) -> bool:
        return any(at != len(feed.items) for feed in self._feeds.values() for at in feed.sent.values())

    def extend(self, table: bytes, items: Sequence[Item], afresh: bool) -> None:
        if table not in self._feeds:
            early = [link for link, wanted in self._early.items() if wanted == table]
            self._feeds = dict([*self._feeds.items(), (table, _Feed([], dict.fromkeys(early)))][-MAX_FEEDS:])
        feed = self._feeds[table]
        if afresh:
            feed.items, feed.sent = [], dict.fromkeys(feed.sent)
        feed.items += items
        if feed.sent and (items or afresh):
            self._flush_soon()

    def pass_on(self, table: bytes, event: Event) -> None:
        """What the table sees and the record does not hold."""
        if table in self._feeds and isinstance(event, Said | Waiting):
            aside = (
                Chat(table, event.seat, event.text)
                if isinstance(event, Said)
                else Missing(table, event.seats, event.answering)
            )
            if isinstance(aside, Missing):
                self._feeds[table].missing = aside
            for link in self._feeds[table].sent:
                if link.unsent < WINDOW:
                    link.say(aside)

    def serve(self, link: Link, table: bytes) -> None:
        if table in self._feeds:
            self._feeds[table].sent[link] = None
            if (missing := self._feeds[table].missing) and missing.seats:
                link.say(missing)
            self._flush_soon()
        else:
            self._early[link] = table
            link.say(Items(table, True, (), more=False))

    def forget(self, link: Link) -> None:
        self._early.pop(link, None)
        for feed in self._feeds.values():
            feed.sent.pop(link, None)

    def flush(self) -> None:
        self.stop()
        for table, feed in self._feeds.items():
            batches: dict[int | None, tuple[bytes, int]] = {}  # most onlookers need the very same one
            for link, at in feed.sent.items():
                room = WINDOW - link.unsent
                while at != len(feed.items) and room > 0:
                    if at not in batches:
                        batches[at] = _batch(table, feed.items, at)
                    data, at = batches[at]
                    link.send(data)
                    room -= len(data)
                feed.sent[link] = at
        if self.behind:
            self._flush_soon()

    def stop(self) -> None:
        if self._due:
            self._due.cancel()
            self._due = None

    def _flush_soon(self) -> None:
        self._due = self._due or asyncio.get_running_loop().call_later(EVERY, self.flush)


def _batch(table: bytes, items: list[Item], start: int | None) -> tuple[bytes, int]:
    """The message, and where the next one starts."""
    frames: list[bytes] = []
    at, size = start or 0, 0
    while at < len(items) and size < BATCH and len(frames) < MAX_ITEMS:
        frames.append(pack(items[at]))
        at, size = at + 1, size + len(frames[-1])
    return pack(Items(table, start is None, tuple(frames), more=at < len(items))), at
