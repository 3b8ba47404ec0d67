"""Putting the advice to this device's person, and keeping their answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from p2p.table.advice import Destination, Merge, advise
from p2p.table.lineup import DeviceId
from p2p.table.log import Log
from p2p.table.messages import Heartbeat, Sequel
from p2p.table.secrets import LocalKeys

STEADY = 2.0  # seconds for which advice must hold before anyone is asked, since links come back one by one

# The table lists this device; it keeps a seat for it; it has no seat for it; it has ended; it is yet to be.
Way = Literal["sit", "return", "watch", "accept", "merge"]


@dataclass(frozen=True)
class Invitation:
    """A move to another table, which takes a yes. Two are equal if one answer does for both."""

    way: Way
    table: bytes  # for a merge, the head that it goes on from
    target: Destination | Merge = field(compare=False)


class Moving:
    """Follows the advice unasked only where nobody could object, and else makes an `invitation` of it."""

    def __init__(self, me: LocalKeys) -> None:
        self.invitation: Invitation | None = None  # once it is steady
        self.is_pending = False  # the advice leads elsewhere, steady or not
        self._me = me
        self._latest: Invitation | None = None
        self._since = 0.0
        self._accepted: Invitation | None = None
        self._declined: Invitation | None = None
        self._signed: set[bytes] = set()  # sequels that have had this device's yes since it last moved
        self._checked: set[bytes] = set()  # tables whose logs have been fetched as far as a heartbeat went

    @property
    def must_answer(self) -> bool:
        return self.invitation is not None and self.invitation not in (self._accepted, self._declined)

    @property
    def accepted(self) -> Invitation | None:
        return self._latest if self._latest == self._accepted else None

    def answer(self, invitation: Invitation | None, yes: bool) -> None:
        """It may come after the question has gone, and then counts for nothing."""
        if invitation and invitation == self._latest:
            self._accepted, self._declined = (invitation, None) if yes else (None, invitation)

    def said_yes(self, sequel: Sequel) -> None:
        self._signed.add(sequel.id)

    def moved(self) -> None:
        self.invitation = self._latest = self._accepted = self._declined = None
        self._signed.clear()

    def review(
        self, logs: Sequence[Log], heard: Mapping[DeviceId, Heartbeat], now: float
    ) -> Destination | None:
        """The table that this device is to sit down at now, if there is one."""
        advice = self._advice(logs, heard)
        latest = self._invite(advice, logs[0]) if advice else None
        if latest != self._latest:
            self._since = now
            if latest and self._follows_on(latest):
                self._accepted = latest
        self._latest, self.is_pending, steady = latest, latest is not None, now - self._since >= STEADY
        self.invitation = latest if steady or self.accepted else None
        if not latest or not isinstance(advice, Destination) or latest.way == "return":
            return None
        return advice if self.accepted or self._needs_no_yes(advice, logs[0], steady) else None

    def _advice(self, logs: Sequence[Log], heard: Mapping[DeviceId, Heartbeat]) -> Destination | Merge | None:
        own = logs[0]
        if self._me.device in own.lineup.present and all(beat.table == own.table for beat in heard.values()):
            return None
        for beat in heard.values():
            if any(log.passes(beat.step, beat.head) and log.ended >= beat.ended for log in logs):
                self._checked.add(beat.table)
        self._checked &= {beat.table for beat in heard.values()}
        positions = {device: beat.table for device, beat in heard.items() if beat.table in self._checked}
        if self._is_stranded(own) and own.table not in positions.values():
            last = max(n for n, span in enumerate(own.tables, 1) if self._me.id.key in span.signers)
            return advise(positions, logs) or Destination(own, last)
        return advise({**positions, self._me.id: own.table}, logs)

    def _is_stranded(self, own: Log) -> bool:
        """Its own log is that of a table which dropped it, as an earlier release stored that."""
        return (
            not own.ended and bool(own.lineup.owned_by(self._me.device)) and self._me.device in own.flow.away
        )

    def _invite(self, advice: Destination | Merge, own: Log) -> Invitation | None:
        if isinstance(advice, Merge):
            is_listed = advice.log.number_of(self._me.id) in advice.sequel.present
            return Invitation("merge", advice.sequel.head, advice) if is_listed else None
        if advice.id == own.table and not self._is_stranded(own):
            return None
        number, lineup = advice.log.number_of(self._me.id), advice.slot.lineup
        if advice.ended:
            return Invitation("accept", advice.id, advice)
        way: Way = "sit" if number in lineup.present else "return" if lineup.owned_by(number) else "watch"
        return Invitation(way, advice.id, advice)

    def _follows_on(self, latest: Invitation) -> bool:
        """A request for a seat back still stands when that table changes players again."""
        accepted, target = self._accepted, latest.target
        if not accepted or not accepted.way == latest.way == "return" or not isinstance(target, Destination):
            return False
        return any(span.id == accepted.table for span in target.chain)

    def _needs_no_yes(self, table: Destination, own: Log, steady: bool) -> bool:
        """It has had one, or the device has only lost the end of its record, or it has no seat to lose."""
        goes_straight_on = table.log.passes(own.step, own.head) and table.step >= own.step
        if self._me.device not in own.lineup.present and not own.lineup.owned_by(self._me.device):
            return goes_straight_on or steady
        sequels = (span for span in table.chain if span.step > own.step)
        return table.id in self._signed or (
            goes_straight_on and all(self._me.id.key in s.signers for s in sequels)
        )
