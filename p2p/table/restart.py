"""Making sure, after a restart, that this device is not behind the others.

It may be a restored backup, which has forgotten entries that it signed later. So it signs no new entry until
each other device has shown that it holds none, or has had its chance to.
"""

from collections.abc import Iterable, Sequence

from p2p.table.lineup import DeviceId
from p2p.table.log import Log
from p2p.table.peers import Peers
from p2p.table.sync import lacks

CHANCE = 10.0  # seconds for a device that claims to be ahead to send anything that bears it out
AWAY_CHANCE = 6.0  # seconds for a dropped device to be heard: it may have come back since


class Restart:
    """The devices that have yet to show, since this run began, that this one is not behind them."""

    def __init__(self, others: Iterable[DeviceId], now: float) -> None:
        self._unsure = set(others)
        self._began = self._progressed = now
        self._first_heard: dict[DeviceId, float] = {}

    @property
    def over(self) -> bool:
        return not self._unsure

    @property
    def unheard(self) -> bool:
        """Whether nobody has answered, so that the match may have ended meanwhile."""
        return not self.over and not self._first_heard

    def progress(self, now: float) -> None:
        """Give the others their `CHANCE` afresh, since the log has moved on."""
        self._progressed = now

    def update(self, logs: Sequence[Log], peers: Peers, now: float) -> None:
        """Cross off each device that is not ahead of these logs, or has had its chance to show it."""
        own = logs[0]
        for device in list(self._unsure):
            peer = peers.get(device.key)  # under any nonce: one that has finished answers as an onlooker
            if peer and peer.heartbeat:
                since = max(self._first_heard.setdefault(device, now), self._progressed)
                settled = not lacks(logs, peer.heartbeat) or now - since >= CHANCE
            else:
                settled = own.number_of(device) not in own.lineup.present and now - self._began >= AWAY_CHANCE
            if settled:
                self._unsure.remove(device)
