"""Copies of the games that neighbours are in, where those are not this device's. Every proof is checked."""

from collections.abc import Iterator
from dataclasses import dataclass

from p2p.rate import Allowance
from p2p.table.log import Log
from p2p.table.messages import MAX_DROPS, Compare, Excerpt, Item, Pulse, place
from p2p.table.outbox import Outbox
from p2p.wire import Malformed

MAX_ITEMS = 20_000  # in a copy. A match of four devices to 99 has about 8,000.


@dataclass
class OtherGame:
    pulse: Pulse  # the neighbour's latest
    goal: int  # the step that it had reached when it was found there. Its game may run on for ever.
    log: Log | None = None

    def is_behind(self, log: Log) -> bool:
        """It is only the start of `log`, so there is nothing to copy."""
        return log.passes(self.pulse.step, self.pulse.head)

    @property
    def is_copied(self) -> bool:
        if self.log is None:
            return False
        if self.log.charter.version == 1:  # an earlier release shows only its drops
            return True
        return self.log.branch == self.pulse.branch and self.log.step >= self.goal


class OtherGames:
    """There is a copy for each neighbour, so that none can spoil another's."""

    def __init__(self, me: int, outbox: Outbox) -> None:
        self._me, self._outbox = me, outbox
        self._games: dict[int, OtherGame] = {}
        self._met_at: dict[int, float] = {}
        self._proved: set[Item] = set()
        self._fresh_copies: dict[int, Allowance] = {}

    def beat(self, log: Log, pulses: dict[int, Pulse], now: float) -> None:
        """`pulses` are those of the neighbours that can be heard."""
        elsewhere = {device: pulse for device, pulse in pulses.items() if pulse.branch != log.branch}
        # Not at first sight, since after every drop some neighbour is a moment behind.
        self._games = {
            device: self._update(self._games.get(device), pulse)
            for device, pulse in elsewhere.items()
            if device in self._met_at
        }
        self._met_at = {device: self._met_at.get(device, now) for device in elsewhere}
        if not self._games:
            self._proved.clear()
        for device, game in self._games.items():
            tip = game.log or log
            if not game.is_behind(log) and tip.head != game.pulse.head:
                drops = tuple((drop.step, drop.branch) for drop in log.drops[-MAX_DROPS:])
                self._outbox.send(device, Compare(tip.step, tip.head, drops))

    def forget(self) -> None:
        self._games, self._met_at = {}, {}

    def known(self, log: Log) -> Iterator[tuple[int, Log | None, Pulse]]:
        """Each neighbour whose game can be judged, with its log, or None if that is the start of `log`."""
        for device, game in self._games.items():
            if game.pulse.branch == log.branch:
                continue
            if game.is_behind(log):
                yield device, None, game.pulse
            elif game.is_copied:
                yield device, game.log, game.pulse

    def pending_since(self, log: Log) -> float | None:
        """When the earliest neighbour was met whose game cannot be judged yet."""
        known = {device for device, _, _ in self.known(log)}
        return min((at for device, at in self._met_at.items() if device not in known), default=None)

    def receive(self, excerpt: Excerpt, via: int, log: Log, now: float) -> None:
        """Raises `Malformed`."""
        game = self._games.get(via)
        if game is None or game.pulse.branch != excerpt.branch:
            return
        step, head = place(excerpt.items[0])
        if not (game.log and game.log.passes(step, head)):
            allowance = self._fresh_copies.setdefault(via, Allowance(per_second=0.2, burst=3))
            if not log.passes(step, head) or not allowance.take(now):
                return
            game.log = Log(log.charter, lambda event: None, own=self._me)
            game.log.take_over(log.before(step))
        try:
            for item in excerpt.items:
                if len(game.log.items) >= MAX_ITEMS or len(self._proved) >= MAX_ITEMS:
                    raise Malformed("no match is so long")
                if not game.log.holds(item):
                    game.log.add(item, proved=item in self._proved)
                    if not game.log.verdict:
                        self._proved.add(item)
        except Malformed:
            game.log = None
            raise

    def _update(self, game: OtherGame | None, pulse: Pulse) -> OtherGame:
        if game is None or game.pulse.branch != pulse.branch:
            return OtherGame(pulse, pulse.step)
        return OtherGame(pulse, pulse.step if pulse.ended else game.goal, game.log)
