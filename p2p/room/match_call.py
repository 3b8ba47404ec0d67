"""The host's side of starting a match: calling it, hearing who is ready, and making it so."""

import os

from p2p.engine.cards import SEATS
from p2p.room import agreement, seating, standing_in
from p2p.room.evening import MAX_RESULTS, Evening
from p2p.room.messages import Ready
from p2p.room.progress import Progress

GRACE = 10.0  # seconds for which a seat is kept for someone who is away
SHORT_HANDED = 15.0  # seconds for which a room that starts itself waits for a fourth, after its first match


class MatchCall:
    """The time is passed in."""

    def __init__(self, by_itself: bool) -> None:
        self.by_itself = by_itself  # it calls a match whenever the table is full
        self.asked = False  # the host has asked for the next
        self.ready: dict[bytes, Ready] = {}
        self._since: dict[str | None, float] = {}  # each seated absentee, and under None an open seat

    def advance(self, evening: Evening, current: Progress | None, now: float) -> Evening:
        evening = standing_in.review(evening)
        if not evening.playing:
            evening = self._fill_seats(evening, now)
        if not self._is_due(evening, current):
            return evening.but(called=None, ready=())
        if current and evening.playing:
            evening = evening.but(opening=current.sequel)
        nonce = evening.called or os.urandom(32)
        table = agreement.next_table(evening)
        charter = table.charter(nonce)
        keys = charter.text.devices
        ready = tuple(key for key in keys if key in self.ready and self.ready[key].table == charter.id)
        if ready != keys:
            return evening.but(called=nonce, ready=ready)
        self.asked, addresses = False, tuple(self.ready[key].addresses for key in keys)
        if current and evening.playing:
            table = table.but(taken_over=(*table.taken_over, current.charter.id)[-MAX_RESULTS:])
        return table.but(playing=charter.data, addresses=addresses, called=None, ready=())

    def _is_due(self, evening: Evening, current: Progress | None) -> bool:
        if evening.playing:
            return standing_in.carried(evening) and current is not None and current.between_deals
        self.asked &= all(evening.seats)
        return not evening.free and not evening.done and (self.asked or self.by_itself)

    def _fill_seats(self, evening: Evening, now: float) -> Evening:
        gaps = [evening.seats[seat] for seat in evening.free]
        self._since = {name: self._since.get(name, now) for name in gaps}
        for seat in evening.free:
            if (name := evening.seats[seat]) and now - self._since[name] >= GRACE:
                evening = seating.release(evening, seat)
        evening = seating.serve_queue(evening)
        if self.by_itself and evening.played and now - self._since.get(None, now) >= SHORT_HANDED:
            for seat in SEATS:
                if not evening.seats[seat]:
                    evening = seating.call_in_bot(evening, seat)
        return evening
