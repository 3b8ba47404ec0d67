"""What a result is worth to a team that wants to win the match, and not merely to score."""

import math
from collections.abc import Iterable
from functools import cache

from p2p.engine import Award, Rules, State
from p2p.engine.court_piece import FULL_RUN

# How widely the difference in score spreads, for each point that the two teams still need.
SWINGS = {"court-piece": 1.2, "all-fours": 2.0}
COURTS = 0.1  # about this share of hands are courts

ByTeam = tuple[int, int]


def match_chance(rules: Rules, score: ByTeam, run: ByTeam = (0, 0)) -> float:
    """Team 0's chance of winning the match from this score, between deals, if the teams play equally well."""
    return _chance(rules, score, run[0] - run[1], less_one=False)


class Worth:
    """The value of a result to a team.

    It measures the chance of winning the match, scaled so that a point scored now is worth about 1.
    """

    def __init__(self, state: State, side: int) -> None:
        self.side, self._rules = side, state.rules
        ours, theirs = state.score[side], state.score[1 - side]
        # Measuring from the nearer of 0 and 1 keeps the precision of a match that is all but decided.
        self._ahead = ours > theirs
        self._run = state.run[side] - state.run[1 - side]
        self._now = self._chance((ours, theirs), self._run)
        self._point = (self._chance((ours + 1, theirs), 0) - self._chance((ours, theirs + 1), 0)) / 2
        self._known: dict[tuple[ByTeam, int], float] = {}  # by the score and the run afterwards
        self.stake = 1.0  # what a plain hand is worth, to the nearest order of magnitude
        if state.rules.get("scoring") == "courts":
            won, lost = (self.of(state.score, [Award("hand", team, 0)]) for team in (side, 1 - side))
            self.stake = (won - lost) / 2

    def of(self, score: ByTeam, awards: Iterable[Award] = ()) -> float:
        """The worth of a deal that begins at this score, and in which these are awarded."""
        points, run, target = list(score), self._run, self._rules.target
        for award in awards:
            if max(points) < target:
                points[award.team] += award.points
            longer = max(run, 0) + 1 if award.team == self.side else min(run, 0) - 1
            run = 0 if award.points else longer  # a hand that scores nothing adds to a run
        if (ending := ((points[self.side], points[1 - self.side]), run)) not in self._known:
            self._known[ending] = (self._chance(*ending) - self._now) / self._point
        return self._known[ending]

    def _chance(self, score: ByTeam, run: int) -> float:
        return _chance(self._rules, score, run, self._ahead)


def _chance(rules: Rules, score: ByTeam, run: int, less_one: bool) -> float:
    """The chance of the match, by the normal approximation to a race of random steps.

    `run` is negative when it is the other side's.
    """
    ours, theirs = score
    we_need, they_need = rules.target - ours, rules.target - theirs
    if min(we_need, they_need) <= 0:
        lead = math.inf if we_need <= 0 else -math.inf
    elif run:
        won, lost = (_chance(rules, s, 0, less_one) for s in ((ours + 1, theirs), (ours, theirs + 1)))
        return lost + (won - lost) * _next_court()[run]
    else:
        lead = (they_need - we_need) / math.sqrt(SWINGS.get(rules.game.name, 1) * (we_need + they_need - 1))
    sign = -1 if less_one else 1
    return sign * math.erfc(-sign * lead / math.sqrt(2)) / 2


@cache
def _next_court() -> dict[int, float]:
    """For each run, the chance that the next court is ours: the fixed point of playing one more hand."""
    chances = {run: float(run > 0) for run in range(-FULL_RUN, FULL_RUN + 1)}
    for _ in range(200):
        for run in range(1 - FULL_RUN, FULL_RUN):
            plain = (chances[max(run, 0) + 1] + chances[min(run, 0) - 1]) / 2
            chances[run] = COURTS / 2 + (1 - COURTS) * plain
    return chances
