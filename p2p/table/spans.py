"""The tables of one log in outline, and what two such outlines say of each other."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile

import msgspec

# One for each device of the first charter, as the keys that hold it. A newcomer shares that of the player
# whom it replaces, so nobody gains by seating keys of their own making. A leaver's lapses.
Votes = tuple[tuple[bytes, ...], ...]

DECISIVE = 2  # Agrees. A device that keeps its own back can show one that the others never saw completed.


def votes_of(keys: Collection[bytes], votes: Votes) -> int:
    """How many of the votes these keys hold."""
    return sum(not set(holders).isdisjoint(keys) for holders in votes)


def is_half(keys: Collection[bytes], votes: Votes) -> bool:
    """Whether these keys hold at least half the votes."""
    return 2 * votes_of(keys, votes) >= len(votes)


class Span(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """One table, as far as one log has it. Devices are named by their keys."""

    id: bytes
    step: int  # its first; the sequel that opened it took the one before
    signers: tuple[bytes, ...]  # of that sequel
    leavers: tuple[bytes, ...]  # those of them who do not sit at it
    votes: Votes
    is_merge: bool = False
    last_entry: dict[bytes, int] = {}  # each device's, by step
    agrees: tuple[tuple[int, tuple[bytes, ...]], ...] = ()  # the step and the signers of its last few

    @property
    def members(self) -> tuple[bytes, ...]:
        """Every key that holds a vote."""
        return tuple(key for holders in self.votes for key in holders)


Chain = Sequence[Span]  # the first table, then each sequel


@dataclass(frozen=True)
class Parting:
    """Where two chains of one match part."""

    shared: int  # how many tables they have in common
    step: float  # the first at which either leaves the last of those; infinite if neither does

    @classmethod
    def of(cls, *chains: Chain) -> Parting:
        ids = ({span.id for span in spans} for spans in zip(*chains, strict=False))
        shared = len(list(takewhile(lambda same: len(same) == 1, ids)))
        return cls(shared, min(leaves_at(chain, shared) for chain in chains))

    def players(self, chain: Chain) -> set[bytes]:
        """Who has played in `chain` since: signed an entry for a head that the other chain never had."""
        spans = chain[self.shared - 1 :]
        return {key for span in spans for key, step in span.last_entry.items() if step > self.step}

    def agreement(self, chain: Chain) -> tuple[int, int]:
        """How often, up to `DECISIVE`, the table that parted has since agreed in `chain`.

        First with all its devices, and then with all that have not signed their seats away there.
        """
        table = chain[self.shared - 1]
        everyone = set(table.signers).difference(table.leavers)
        stayers, by_all, by_stayers = set(everyone), 0, 0
        for span in chain[self.shared - 1 :]:
            stayers.difference_update(span.leavers)
            agrees = [set(signers) for step, signers in span.agrees if step > self.step]
            by_all += sum(signers >= everyone for signers in agrees)
            by_stayers += sum(signers >= stayers for signers in agrees)
        return min(by_all, DECISIVE), min(by_stayers, DECISIVE)


def leaves_at(chain: Chain, depth: int) -> float:
    """The step at which a sequel ends the chain's first `depth` tables."""
    return chain[depth].step - 1 if depth < len(chain) else float("inf")


def overtakes(chain: Chain, other: Chain) -> bool:
    """Whether the table has left `other` behind, by agreeing later scores in `chain`."""
    parting = Parting.of(chain, other)
    return parting.agreement(chain) > parting.agreement(other)
