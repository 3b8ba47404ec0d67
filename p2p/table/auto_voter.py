"""How a device with nobody at it answers what a person would be asked."""

from p2p.table import sequels
from p2p.table.presence import IDLE
from p2p.table.sequels import Motion
from p2p.table.steps import Turn
from p2p.table.table import Table

PONDER = (
    10.0  # seconds before a motion that has come too soon gets a no, so that its maker is not left waiting
)
GIVE_UP = 20.0  # seconds, at least, for anyone at all to answer after a restart
PHONES_TURN = 20.0  # seconds for which a question is left to a guest who plays here by phone


class MayBeOver(Exception):
    """Nobody has answered since the restart. Going on alone could give a finished match a second ending."""


class AutoVoter:
    """The voter of an unattended device.

    Waits `seconds` for a lost device. With None it never moves to go on, but agrees when others do.
    """

    def __init__(self, seconds: float | None) -> None:
        self.has_phones = False
        self._seconds = seconds
        self._not_before = float("-inf")
        self._questions: object = None
        self._asked_at = 0.0

    def consider(self, table: Table, now: float) -> None:
        """Answer the table's open questions, or move to go on, when it is time. Raises `MayBeOver`."""
        moving, voting, seating = table.moving, table.voting, table.seating
        questions = moving.invitation if moving.must_answer else None, voting.question, seating.question
        if questions != self._questions:
            self._questions, self._asked_at = questions, now
        if not any(questions):
            self._propose(table, now)
        elif not self.has_phones or now - self._asked_at >= PHONES_TURN:
            moving.answer(questions[0], True)
            seating.answer(seating.question, True)
            if voting.question:
                self._vote(table, voting.question, now)
            table.review(now)

    def _propose(self, table: Table, now: float) -> None:
        """Move to go on without the missing devices, once they have been waited for long enough."""
        voting, missing = table.voting, table.presence.missing
        if self._seconds is None or now < self._not_before or voting.motion or not table.is_seated:
            return
        waited = table.presence.waited(missing.devices, now)
        if table.restart.unheard:
            if waited >= max(self._seconds, GIVE_UP):
                raise MayBeOver
        elif waited >= self._seconds and not self._is_pointless(table, waited):
            # Someone who has said goodbye is not coming back for the seat, so the queue may have it.
            successor = table.successor if missing.gone == missing.devices else None
            voting.propose(False, successor, now)
            self._not_before = now + min(1 + voting.refusals, PONDER)
            table.review(now)

    def _vote(self, table: Table, motion: Motion, now: float) -> None:
        """Say yes once the absent have been waited for, and no to a motion that is unfair or too early."""
        voting = table.voting
        if self._lets_them_off(table, motion):
            voting.answer(motion, False, now)
        elif (
            table.presence.waited(motion.absent, now) >= (self._seconds or 0) and not table.moving.is_pending
        ):
            voting.answer(motion, True, now)
        elif voting.waited_on_question(now) > PONDER:
            voting.answer(motion, False, now)

    def _is_pointless(self, table: Table, waited: float) -> bool:
        """Whether a motion should wait: a player is only thinking, or the tables may yet come together."""
        missing = table.presence.missing
        if missing.answering and isinstance(table.log.awaited, Turn) and not table.voting.unanswering:
            return True  # whether a player has thought for too long is for people to say
        return table.moving.is_pending or (bool(missing.elsewhere) and waited < IDLE)

    def _lets_them_off(self, table: Table, motion: Motion) -> bool:
        """Whether the motion is a redeal in place of a forfeit by which this device would gain."""
        forfeits = sequels.forfeiter(table.log, motion.absent)
        return (
            motion.redeal
            and forfeits is not None
            and table.log.lineup.teams_of(table.me.device) != {forfeits}
        )
