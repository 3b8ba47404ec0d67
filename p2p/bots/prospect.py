"""What a move leads to, over the deals that it was tried on."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from p2p.bots.lanes import Lanes
from p2p.bots.worth import ByTeam, Worth
from p2p.engine import Award

LaneAwards = tuple[Lanes, tuple[Award, ...]]


@dataclass(frozen=True)
class Prospect:
    """The average worth of a move over some deals, and what that is made of."""

    worth: float = 0.0
    parts: Mapping[str, float] = field(default_factory=dict)  # by award: points won less points lost
    spread: Mapping[float, Lanes] = field(default_factory=dict)  # the deals that ended with each worth

    @classmethod
    def of(cls, worth: Worth, score: ByTeam, outcomes: Iterable[LaneAwards], where: Lanes) -> Prospect:
        """The average over the lanes of `where`."""
        width, start = where.bit_count(), max(0, (where & -where).bit_length() - 1)
        mean = 0.0
        parts: dict[str, float] = defaultdict(float)
        spread: dict[float, Lanes] = defaultdict(int)
        for lanes, awards in outcomes:
            if lanes := lanes & where:
                share, value = lanes.bit_count() / width, worth.of(score, awards)
                mean += share * value
                spread[value] |= lanes >> start
                for award in awards:  # a hand that scores nothing counts as one
                    parts[award.name] += share * (award.points or 1) * (1 if award.team == worth.side else -1)
        return cls(mean, dict(parts), dict(spread))

    @classmethod
    def blend(cls, chances: Iterable[tuple[float, Prospect]]) -> Prospect:
        """The average of some prospects, each weighted by its chance."""
        mean = 0.0
        parts: dict[str, float] = defaultdict(float)
        for chance, prospect in chances:
            mean += chance * prospect.worth
            for name, points in prospect.parts.items():
                parts[name] += chance * points
        return cls(mean, dict(parts))

    def noting(self, parts: Mapping[str, float], worth: float = 0.0) -> Prospect:
        """This prospect with these parts and this worth added."""
        more = {name: self.parts.get(name, 0.0) + amount for name, amount in parts.items()}
        return Prospect(self.worth + worth, {**self.parts, **more}, self.spread)

    def gap(self, other: Prospect) -> float:
        """The root mean square of the difference that the two make to one and the same deal."""
        squares = sum(
            (lanes & others).bit_count() * (value - theirs) ** 2
            for value, lanes in self.spread.items()
            for theirs, others in other.spread.items()
        )
        return math.sqrt(squares / max(1, sum(lanes.bit_count() for lanes in self.spread.values())))
