"""The tables of one log in outline, and what two such outlines say of each other."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile

import msgspec


def is_half(some: Collection[bytes], members: Collection[bytes]) -> bool:
    """Whether at least half of `members` are among `some`."""
    return 2 * len(set(some).intersection(members)) >= len(members)


class Span(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    """One table, as far as one log has it. Devices are named by their keys."""

    id: bytes
    step: int  # its first; the sequel that opened it took the one before
    signers: tuple[bytes, ...]  # of that sequel
    # The match's devices: each that has held a seat and not signed it away. A newcomer is one only if half
    # of them seated it, or else a lone device could outnumber the rest with keys of its own making.
    members: tuple[bytes, ...]
    is_merge: bool = False
    last_entry: dict[bytes, int] = {}  # each device's, by step
    last_agree: int = -1  # the step of the latest Agree that all signed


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


def leaves_at(chain: Chain, depth: int) -> float:
    """The step at which a sequel ends the chain's first `depth` tables."""
    return chain[depth].step - 1 if depth < len(chain) else float("inf")


def overtakes(chain: Chain, other: Chain) -> bool:
    """Whether `other` goes on from a place that its own signers left behind, by signing a later score."""
    shared = Parting.of(chain, other).shared
    return chain[shared - 1].last_agree > leaves_at(other, shared)
