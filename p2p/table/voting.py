"""Going on without someone: this device's motion, the others' motions, and its answers to those.

A yes is a signature on the sequel, and binds nobody: until a device holds them all it stays where it is,
and may play on there. So nobody can be held up by a vote. One who obstructs it can be left out too:

- after `IDLE`, if it has not answered;
- after `VETO`, if it keeps refusing, unless what it refuses is a redeal in place of a forfeit.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product

from p2p.table import sequels
from p2p.table.lineup import DeviceId
from p2p.table.log import Log
from p2p.table.messages import Sequel, Stance
from p2p.table.presence import IDLE, Presence
from p2p.table.sequels import Bidder, Motion

VETO = 2 * IDLE
DOUBT = 5.0  # seconds for which a motion may name someone whom this device still hears, before it says no


class Voting:
    """The motions at one place in the log. When the log moves on, a new `Voting` takes its place."""

    def __init__(self, log: Log, me: int, presence: Presence) -> None:
        self.motion: Motion | None = None  # the one that this device backs
        self.question: Motion | None = None  # another's, which this device has yet to answer
        self.against_me: Motion | None = None
        self.refused_by: tuple[int, ...] = ()  # of the last motion that it backed
        self.refusals = 0
        self.noes: set[bytes] = set()  # by sequel id, for as long as anyone backs it
        self.unanswering: tuple[int, ...] = ()
        self._log, self._me, self._presence = log, me, presence
        self._seen_at: dict[bytes, float] = {}
        self._backed_at = 0.0
        self._vetoes = Counter[tuple[int, tuple[int, ...]]]()

    @property
    def sequel(self) -> Sequel | None:
        """The sequel of the motion that this device backs."""
        return sequels.going_on(self._log, self.motion) if self.motion else None

    def propose(self, redeal: bool, successor: Bidder | None, now: float) -> None:
        """Move to go on without whoever is missing."""
        absent = self._presence.missing.devices
        if absent and self._me in self._log.lineup.present:
            self._back(Motion(absent, redeal or sequels.forfeiter(self._log, absent) is None, successor), now)

    def answer(self, motion: Motion | None, yes: bool, now: float) -> None:
        """Take the person's vote on a motion.

        It may come after the question has gone, and then counts for nothing.
        """
        if motion and motion == self.question and (sequel := sequels.going_on(self._log, motion)):
            self.question = None
            if yes:
                self._back(motion, now)
            else:
                self.noes.add(sequel.id)

    def waited_on_question(self, now: float) -> float:
        sequel = sequels.going_on(self._log, self.question) if self.question else None
        return now - self._seen_at.get(sequel.id, now) if sequel else 0.0

    def vetoers(self, now: float) -> tuple[int, ...]:
        """The devices that keep refusing to go on without someone who has been missing for `VETO`."""
        twice = (key for key, times in self._vetoes.items() if times > 1)
        return tuple(
            sorted({device for device, absent in twice if self._presence.waited(absent, now) >= VETO})
        )

    def review(self, stances: Mapping[DeviceId, Stance], queue: Sequence[Bidder], now: float) -> None:
        """Take in the latest heartbeats. `queue` are those who may be a successor."""
        log = self._log
        answers = {n: stances[log.devices[n]] for n in log.lineup.present if log.devices[n] in stances}
        self._review_own(answers, queue, now)
        put = {
            stance.yes.sequel.id: stance.yes.sequel
            for stance in answers.values()
            if stance.yes and log.is_at(stance.yes.sequel.step, stance.yes.sequel.head)
        }
        self.noes &= put.keys()
        self._seen_at = {sequel: self._seen_at.get(sequel, now) for sequel in put}
        self.question = self.against_me = None
        for sequel in sorted(put.values(), key=_rank):
            self._consider(sequel, queue, now)

    def _review_own(self, answers: Mapping[int, Stance], queue: Sequence[Bidder], now: float) -> None:
        """Drop this device's motion if it is refused or out of date, and note who is slow to answer it."""
        motion, sequel, missing = self.motion, self.sequel, self._presence.missing.devices
        is_moot = set(missing) <= set(self.unanswering)
        silent = [d for d, stance in answers.items() if not self._backs_going_on(stance, queue)]
        self.unanswering = tuple(d for d in self.unanswering if not is_moot and d in silent)
        if not motion or not sequel or self._me not in self._log.lineup.present:
            self.motion = None
        elif refusers := tuple(device for device, stance in answers.items() if sequel.id in stance.noes):
            self.motion, self.refused_by, self.refusals = None, refusers, self.refusals + 1
            if not self._lets_them_off(motion):
                self._vetoes.update((device, motion.absent) for device in refusers)
        elif set(motion.absent) != set(missing) or motion.successor not in (None, *queue):
            self.motion = None  # someone is back, or someone else is missing too
        elif now - self._backed_at >= IDLE:
            slow = (d for d in silent if d in sequel.present and not _backs(answers[d], sequel))
            self.unanswering = tuple(sorted({*self.unanswering, *slow}))

    def _consider(self, sequel: Sequel, queue: Sequence[Bidder], now: float) -> None:
        """Make another's motion a question, or refuse it if this device does not see the same absence."""
        log, own = self._log, self.sequel
        absent = tuple(device for device in log.lineup.present if device not in sequel.signers)
        if not absent or sequel.kind == "merge" or sequel.id in self.noes or sequel == own:
            return
        if self._me in absent:
            self.against_me = Motion(absent, sequel.kind == "redeal")
        elif self._me in log.lineup.present:
            motion = recognise(log, sequel, queue)
            if motion and set(absent) == set(self._presence.missing.devices):
                # Of two who back different motions only one is asked, or they could swap and make two tables.
                self.question = motion if not own or _rank(sequel) > _rank(own) else self.question
            elif now - self._seen_at[sequel.id] >= DOUBT:
                self.noes.add(sequel.id)

    def _backs_going_on(self, stance: Stance, queue: Sequence[Bidder]) -> bool:
        """Whether that stance backs a fair motion to go on without devices that are missing here too."""
        motion = recognise(self._log, stance.yes.sequel, queue) if stance.yes else None
        is_fair = motion is not None and not self._lets_them_off(motion)
        return is_fair and set(motion.absent if motion else ()) <= set(self._presence.missing.devices)

    def _lets_them_off(self, motion: Motion) -> bool:
        """Whether the motion is a redeal where a forfeit is owed, which anyone may refuse for ever."""
        return motion.redeal and sequels.forfeiter(self._log, motion.absent) is not None

    def _back(self, motion: Motion, now: float) -> None:
        self.motion, self.refused_by, self._backed_at = motion, (), now


def recognise(log: Log, sequel: Sequel, successors: Sequence[Bidder]) -> Motion | None:
    """The motion from which this device would write the very same sequel."""
    absent = tuple(device for device in log.lineup.present if device not in sequel.signers)
    motions = (Motion(absent, *rest) for rest in product([sequel.kind == "redeal"], (None, *successors)))
    return next((motion for motion in motions if absent and sequels.going_on(log, motion) == sequel), None)


def _backs(stance: Stance, sequel: Sequel) -> bool:
    return stance.yes is not None and stance.yes.sequel == sequel


def _rank(sequel: Sequel) -> tuple[bool, bytes]:
    """A sort key on which every device agrees. A forfeit ranks above a redeal."""
    return sequel.kind == "forfeit", sequel.id
