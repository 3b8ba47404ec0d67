"""What a program of protocol version 1 or 2 wrote, and today's only reads."""

from p2p.table.legacy.drops import Ballot, Drop, Proposal, SignedBallot
from tests.table.liar import key_of


def drop_by(signers, log, step=None, redeal=False):
    """These devices drop all the rest, at that step of `log`."""
    step = log.step if step is None else step
    absent = tuple(d for d in log.slots[step].lineup.present if d not in [each.number for each in signers])
    proposal = Proposal(step, log.slots[step].previous, absent, redeal, 0)
    return Drop(
        tuple(SignedBallot.sign(Ballot(log.charter.id, d.number, proposal, True), key_of(d)) for d in signers)
    )
