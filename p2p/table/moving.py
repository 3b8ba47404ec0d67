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
FRESH = 5.0  # seconds for which a yes that no longer stands still covers the sequel that it was given to
STALLED = 120.0  # seconds with no move at another table, after which it is not worth waiting for

# The table lists this device; it keeps a seat for it; it has no seat for it; it has ended; it is yet to be.
Way = Literal["sit", "return", "watch", "accept", "merge"]


@dataclass(frozen=True)
class Invitation:
    """A move to another table, which takes a yes. Two are equal if one answer does for both."""

    way: Way
    table: bytes  # for a merge, the head that it goes on from
    target: Destination | Merge = field(compare=False)
    deal: int = field(compare=False, default=0)  # that the table had reached


class Moving:
    """This device's choice of table.

    Follows the advice unasked only where nobody could object, and else makes an `invitation` of it.
    """

    def __init__(self, me: LocalKeys) -> None:
        self.invitation: Invitation | None = None  # once it is steady
        self.is_pending = False  # the advice leads elsewhere, steady or not, and has not stalled
        self._me = me
        self._latest: Invitation | None = None
        self._since = 0.0
        self._accepted: Invitation | None = None
        self._declined: Invitation | None = None
        self._accepted_in = 0  # the deal that the other table had reached then
        self._progress: tuple[object, float] = None, 0.0  # how far that table has got, and since when
        self._last_yes: tuple[Sequel, float] | None = None
        self._checked: set[bytes] = set()  # tables whose logs have been fetched as far as a heartbeat went

    @property
    def must_answer(self) -> bool:
        """Whether there is an invitation that the person has yet to answer."""
        return self.invitation is not None and self.invitation not in (self._accepted, self._declined)

    @property
    def accepted(self) -> Invitation | None:
        """The invitation that the person has said yes to, for as long as it stands."""
        return self._latest if self._latest == self._accepted else None

    def answer(self, invitation: Invitation | None, yes: bool) -> None:
        """Take the person's answer to an invitation.

        It may come after the question has gone, and then counts for nothing.
        """
        if invitation and invitation == self._latest:
            self._accepted, self._declined = (invitation, None) if yes else (None, invitation)
            self._accepted_in = invitation.deal

    def said_yes(self, sequel: Sequel, now: float) -> None:
        """Note this device's yes to a sequel. Call it for as long as the yes stands."""
        self._last_yes = sequel, now

    def moved(self) -> None:
        """Forget every invitation and answer, now that this device is at another table."""
        self.invitation = self._latest = self._accepted = self._declined = self._last_yes = None

    def review(
        self, logs: Sequence[Log], heard: Mapping[DeviceId, Heartbeat], now: float
    ) -> Destination | None:
        """The table that this device is to sit down at now, if there is one."""
        advice = self._advice(logs, heard)
        latest = self._invite(advice, logs[0]) if advice else None
        if latest != self._latest:
            self._since = now
            self._accepted = latest if latest and self._follows_on(latest) else None
        there = (advice.id, advice.step) if isinstance(advice, Destination) else latest
        if there != self._progress[0]:
            self._progress = there, now
        if isinstance(advice, Destination) and advice.slot.deal > self._accepted_in + 1:
            self._accepted = None  # a yes is to the score that was shown, and to the deal in play then
        self._latest, steady = latest, now - self._since >= STEADY
        self.is_pending = latest is not None and now - self._progress[1] < STALLED
        self.invitation = latest if steady or self.accepted else None
        if not latest or not isinstance(advice, Destination) or latest.way == "return":
            return None
        return advice if self.accepted or self._needs_no_yes(latest, advice, logs[0], now) else None

    def _advice(self, logs: Sequence[Log], heard: Mapping[DeviceId, Heartbeat]) -> Destination | Merge | None:
        """Where to go, counting only those tables whose logs this device has checked."""
        own = logs[0]
        if self._me.device in own.lineup.present and all(beat.table == own.table for beat in heard.values()):
            return None
        for beat in heard.values():
            if any(log.passes(beat.step, beat.head) and log.ended >= beat.ended for log in logs):
                self._checked.add(beat.table)
        self._checked &= {beat.table for beat in heard.values()}
        positions = {device: beat.table for device, beat in heard.items() if beat.table in self._checked}
        advice = advise({**positions, self._me.id: own.table}, logs)
        if advice or own.ended or self._me.device not in own.flow.away:
            return advice
        # It sits at a table that dropped it, and whose players have all gone.
        return Destination(own, max(n for n, t in enumerate(own.tables, 1) if self._me.id.key in t.signers))

    def _invite(self, advice: Destination | Merge, own: Log) -> Invitation | None:
        """The advice as a question for this device, or None if it has nothing to do."""
        if isinstance(advice, Merge):
            is_listed = advice.log.number_of(self._me.id) in advice.sequel.present
            return Invitation("merge", advice.sequel.head, advice) if is_listed else None
        number, lineup = advice.log.number_of(self._me.id), advice.slot.lineup
        if advice.id == own.table and (own.ended or number in lineup.present or not lineup.owned_by(number)):
            return None
        if advice.ended:
            return Invitation("accept", advice.id, advice, advice.slot.deal)
        way: Way = "sit" if number in lineup.present else "return" if lineup.owned_by(number) else "watch"
        return Invitation(way, advice.id, advice, advice.slot.deal)

    def _follows_on(self, latest: Invitation) -> bool:
        """Whether an accepted request for a seat back covers this later table of the same chain."""
        accepted, target = self._accepted, latest.target
        if not accepted or not accepted.way == latest.way == "return" or not isinstance(target, Destination):
            return False
        return any(span.id == accepted.table for span in target.chain)

    def _needs_no_yes(self, invitation: Invitation, table: Destination, own: Log, now: float) -> bool:
        """Whether the device may move unasked.

        It may if it has just said yes to that table, has only lost the end of its record, or has nothing to
        lose.
        """
        key, goes_straight_on = (
            self._me.id.key,
            table.log.passes(own.step, own.head) and table.step >= own.step,
        )
        if self._last_yes and self._last_yes[0].id == table.id and now - self._last_yes[1] < FRESH:
            sequel = self._last_yes[0]
            if sequel.kind == "merge" or own.tables[-1].last_entry.get(key, 0) <= sequel.step:
                return True
        has_seat = self._me.device in own.lineup.present or own.lineup.owned_by(self._me.device)
        if has_seat or invitation.way == "sit":
            return goes_straight_on and all(
                key in span.signers for span in table.chain if span.step > own.step
            )
        has_result = own.ended and any(device.key == key for device in own.devices)
        return goes_straight_on or (now - self._since >= STEADY and not has_result)
