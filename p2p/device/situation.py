"""Where a device stands with the rest of its table, told in seats, as a person needs to know it."""

from p2p.device.events import LeftOut, Met, Prospect, VoteCalled, VoteClosed, Waiting
from p2p.table.merging import UNASKED
from p2p.table.messages import Proposal
from p2p.table.parting import is_half
from p2p.table.table import Table


def waiting(table: Table) -> Waiting:
    seats_of, missing, script = table.charter.seats_of, table.presence.missing, table.log.script
    if not missing.devices:
        return Waiting(())
    return Waiting(
        seats_of(*missing.devices),
        missing.answering,
        vetoing=seats_of(*missing.vetoing),
        can_forfeit=script.absent_team(table.voting.to_drop) is not None,
        alone=set(table.peers) <= set(table.voting.to_drop),
        cut_off=not is_half(len(script.active) - len(missing.silent), len(script.active)),
        may_be_over=table.restart.unheard,
    )


def proposal(table: Table) -> Proposal | None:
    """The one that this device must answer, has backed, or is named in."""
    votes = table.voting.votes
    against = (proposal for proposal in votes.open if table.me.device in proposal.absent)
    return table.voting.question or votes.binding or next(against, None)


def vote(table: Table) -> VoteCalled | None:
    if put := proposal(table):
        return VoteCalled(table.charter.seats_of(*put.absent), put.redeal, table.voting.question is not None)
    return None


def closed(table: Table, put: Proposal | None) -> VoteClosed:
    refusal = table.voting.votes.refusal(put) if put else None
    return VoteClosed(table.charter.seats_of(refusal.peek().author) if refusal else ())


def met(table: Table) -> Met:
    meeting, seats_of = table.meetings.current, table.charter.seats_of
    if meeting is None or meeting.course in UNASKED:
        return Met(())
    way = meeting.way
    prospect = Prospect(way.deal, way.score, seats_of(*way.played_by), way.finished) if way else None
    return Met(seats_of(*meeting.devices), meeting.course, prospect, meeting.asking, meeting.finished)


def left_out(table: Table) -> LeftOut:
    log, seats_of = table.log, table.charter.seats_of
    if not table.away or log.ended:
        return LeftOut(())
    drop = next(drop for drop in log.drops if drop.branch == log.script.away[table.me.device])
    by = seats_of(*log.signers(drop))
    if table.wants_seat_back:
        return LeftOut(by)
    played_by = seats_of(*log.active_after(drop))
    return LeftOut(by, Prospect(log.script.number, log.script.standing, played_by, finished=False))
