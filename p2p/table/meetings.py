"""Meeting other games of the table: what `merging.py` says of each, and the answer of whoever is asked."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import get_args

from p2p.table.consents import Consents
from p2p.table.log import Log
from p2p.table.merging import UNASKED, Circumstances, Course, course, may_choose
from p2p.table.messages import Games, Item, Proposal, Pulse, SignedConsent
from p2p.table.notes import Notes
from p2p.table.other_games import OtherGames
from p2p.table.outbox import Outbox
from p2p.table.parting import Parting, is_half, signed_since
from p2p.table.presence import IDLE, Presence
from p2p.table.secrets import Me


@dataclass(frozen=True)
class Way:
    """How to change games: go back to the start of `step`, and on through `items`."""

    step: int
    items: list[Item]
    deal: int  # where that leads
    score: tuple[int, int]
    played_by: tuple[int, ...] = ()  # the devices that ran the hands on the way there
    finished: bool = False
    drop: Proposal | None = None  # the first on the way


@dataclass(frozen=True)
class Meeting:
    course: Course
    games: Games  # a side that waited counts as the table's id
    devices: tuple[int, ...] = field(compare=False)  # those met
    way: Way | None = field(compare=False)  # what a yes does, if one can be given
    asking: bool = field(compare=False)  # a rule leads that way, and only a yes is lacking
    voters: tuple[int, ...] = field(compare=False, default=())  # whose consent it takes
    finished: bool = field(compare=False, default=False)  # the other game has ended


class Meetings:
    def __init__(self, me: Me, outbox: Outbox, presence: Presence, notes: Notes) -> None:
        self.current: Meeting | None = None  # the most pressing
        self.games = OtherGames(me.device, outbox)
        self.consents = Consents(notes.charter, me, outbox)
        self._me, self._presence, self._notes = me, presence, notes
        self._accepted: Meeting | None = None
        self._accepted_at = 0.0
        self._declined: set[Meeting] = set()
        # The one pair in which each game of its own was put up to be voided, or a leaver could ask for ever.
        self._answered: dict[bytes, Games] = {}

    @property
    def awaiting_consents(self) -> bool:
        """Meanwhile this device plays no further, or it might finish a game that the others have left."""
        return self._accepted is not None

    def beat(self, log: Log, now: float) -> None:
        pulses = {} if log.ended else self._notes.neighbours(now)
        self.games.beat(log, pulses, now)
        if any(pulse.branch != log.branch for pulse in self._notes.neighbours(now).values()):
            self.consents.repeat()

    def answer(self, meeting: Meeting, yes: bool, now: float) -> None:
        """It may come after the question has gone. `review` acts on it."""
        if meeting != self.current or not meeting.way:
            return
        if meeting.course == "both back":
            self.consents.give(meeting.games, yes)
            self._answered |= dict.fromkeys(meeting.games, meeting.games)
        if yes:
            self._accepted, self._accepted_at = meeting, now
        else:
            self._declined.add(meeting)

    def review(self, log: Log, now: float) -> Meeting | None:
        """The meeting whose way this device is to go now, if there is one."""
        accepted = self._accepted
        if accepted and now - self._accepted_at >= IDLE:
            self._declined.add(accepted)  # for now: if the last consent comes after all, ask again
            accepted = None
        found = [] if log.ended else [*self._consented(log), *self._met(log, now)]
        order = get_args(Course)
        best = min(
            found, key=lambda m: (m.course not in UNASKED, not m.asking, order.index(m.course)), default=None
        )
        if best:
            devices = tuple(sorted({device for met in found if met == best for device in met.devices}))
            best = replace(best, devices=devices)
        self.current, self._accepted = best, accepted if accepted == best else None
        if best is None or not (best.course in UNASKED or self._accepted):
            return None
        if best.course == "both back" and not self.all_consents(best):
            self.current = replace(best, asking=False)
            return None
        return best

    def all_consents(self, meeting: Meeting) -> list[SignedConsent]:
        return self.consents.of_all(meeting.games, meeting.voters) if meeting.voters else []

    def moved(self) -> None:
        """This device is in another game now."""
        self.current = self._accepted = None
        self.games.forget()

    def _consented(self, log: Log) -> Iterator[Meeting]:
        """The others may have gone back already, so that there is no game of theirs left to compare."""
        for drop in log.drops:
            voters = log.slots[drop.step].active
            for games in self.consents.naming(drop.branch):
                since = signed_since(log, drop, drop.step, self._notes.asked_back)
                if (
                    self.consents.of_all(games, voters)
                    and since.isdisjoint(drop.absent)
                    and self._may_void(log)
                ):
                    asking = not self.consents.refused(games, [self._me.device])
                    yield Meeting("both back", games, drop.absent, way_back(log, drop), asking, voters)

    def _met(self, log: Log, now: float) -> Iterator[Meeting]:
        for device, theirs, pulse in self.games.known(log):
            if theirs:
                parting = Parting.between(log, theirs, self._notes.asked_back)
            else:
                parting = Parting.behind(log, pulse.step, self._notes.asked_back)
            if parting.mine or parting.theirs:
                yield self._judge(log, theirs, parting, self._circumstances(log, parting, device, pulse, now))

    def _circumstances(
        self, log: Log, parting: Parting, device: int, pulse: Pulse, now: float
    ) -> Circumstances:
        mine, theirs = parting.mine, parting.theirs
        return Circumstances(
            me=self._me.device,
            neighbour=device,
            finished=pulse.ended,
            forsworn=theirs is not None and theirs.drop.branch in self._me.secrets.left,
            voided=theirs is not None and theirs.drop.branch in (self._me.secrets.voided or ()),
            may_void=self._may_void(log),
            stranded=mine is not None
            and not log.passes(pulse.step, pulse.head)
            and not has_played(log, parting.step, self._me.device)
            and not self._presence.here(set(log.script.active) - {self._me.device}, now),
        )

    def _judge(self, log: Log, theirs: Log | None, parting: Parting, case: Circumstances) -> Meeting:
        low, high = sorted(
            game.drop.branch if game else log.charter.id for game in (parting.mine, parting.theirs)
        )
        meeting = Meeting(
            course(parting, case), (low, high), (case.neighbour,), None, asking=False, finished=case.finished
        )
        if theirs and meeting.course in ("follow", "join"):
            way = _across(theirs, parting.step, self._first_doubtful(theirs, parting))
            return replace(
                meeting, way=way, asking=meeting.course == "join" and meeting not in self._declined
            )
        if parting.mine and meeting.course == "stop watching":
            return replace(meeting, way=way_back(log, parting.mine.drop))
        if parting.mine and meeting.course in ("go back", "both back"):
            drop = parting.mine.drop
            voters = log.slots[drop.step].active if meeting.course == "both back" else ()
            if self._me.device in log.slots[drop.step].active or not voters:
                declined = meeting in self._declined or self.consents.refused(meeting.games, voters)
                asked_before = self._answered.get(drop.branch, meeting.games) != meeting.games
                if not (voters and (declined or asked_before)):
                    return replace(meeting, way=way_back(log, drop), asking=not declined, voters=voters)
            meeting = replace(meeting, course="apart")
        if theirs and may_choose(parting, case):
            return replace(meeting, way=_across(theirs, parting.step, theirs.step))
        return meeting

    def _first_doubtful(self, theirs: Log, parting: Parting) -> int:
        """The step of a later drop in their game that would draw nobody. It is judged when it is reached."""
        for drop in [drop for drop in theirs.drops if drop.step >= parting.step][1:]:
            backers = {*theirs.signers(drop), *signed_since(theirs, drop, drop.step, {})}
            table = theirs.slots[drop.step].active
            if drop.branch in self._me.secrets.left or not is_half(len(backers & set(table)), len(table)):
                return drop.step
        return theirs.step

    def _may_void(self, log: Log) -> bool:
        spent = self._me.secrets.voided or self._me.device in log.script.voided
        return log.charter.version > 1 and not spent


def has_played(log: Log, step: int, device: int) -> bool:
    """Whether the device has signed a drop from this step on, or an entry after one."""
    drops = [drop for drop in log.drops if drop.step >= step]
    return any(device in log.signers(drop) for drop in drops) or any(
        device in slot.entries for drop in drops[:1] for slot in log.slots[drop.step + 1 :]
    )


def way_back(log: Log, drop: Proposal) -> Way:
    slot = log.slots[drop.step]
    return Way(drop.step, list(slot.entries.values()), slot.deal, slot.score)


def _across(theirs: Log, step: int, until: int) -> Way:
    whole, slot = until == theirs.step, theirs.slots[until]
    items = theirs.since(step) if whole else theirs.before(until)[theirs.slots[step].first_item :]
    drop = next((drop for drop in theirs.drops if step <= drop.step < until), None)
    played_by = theirs.active_after(drop, until) if drop else ()
    return Way(step, items, slot.deal, slot.score, played_by, whole and theirs.ended, drop)
