"""After a restart a device may be a restored backup, which has forgotten entries that it signed later.

So it signs nothing new until each other device has shown that it holds none, or has had its chance to.
"""

from collections.abc import Iterable, Mapping

from p2p.table.log import Log
from p2p.table.messages import Pulse

CHANCE = 10.0  # seconds for a device that claims to be ahead to send anything that bears it out
AWAY_CHANCE = 6.0  # seconds for a dropped device to be heard: it may have come back since


class Restart:
    def __init__(self, others: Iterable[int], now: float) -> None:
        self._unsure = set(others)
        self._began = self._progressed = now
        self._first_heard: dict[int, float] = {}

    @property
    def over(self) -> bool:
        return not self._unsure

    @property
    def unheard(self) -> bool:
        """Nobody has answered, so the match may have ended meanwhile."""
        return not self.over and not self._first_heard

    def progress(self, now: float) -> None:
        self._progressed = now

    def update(self, log: Log, pulses: Mapping[int, Pulse], now: float) -> None:
        for device in list(self._unsure):
            if pulse := pulses.get(device):
                since = max(self._first_heard.setdefault(device, now), self._progressed)
                settled = _has_no_news(pulse, log) or now - since >= CHANCE
            else:
                settled = device in log.script.away and now - self._began >= AWAY_CHANCE
            if settled:
                self._unsure.remove(device)


def _has_no_news(pulse: Pulse, log: Log) -> bool:
    if not log.passes(pulse.step, pulse.head):
        return False
    slot = log.slots[pulse.step]
    return slot.dropped is not None or set(pulse.have) <= set(slot.entries)
