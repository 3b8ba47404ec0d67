"""The ballots cast at one head of the log: a tally, with no opinion of its own. `voting.py` has the rules."""

from collections import Counter
from collections.abc import Container

from p2p.table.log import Slot
from p2p.table.messages import MAX_ROUNDS, Ballot, Drop, Proposal, SignedBallot

KEPT_REFUSALS = 64


class Votes:
    """`left` holds the branches of drops that carried once and were given up. They count as refused."""

    def __init__(self, slot: Slot, me: int, left: Container[bytes]) -> None:
        self.slot = slot
        self.put_at: dict[Proposal, float] = {}
        self.noes: Counter[tuple[int, tuple[int, ...]]] = Counter()  # to a forfeit, by voter and absent
        self._me, self._left = me, left
        self._yeses: dict[Proposal, dict[int, SignedBallot]] = {}
        self._refusals: dict[Proposal, SignedBallot] = {}
        self._my_refusals: list[SignedBallot] = []

    def is_news(self, ballot: Ballot) -> bool:
        proposal = ballot.proposal
        return not self._is_dead(proposal) and not (ballot.yes and self.said_yes(ballot.author, proposal))

    def said_yes(self, voter: int, proposal: Proposal) -> bool:
        return voter in self._yeses.get(proposal, {})

    def add(self, signed: SignedBallot, now: float) -> None:
        ballot = signed.peek()
        proposal = ballot.proposal
        if proposal.branch in self._left:
            return
        self.put_at.setdefault(proposal, now)
        if ballot.yes:
            self._yeses.setdefault(proposal, {})[ballot.author] = signed
            return
        self._refusals[proposal] = signed
        if not proposal.redeal:
            self.noes[ballot.author, proposal.absent] += 1
        if ballot.author == self._me:
            self._my_refusals.append(signed)

    @property
    def open(self) -> list[Proposal]:
        return [proposal for proposal in self._yeses if proposal not in self._refusals]

    @property
    def binding(self) -> Proposal | None:
        """The widest open proposal that this device has said yes to."""
        if not self._yeses:  # as at nearly every step, and this is asked many times in each
            return None
        mine = (proposal for proposal in self.open if self.said_yes(self._me, proposal))
        return max(mine, key=lambda proposal: len(proposal.absent), default=None)

    @property
    def unanswered(self) -> list[Proposal]:
        return [proposal for proposal in self.open if self._me in self.yet_to_vote(proposal)]

    @property
    def refused(self) -> int:
        return len(self._refusals)

    def refusal(self, proposal: Proposal) -> SignedBallot | None:
        return self._refusals.get(proposal)

    def yet_to_vote(self, proposal: Proposal) -> tuple[int, ...]:
        return tuple(voter for voter in self.slot.voters(proposal) if not self.said_yes(voter, proposal))

    def next_round(self, step: int, absent: tuple[int, ...], redeal: bool) -> Proposal | None:
        """The first round not yet refused, so that devices with the same idea make the same proposal."""
        rounds = (Proposal(step, self.slot.previous, absent, redeal, n) for n in range(MAX_ROUNDS))
        return next((proposal for proposal in rounds if not self._is_dead(proposal)), None)

    def carried(self) -> Drop | None:
        proposal = self.binding
        if proposal is None or self.yet_to_vote(proposal):
            return None
        return Drop(tuple(self._yeses[proposal][voter] for voter in self.slot.voters(proposal)))

    def to_repeat(self) -> list[SignedBallot]:
        """The open yeses, for a few proposals: they are sent again with each heartbeat."""
        proposals = dict.fromkeys([*filter(None, [self.binding]), *self.open[:2]])
        return [signed for proposal in proposals for signed in self._yeses[proposal].values()]

    def to_store(self) -> list[SignedBallot]:
        """This device's own ballots. A yes that was refused can never carry, so it is forgotten."""
        yeses = [self._yeses[p][self._me] for p in self.open if self.said_yes(self._me, p)]
        return yeses + self._my_refusals[-KEPT_REFUSALS:]

    def _is_dead(self, proposal: Proposal) -> bool:
        return proposal in self._refusals or proposal.branch in self._left
