"""What a result is worth to a team that wants to win the match, and not merely to score."""

import math
from collections.abc import Iterable

from p2p.bots.lanes import Lanes
from p2p.bots.tactics import Outcome
from p2p.engine import Award, Rules, State

SWINGS = {"court-piece": 1.2, "all-fours": 2.0}


def match_chance(rules: Rules, score: tuple[int, int], run: tuple[int, int] = (0, 0)) -> float:
    """Team 0's chance of winning the match from this score, between deals, if the teams play equally well."""
    chance = Worth(rules.start(0, score), 0, SWINGS.get(rules.game.name, 1.0))._chance(*score)
    return chance + (score[0] > score[1])


class Worth:
    """Measures the chance of winning the match, scaled so that a point scored now is worth about 1.

    `swing` is how widely the difference in score spreads for each point that the two teams still need.
    """

    def __init__(self, state: State, side: int, swing: float) -> None:
        self._target, self._side, self._swing = state.rules.target, side, swing
        ours, theirs = state.score[side], state.score[1 - side]
        # Measuring from the nearer of 0 and 1 keeps the precision of a match that is all but decided.
        self._sign = -1 if ours > theirs else 1
        self._now = self._chance(ours, theirs)
        self._point = (self._chance(ours + 1, theirs) - self._chance(ours, theirs + 1)) / 2

    def of(self, score: tuple[int, int], awards: Iterable[Award] = ()) -> float:
        points = list(score)
        for award in awards:
            if max(points) < self._target:
                points[award.team] += award.points
        return (self._chance(points[self._side], points[1 - self._side]) - self._now) / self._point

    def mean(self, score: tuple[int, int], outcomes: Iterable[Outcome], where: Lanes) -> float:
        """The average over the lanes of `where`; 0 if there are none."""
        total = sum((lanes & where).bit_count() * self.of(score, awards) for lanes, awards in outcomes)
        return total / max(1, where.bit_count())

    def _chance(self, ours: int, theirs: int) -> float:
        """The normal approximation to a race of random steps, less 1 if this side is ahead at present."""
        we_need, they_need = self._target - ours, self._target - theirs
        if min(we_need, they_need) <= 0:
            lead = math.inf if we_need <= 0 else -math.inf
        else:
            lead = (they_need - we_need) / math.sqrt(self._swing * (we_need + they_need - 1))
        return self._sign * math.erfc(-self._sign * lead / math.sqrt(2)) / 2
