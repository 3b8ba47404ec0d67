"""Whom a table is waiting for: devices that have gone quiet, or that are there and holding it up."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from p2p.table.log import Log
from p2p.table.peers import QUIET, Peers

IDLE = 30.0  # with no move, a device that answers heartbeats may be left out too
FRESH_STARTS = 2  # of that clock in one step, or a device could stall for ever by coming and going


@dataclass(frozen=True)
class Missing:
    """Devices that the table may go on without. The later fields say why, for some of them."""

    devices: tuple[int, ...] = ()
    answering: bool = False  # none of them is quiet
    elsewhere: tuple[int, ...] = ()  # heard at another table
    gone: tuple[int, ...] = ()  # they said goodbye
    silent: tuple[int, ...] = ()


class Presence:
    """The detector of missing devices. Keeps `missing` up to date. The time is passed in."""

    def __init__(self, now: float) -> None:
        self.missing = Missing()
        self._arrived = now
        self._heard_here: dict[bytes, float] = {}
        self._moved, self._fresh_starts, self._anyone_quiet = now, FRESH_STARTS, False
        self._noticed: dict[int, float] = {}

    def hear(self, key: bytes, now: float) -> None:
        """Note that the device with this key has been heard at this one's table."""
        self._heard_here[key] = now

    def change_table(self, now: float) -> None:
        """Start afresh at a new table, so that the others get time to be heard there."""
        self._arrived, self._heard_here, self._noticed, self.missing = now, {}, {}, Missing()

    def progress(self, now: float) -> None:
        """Restart the idle clock, since the log has moved on."""
        self._moved, self._fresh_starts = now, FRESH_STARTS

    def update(self, log: Log, me: int, peers: Peers, obstructing: Collection[int], now: float) -> None:
        """Work out `missing`: the devices that are quiet, idle for too long, or `obstructing` a vote."""
        others = [] if log.ended else [device for device in log.lineup.present if device != me]
        gone = [d for d in others if (beat := peers.latest(log.devices[d])) and beat.stance.gone]
        quiet = [d for d in others if d in gone or now - self._last_here(log.devices[d].key) >= QUIET]
        if self._anyone_quiet and not quiet and self._fresh_starts:
            # Time spent away, or waiting for someone who was, is not idling.
            self._moved, self._fresh_starts = now, self._fresh_starts - 1
        self._anyone_quiet = bool(quiet)
        idle = log.outstanding if not quiet and now - self._moved >= IDLE else ()
        missing = tuple(d for d in others if d in quiet or d in idle or d in obstructing)
        heard = peers.heard(now) if quiet else {}
        elsewhere = tuple(d for d in quiet if log.devices[d] in heard)
        silent = tuple(d for d in quiet if d not in elsewhere and d not in gone)
        self.missing = Missing(missing, bool(missing) and not quiet, elsewhere, tuple(gone), silent)
        # Counted from when it was noticed, so that a laptop waking from sleep does not drop everyone at once.
        self._noticed = {device: self._noticed.get(device, now) for device in missing}

    def waited(self, devices: Iterable[int], now: float) -> float:
        """For how long all of these have been missing; negative if one is not."""
        return min((now - self._noticed[d] if d in self._noticed else -1.0 for d in devices), default=-1.0)

    def _last_here(self, key: bytes) -> float:
        return self._heard_here.get(key, self._arrived)
