"""Where a device stands with the rest of its match, told in seats and scores, for a person."""

from p2p.device.events import OtherTable, Questions, SeatRequest, Vote, Waiting
from p2p.table import sequels
from p2p.table.advice import Destination, Merge
from p2p.table.log import Log
from p2p.table.messages import Newcomer
from p2p.table.moving import Invitation
from p2p.table.outcome import Score
from p2p.table.spans import Parting
from p2p.table.table import Table


def waiting(table: Table, now: float) -> Waiting:
    """Whom the table is waiting for, and what going on without them would mean."""
    log, missing = table.log, table.presence.missing
    if not missing.devices:
        return Waiting(())
    seats_of, present, successor = log.lineup.seats_of, log.lineup.present, table.successor
    return Waiting(
        seats_of(*missing.devices),
        missing.answering,
        vetoing=seats_of(*table.voting.vetoers(now)),
        gone=seats_of(*missing.gone),
        elsewhere=seats_of(*missing.elsewhere),
        alone=set(present) <= {table.me.device, *missing.devices},
        cut_off=2 * len(missing.silent) > len(present),
        may_be_over=table.restart.unheard,
        score=log.flow.standing,
        after_forfeit=_after_forfeit(log, missing.devices),
        successor=successor.bid.name if successor else None,
    )


def questions(table: Table) -> Questions:
    """What this device's people are being asked, and what has come of their own requests."""
    seats_of, seating, invitation = table.log.lineup.seats_of, table.seating, table.moving.invitation
    return Questions(
        _other_table(table, invitation) if invitation else None,
        _vote(table),
        _seat_request(table.log, seating.question) if seating.question else None,
        refused_by=seats_of(*table.voting.refused_by) if table.voting.refused_by else (),
        declined_by=seats_of(*seating.declined_by) if seating.declined_by else (),
        asking_for=seating.request.seat if seating.request else None,
        leaving=tuple(sorted(seating.leaving)),
    )


def _after_forfeit(log: Log, absent: tuple[int, ...]) -> Score | None:
    """The score if the absent devices forfeited the deal, or None if no one team would."""
    if (team := sequels.forfeiter(log, absent)) is None:
        return None
    deal = log.flow.in_play
    return (deal.state if deal else log.charter.rules.start(0, log.flow.score)).forfeit(team).score


def _vote(table: Table) -> Vote | None:
    """The open motion to go on without someone, if there is one."""
    voting, log = table.voting, table.log
    if not (motion := voting.question or voting.motion or voting.against_me):
        return None
    return Vote(
        log.lineup.seats_of(*motion.absent),
        motion is voting.question,
        log.flow.standing,
        None if motion.redeal else _after_forfeit(log, motion.absent),
        motion.successor.bid.name if motion.successor else None,
    )


def _other_table(table: Table, invitation: Invitation) -> OtherTable:
    """An invitation to another table of this match, with who is there and how it stands."""
    own, target, moving = table.log, invitation.target, table.moving
    played_by: tuple[int, ...]
    if isinstance(target, Merge):
        sides, slot, played_by = target.sides, target.log.slots[target.sequel.step], ()
    else:
        sides, slot, played_by = [target], target.slot, _played_by(target, own)
    there = {device.key for side in sides if side.id != own.table for device in side.sitters}
    numbers = (number for number, device in enumerate(own.devices) if device.key in there)
    answer = None if moving.must_answer else moving.accepted is not None
    seats = own.lineup.seats_of(*numbers)
    return OtherTable(invitation.way, seats, slot.deal, slot.score, own.flow.standing, played_by, answer)


def _played_by(there: Destination, own: Log) -> tuple[int, ...]:
    """The seats whose devices have played at that other table since it parted from this one."""
    since = there.chain[Parting.of(there.chain, own.tables).shared :]
    keys = {key for span in since for key in span.signers}
    return own.lineup.owned_by(*(number for number, device in enumerate(own.devices) if device.key in keys))


def _seat_request(log: Log, newcomer: Newcomer) -> SeatRequest:
    return SeatRequest(newcomer.seat, newcomer.name, sequels.would_expose(log, newcomer))
