"""Advice for one decision, and a look back over a deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from p2p.bots.reasons import why
from p2p.bots.search import STRONG, best, rule_of_thumb, weigh
from p2p.engine import IllegalMove, View

NEAR = 0.02  # points: about the noise of the search
COSTLY = 0.06


@dataclass(frozen=True)
class Advice:
    move: str
    near_ties: tuple[str, ...]  # other moves that are about as good, best first
    why: str


@dataclass(frozen=True)
class Regret:
    view: View
    played: str
    better: str
    cost: float  # in points, on average over the deals that the player could not tell apart
    why: str  # the reason for `better`


@dataclass(frozen=True)
class Judgement:
    """One decision, judged on what its player could know."""

    played: str
    best: str  # what the coach would have advised
    cost: float  # the points by which `played` falls short of `best`; never negative
    worths: dict[str, float]  # the points that each legal move should gain in this deal, `best` first
    why: str  # the reason for `best`

    @property
    def costly(self) -> bool:
        """It lost enough to be worth pointing out."""
        return self.cost >= COSTLY


def advise(view: View) -> Advice:
    """What the search of `strong` finds. The same view always gets the same advice."""
    values = _values(view)
    move = _plainest(view, values)
    ranked = sorted(sorted(values), key=values.__getitem__, reverse=True)
    near_ties = tuple(other for other in ranked if other != move and values[move] - values[other] < NEAR)
    return Advice(move, near_ties, why(view, move))


def judge(view: View, played: str) -> Judgement:
    """Weigh the move that was made against the others. The same view always gets the same figures."""
    view.check(played)
    values = _values(view)
    better = _plainest(view, values)
    ranked = sorted(values, key=lambda move: (move != better, -values[move], move))
    worths = {move: round(min(values[move], values[better]), 3) for move in ranked}
    return Judgement(played, better, round(worths[better] - worths[played], 3), worths, why(view, better))


def review(decisions: Sequence[tuple[View, str]]) -> list[Regret]:
    """The one or two moves that cost most, worst first. Each is judged on its view, without hindsight."""
    judged = [(view, judge(view, played)) for view, played in decisions]
    regrets = [Regret(view, j.played, j.best, j.cost, j.why) for view, j in judged if j.costly]
    return sorted(regrets, key=lambda regret: -regret.cost)[:2]


def _plainest(view: View, values: dict[str, float]) -> str:
    """The best move, unless the rule of thumb is as good: a learner can use that one again."""
    top, usual = best(values), rule_of_thumb(view)
    return usual if values[top] - values[usual] < NEAR else top


def _values(view: View) -> dict[str, float]:
    if not view.legal:
        raise IllegalMove("It is not your turn.")
    return weigh(view, STRONG, Random(0)) if len(view.legal) > 1 else {view.legal[0]: 0.0}
