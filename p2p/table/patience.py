"""How a device with nobody at it answers what a person would be asked."""

from p2p.table.messages import Proposal
from p2p.table.parting import is_half
from p2p.table.presence import IDLE
from p2p.table.steps import Turn
from p2p.table.table import Table

PONDER = 10.0  # seconds before a vote that has come too soon gets a no, so that nobody stays bound by it
GIVE_UP = 20.0  # seconds, at least, for anyone at all to answer after a restart


class MayBeOver(Exception):
    """Nobody has answered since the restart. Going on alone could give a finished match a second ending."""


class Patience:
    """Waits `seconds` for a lost device. With None it never calls a vote, but agrees when others do."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self._not_before = float("-inf")

    def consider(self, table: Table, now: float) -> None:
        """Raises `MayBeOver`."""
        if (meeting := table.meetings.current) and meeting.asking:
            table.merge(meeting, True, now)
        table.ask_back()
        if table.meetings.awaiting_consents:
            return
        if proposal := table.voting.question:
            self._vote(table, proposal, now)
        elif self._seconds is not None and now >= self._not_before:
            waited = table.presence.waited(set(table.voting.to_drop) - table.voting.written_off, now)
            if table.restart.unheard:
                if waited >= max(self._seconds, GIVE_UP):
                    raise MayBeOver
            elif waited >= self._seconds and not self._is_pointless(table, now):
                table.voting.propose(False, now)
                self._not_before = now + min(1 + table.voting.votes.refused, PONDER)

    def _vote(self, table: Table, proposal: Proposal, now: float) -> None:
        voting = table.voting
        if self._lets_them_off(table, proposal):
            voting.cast(proposal, False, now)
        elif table.presence.waited(set(proposal.absent) - voting.written_off, now) >= (self._seconds or 0):
            voting.cast(proposal, True, now)
        elif now - voting.votes.put_at[proposal] > PONDER:
            voting.cast(proposal, False, now)

    def _is_pointless(self, table: Table, now: float) -> bool:
        voting, active = table.voting, table.log.script.active
        if table.presence.missing.answering and isinstance(table.log.awaited, Turn) and not voting.bound:
            return True  # whether a player has thought for too long is for people to say
        if (met_at := table.meetings.games.pending_since(table.log)) is not None and now - met_at < IDLE:
            return True  # this device may be about to change games
        too_few = not is_half(len(active) - len(voting.to_drop), len(active))
        waiting = table.presence.reachable(set(voting.to_drop) - table.notes.finished, now)
        return too_few and bool(waiting)  # it would go straight back

    def _lets_them_off(self, table: Table, proposal: Proposal) -> bool:
        """Leaving must not pay, so a device that would gain by the forfeit does not give it up."""
        forfeits = table.log.script.absent_team(proposal.absent)
        mine = table.charter.teams_of(table.me.device)
        return proposal.redeal and forfeits is not None and mine != {forfeits}
