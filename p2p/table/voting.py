"""Voting to go on without a device.

Theory of operation
-------------------
A proposal names one head of the log and the devices to go on without. It carries when every other device has
said yes, and those yeses are then a *drop*. The danger is a drop that carries at one voter while another
plays on from the same head. These rules keep honest devices from that, and let nobody hold a vote up:

1. A yes binds. Its voter applies and signs no entry until the proposal carries or somebody says no.
2. A bound device may still back a proposal that drops *more* devices, since a voter can go quiet too.
3. A device says no by itself if it is not free to say yes, if the absent are back, or if play has moved on.
4. A voter who leaves others bound for `IDLE` is missing too. If by then the absent are back, a bound device
   takes its yes back instead.
5. So is one who keeps refusing a forfeit by its own team, once the absent have been gone for `VETO`.

A device that did not vote follows a drop at its own head if at least half the table signed it. Any other
drop starts another game, and what becomes of that is for `merging.py` to say.
"""

from p2p.rate import Allowance
from p2p.table.log import Log, Slot
from p2p.table.messages import Ballot, Proposal, SignedBallot
from p2p.table.outbox import Outbox
from p2p.table.parting import is_half
from p2p.table.presence import IDLE, Presence
from p2p.table.secrets import Me
from p2p.table.votes import Votes
from p2p.wire import Malformed

VETO = 2 * IDLE
KEPT_YESES = 32  # at earlier heads


class Voting:
    """The vote at the log's present head. When the log moves on, a new one takes its place."""

    def __init__(self, log: Log, me: Me, outbox: Outbox, presence: Presence, now: float) -> None:
        self.votes = Votes(log.slots[-1], me.device, me.secrets.left)
        self._log, self._me, self._outbox, self._presence = log, me, outbox, presence
        self._allowed = {device: Allowance(per_second=5, burst=50) for device in log.charter.devices}
        for signed in me.secrets.ballots:
            if signed.peek().proposal.head == log.head:
                self.votes.add(signed, now)

    @property
    def bound(self) -> bool:
        return self.votes.binding is not None

    @property
    def written_off(self) -> set[int]:
        """The devices that this one has already voted to drop."""
        return set(self.votes.binding.absent) if self.votes.binding else set()

    @property
    def to_drop(self) -> tuple[int, ...]:
        """Whom a proposal made now would name."""
        return tuple(sorted(self.written_off.union(self._presence.missing.devices)))

    @property
    def question(self) -> Proposal | None:
        return next(iter(self.votes.unanswered), None)

    def propose(self, redeal: bool, now: float) -> None:
        absent = self.to_drop
        if (
            set(absent) > self.written_off
            and self._me.device in self.votes.slot.active
            and not self._log.ended
        ):
            # Where both teams lose someone it is a redeal anyway, and one wording keeps the votes together.
            redeal = redeal or self._log.script.absent_team(absent) is None
            if proposal := self.votes.next_round(self._log.step, absent, redeal):
                self.cast(proposal, True, now)

    def answer(self, proposal: Proposal | None, yes: bool, now: float) -> None:
        """A person's answer, which may come after the question has gone."""
        if proposal is not None and proposal in self.votes.unanswered:
            self.cast(proposal, yes and self._is_free_to_back(proposal), now)

    def cast(self, proposal: Proposal, yes: bool, now: float) -> None:
        signed = self._sign(proposal, yes)
        self._count(signed, now)
        self._outbox.flood(signed)

    def refuse_the_pointless(self, now: float) -> None:
        """Rules 3 and 4."""
        missing = set(self._presence.missing.devices)
        for proposal in self.votes.unanswered:
            accused = set(proposal.absent) - self.written_off - missing
            back = any(self._presence.heard_since(device, self.votes.put_at[proposal]) for device in accused)
            if back or self._log.ended or not self._is_free_to_back(proposal):
                self.cast(proposal, False, now)
        if self.votes.binding and self.slow_voters(now) and not self.written_off <= missing:
            self.cast(self.votes.binding, False, now)

    def slow_voters(self, now: float) -> tuple[int, ...]:
        """Rule 4."""
        proposal = self.votes.binding
        overdue = proposal and now - self.votes.put_at[proposal] >= IDLE
        return self.votes.yet_to_vote(proposal) if proposal and overdue else ()

    def vetoers(self, now: float) -> tuple[int, ...]:
        """Rule 5."""
        script, found = self._log.script, set()
        for (voter, absent), noes in self.votes.noes.items():
            forfeits = script.absent_team(absent)
            on_that_team = forfeits is not None and script.absent_team((*absent, voter)) == forfeits
            if noes > 1 and on_that_team and self._presence.waited(absent, now) >= VETO:
                found.add(voter)
        return tuple(sorted(found - {self._me.device}))

    def follows(self, drop: Proposal, now: float) -> bool:
        """Whether to apply a drop that has carried elsewhere, at this very head."""
        signers = self.votes.slot.voters(drop)
        enough = self._me.device in signers or is_half(len(signers), len(self.votes.slot.active))
        return enough and drop.branch not in self._me.secrets.left and not self.keeps_from(drop, now)

    def keeps_from(self, drop: Proposal, now: float) -> bool:
        """Whether this device's own yes may yet carry, so that it should not go with another drop."""
        binding = self.votes.binding
        if binding is None or binding == drop or self.slow_voters(now):
            return False
        undecided = self._presence.here(self.votes.yet_to_vote(binding), now)
        return bool(undecided) or set(drop.absent) < set(binding.absent)

    def repeat(self) -> None:
        for signed in self.votes.to_repeat():
            self._outbox.flood(signed)

    def receive(self, signed: SignedBallot, via: int, now: float) -> None:
        """Raises `Malformed`."""
        ballot = signed.open(self._log.charter)
        slot = self._log.slot_at(ballot.proposal.step, ballot.proposal.head)
        if ballot.author not in slot.voters(ballot.proposal):
            raise Malformed("its author has no vote")
        if slot is not self.votes.slot:
            if not slot.dropped and self._allowed[via].take(now):
                self._answer_late(signed, ballot, via, slot)
        elif self.votes.is_news(ballot):
            if self._allowed[ballot.author].take(now):
                self._count(signed, now)
                self._outbox.flood(signed, via)
        elif ballot.yes and (refusal := self.votes.refusal(ballot.proposal)):
            self._outbox.send(via, refusal)

    def _is_free_to_back(self, proposal: Proposal) -> bool:
        """Rule 2."""
        return set(proposal.absent) > self.written_off

    def _answer_late(self, signed: SignedBallot, ballot: Ballot, via: int, slot: Slot) -> None:
        """Play has moved on, so the proposal cannot carry. Free whoever is still bound by it."""
        if ballot.yes and self._me.device in slot.voters(ballot.proposal):
            self._outbox.flood(self._sign(ballot.proposal, False))
        elif via == ballot.author:
            self._outbox.flood(signed, via)

    def _count(self, signed: SignedBallot, now: float) -> None:
        """A yes where this log has a drop is kept too: it binds again if the device goes back there."""
        self.votes.add(signed, now)
        secrets, heads = self._me.secrets, {drop.head for drop in self._log.drops}
        earlier = [own for own in secrets.ballots if own.peek().yes and own.peek().proposal.head in heads]
        secrets.ballots = earlier[-KEPT_YESES:] + self.votes.to_store()

    def _sign(self, proposal: Proposal, yes: bool) -> SignedBallot:
        return SignedBallot.sign(Ballot(self._log.charter.id, self._me.device, proposal, yes), self._me.key)
