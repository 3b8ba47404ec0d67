"""Advice for one decision, and a look back over a deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from p2p.bots.manners import lapse
from p2p.bots.reasons import why
from p2p.bots.search import STRONG, Budget, follows_the_book, rule_of_thumb, search
from p2p.bots.sight import Sight
from p2p.bots.worth import Worth
from p2p.engine import DECK, IllegalMove, View
from p2p.engine.cards import team

NEAR = 0.02  # points: about the noise of the search
COSTLY = 0.06
QUICK = Budget("easy", deals=512)
SUSPECT = 0.01  # points that another move must gain in the quick search, for the strong one to be asked


@dataclass(frozen=True)
class Advice:
    """The move that the coach would make, and its reason."""

    move: str
    near_ties: tuple[str, ...]  # other moves that are about as good, best first
    why: str
    against: str | None = None  # the move that `why` compares it with


@dataclass(frozen=True)
class Regret:
    """A costly move, with the one that was better."""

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
    why: str  # the reason for `best`, and against `played` if that cost anything

    @property
    def costly(self) -> bool:
        """It lost enough to be worth pointing out."""
        return self.cost >= COSTLY


def advise(view: View) -> Advice:
    """What the search of `strong` finds. The same view always gets the same advice."""
    return Opinion(view).advice()


def judge(view: View, played: str) -> Judgement:
    """Weigh the move that was made against the others. The same view always gets the same figures."""
    view.check(played)
    return Opinion(view).judgement(played)


def judge_sparingly(view: View, played: str) -> Judgement:
    """Like `judge`, but a move that the playbook and a quick search both approve is taken as the best.

    Most moves are like that, and few of those are costly. Every cost that it gives is `judge`'s.
    """
    view.check(played)
    if follows_the_book(view, played, STRONG.book):
        quick = Opinion(view, QUICK)
        if quick.shortfall(played) <= SUSPECT:
            quick.prefer(played)
            return quick.judgement(played)
    return judge(view, played)


def review(decisions: Sequence[tuple[View, str]]) -> list[Regret]:
    """The one or two moves that cost most, worst first. Each is judged on its view, without hindsight."""
    judged = [(view, judge(view, played)) for view, played in decisions]
    regrets = [Regret(view, j.played, j.best, j.cost, j.why) for view, j in judged if j.costly]
    return sorted(regrets, key=lambda regret: -regret.cost)[:2]


class Opinion:
    """The coach's move, and the worth of each. A lead that is within the noise is not held against it."""

    def __init__(self, view: View, budget: Budget = STRONG) -> None:
        if not view.legal:
            raise IllegalMove("It is not your turn.")
        verdict = search(view, budget, Random(0))
        self._view, self._prospects, self._usual = view, verdict.prospects, rule_of_thumb(view)
        self._near = NEAR * Worth(view.state, team(view.seat)).stake
        found = {move: prospect.worth for move, prospect in verdict.prospects.items()}

        # Where the rule of thumb is as good, a learner can use that one again.
        rude = self._usual in DECK and lapse(Sight(view), self._usual)
        as_good = found[verdict.move] - found[self._usual] < self._near
        self.prefer(self._usual if as_good and not rude else verdict.move)

    def prefer(self, best: str) -> None:
        """Make this the coach's move. No other is then worth more."""
        found = {move: prospect.worth for move, prospect in self._prospects.items()}
        ranked = sorted(found, key=lambda move: (move != best, -found[move], move))
        self.move, self.worths = best, {move: min(found[move], found[best]) for move in ranked}

    def shortfall(self, move: str) -> float:
        """The points by which the search found any other move better, noise and all."""
        return max(prospect.worth for prospect in self._prospects.values()) - self._prospects[move].worth

    def judgement(self, played: str) -> Judgement:
        worths = {move: round(worth, 3) for move, worth in self.worths.items()}
        cost = round(worths[self.move] - worths[played], 3)
        return Judgement(played, self.move, cost, worths, self.advice(played if cost else None).why)

    def advice(self, against: str | None = None) -> Advice:
        top, others = self.worths[self.move], list(self.worths)[1:]
        near_ties = tuple(move for move in others if top - self.worths[move] < self._near)
        against = against or self._tempting(others, near_ties)
        return Advice(self.move, near_ties, why(self._view, self.move, against, self._prospects), against)

    def _tempting(self, others: list[str], near_ties: tuple[str, ...]) -> str | None:
        """The likeliest mistake: the rule of thumb, or else the best of the worse moves."""
        different = [move for move in others if self._prospects[move] is not self._prospects[self.move]]
        return min(different, key=lambda move: (move != self._usual, move in near_ties), default=None)
