"""Who is there, who has gone quiet, and who is there but holding everyone up. The time is passed in."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field

BEAT = 1.0  # seconds between heartbeats
QUIET = 3.5  # with no heartbeat, a device counts as lost
IDLE = 30.0  # with no move, a device that answers heartbeats may be voted out too
FRESH_STARTS = 2  # of that clock in one step, or a device could stall for ever by coming and going


@dataclass(frozen=True)
class Missing:
    devices: tuple[int, ...] = ()
    answering: bool = False
    vetoing: tuple[int, ...] = ()
    silent: tuple[int, ...] = field(default=(), compare=False)  # not heard in any game


class Presence:
    def __init__(self, devices: Iterable[int], now: float) -> None:
        self._heard = dict.fromkeys(devices, now)  # in this device's game
        self._reached: dict[int, float] = {}  # in any
        self._moved, self._fresh_starts, self._anyone_quiet = now, FRESH_STARTS, False
        self._noticed: dict[int, float] = {}
        self.missing = Missing()

    def hear(self, device: int, now: float, in_this_game: bool) -> None:
        self._reached[device] = now
        if in_this_game:
            self._heard[device] = now

    def start_afresh(self, now: float) -> None:
        """This device has changed games. The others get time to be heard in it."""
        self._heard, self._noticed, self.missing = dict.fromkeys(self._heard, now), {}, Missing()

    def progress(self, now: float) -> None:
        self._moved, self._fresh_starts = now, FRESH_STARTS

    def heard_since(self, device: int, when: float) -> bool:
        return self._heard[device] > when

    def here(self, devices: Iterable[int], now: float) -> list[int]:
        return [device for device in devices if self.heard_since(device, now - QUIET)]

    def reachable(self, devices: Iterable[int], now: float) -> list[int]:
        return [device for device in devices if self._reached.get(device, now - QUIET) > now - QUIET]

    def update(
        self,
        peers: list[int],
        awaited: Container[int],
        not_voting: Container[int],
        vetoing: tuple[int, ...],
        now: float,
    ) -> None:
        """`peers` are the others at the table. The log waits for `awaited`, and a vote for the last two."""
        quiet = tuple(device for device in peers if not self.heard_since(device, now - QUIET))
        if self._anyone_quiet and not quiet and self._fresh_starts:
            # Time spent away, or waiting for someone who was, is not idling.
            self._moved, self._fresh_starts = now, self._fresh_starts - 1
        self._anyone_quiet = bool(quiet)
        idle = awaited if not quiet and now - self._moved >= IDLE else ()
        missing = tuple(d for d in peers if d in quiet or d in idle or d in not_voting or d in vetoing)
        silent = tuple(device for device in quiet if not self.reachable([device], now))
        self.missing = Missing(missing, bool(missing) and not quiet, vetoing, silent)
        # Counted from when it was noticed, so that a laptop waking from sleep does not drop everyone at once.
        self._noticed = {device: self._noticed.get(device, now) for device in self.missing.devices}

    def waited(self, devices: Iterable[int], now: float) -> float:
        """For how long all of these have been missing; negative if one is not."""
        return min((now - self._noticed[d] if d in self._noticed else -1.0 for d in devices), default=-1.0)
