"""Where two logs of one table part, and who stands behind each from there. It reads only signatures."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from p2p.table.log import Log
from p2p.table.messages import Proposal

AskedBack = Mapping[bytes, set[int]]  # by the branch of a drop: who has been heard to ask for a seat since


def is_half(devices: int, table: int) -> bool:
    """At least half."""
    return 2 * devices >= table


@dataclass(frozen=True)
class Game:
    """One side's play, from the drop by which it went on."""

    drop: Proposal
    backers: frozenset[int]  # who signed the drop or anything after it, less those who went straight over
    turncoats: frozenset[int]  # those of its signers who have since signed something on the other side
    begun: bool  # a step has been completed since the drop


@dataclass(frozen=True)
class Parting:
    """A side that has only waited has no `Game`."""

    step: int  # both logs have the same head before it
    table: frozenset[int]  # the devices not away when the first side went on
    mine: Game | None = None
    theirs: Game | None = None

    @classmethod
    def between(cls, mine: Log, theirs: Log, asked_back: AskedBack | None = None) -> Parting:
        heads = zip(mine.slots, theirs.slots, strict=False)
        step = sum(one.previous == other.previous for one, other in heads) - 1
        return cls._at(step, mine, theirs, asked_back or {})

    @classmethod
    def behind(cls, mine: Log, step: int, asked_back: AskedBack) -> Parting:
        """The other log is the start of this one, and has got as far as `step`."""
        return cls._at(step, mine, None, asked_back)

    @classmethod
    def _at(cls, step: int, mine: Log, theirs: Log | None, asked_back: AskedBack) -> Parting:
        drops = [(drop, log) for log in (mine, theirs) if log and (drop := _first_drop(log, step))]
        if not drops:
            return cls(step, frozenset())
        first, log = min(drops, key=lambda found: found[0].step)
        table = frozenset(log.slots[first.step].active)

        def game(here: Log | None, there: Log | None) -> Game | None:
            if here is None or (drop := _first_drop(here, step)) is None:
                return None
            signers, stayed = set(here.signers(drop)), signed_since(here, drop, step, asked_back)
            turncoats = signers & signed_since(there, drop, step, asked_back) if there else set()
            backers = table & (signers - turncoats | stayed)
            return Game(drop, backers, frozenset(turncoats), begun=here.step > drop.step + 1)

        return cls(step, table, game(mine, theirs), game(theirs, mine))

    def has_half(self, game: Game) -> bool:
        return is_half(len(game.backers), len(self.table))


def signed_since(log: Log, drop: Proposal, parted: int, asked_back: AskedBack) -> set[int]:
    """The devices that have signed in `log` what none could have signed before its yes to `drop`.

    `drop` is one of this log's, or of another that shares it up to the step `parted`.
    """
    own = _first_drop(log, parted)
    start = min(drop.step, own.step) if own else drop.step
    found: set[int] = set()
    for step, slot in enumerate(log.slots[start:], start):
        # A voter may have done its part in the step that it voted at, but cannot have completed it.
        if step > start or len(slot.authors) == 1:
            found |= slot.entries.keys()
    for other in log.drops:
        if other.step >= start:
            if other != own or not _may_precede(other, drop):
                found.update(log.signers(other))
            returned = {device for slot in log.slots[other.step + 1 :] for device in slot.active}
            found |= set(other.absent) & (returned | asked_back.get(other.branch, set()))
    return found


def _may_precede(one: Proposal, other: Proposal) -> bool:
    """Whether a voter could have said yes to `one` before `other`: at an earlier step, or to drop fewer."""
    if one.step != other.step:
        return one.step < other.step
    return one == other or set(one.absent) < set(other.absent)


def _first_drop(log: Log, step: int) -> Proposal | None:
    return next((drop for drop in log.drops if drop.step >= step), None)
