"""Advice for one decision, and a look back over a deal."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from p2p.bots.games import TACTICS
from p2p.bots.manners import lapse
from p2p.bots.prospect import Prospect
from p2p.bots.reasons import why
from p2p.bots.search import STRONG, Budget, follows_the_book, rule_of_thumb, search
from p2p.bots.sight import Sight
from p2p.bots.survey import is_choice_of_card, survey
from p2p.bots.worth import Worth
from p2p.engine import DECK, Card, IllegalMove, View
from p2p.engine.cards import team
from p2p.i18n import _

NEAR = 0.02  # points: about the noise of the search
COSTLY = 0.06
QUICK_CALL = Budget("easy", deals=512)
QUICK_CARD = Budget("tuned", deals=512, pool=4096)
SUSPECT_CALL = 0.01  # points that another call must gain in the quick search, for the strong one to be asked
NOISE = 3  # standard errors that are added to another card's gain, before it is set against `Tactics.suspect`
BY_THE_BOOK = 0.02  # points that are taken off it, if the card played is the playbook's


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
        """Whether it lost enough to be worth pointing out."""
        return self.cost >= COSTLY


def advise(view: View) -> Advice:
    """What the search of `strong` finds. The same view always gets the same advice."""
    return Opinion.considered(view).advice()


def judge(view: View, played: str) -> Judgement:
    """Weigh the move that was made against the others. The same view always gets the same figures."""
    view.check(played)
    return Opinion.considered(view).judgement(played)


def judge_sparingly(view: View, played: str) -> Judgement:
    """Judge a move as `judge` does, unless a quick search approves it: then it is taken as the best.

    Most moves are like that, and few of those are costly. Every cost that it gives is `judge`'s.
    """
    return approve([(view, played)])[0] or judge(view, played)


def approve(decisions: Sequence[tuple[View, str]]) -> list[Judgement | None]:
    """The quick search's judgement of each move, or None where another may be better.

    The decisions are of one deal, in order. Together they take a third of the time that they would apart.
    """
    for view, played in decisions:
        view.check(played)
    surveyed = iter(survey([view for view, _ in decisions if is_choice_of_card(view)], QUICK_CARD))
    judgements = []
    for view, played in decisions:
        if is_choice_of_card(view):
            prospects = next(surveyed)
            is_good = _is_good_card(view, played, prospects)
        else:
            prospects = search(view, QUICK_CALL, Random(0)).prospects
            is_good = _shortfall(prospects, played) <= SUSPECT_CALL
        opinion = Opinion(view, played, prospects, rule_of_thumb(view)) if is_good else None
        judgements.append(opinion.judgement(played) if opinion else None)
    return judgements


def _is_good_card(view: View, played: Card, prospects: Mapping[str, Prospect]) -> bool:
    """Whether no other card can gain much, noise and all. The playbook's own has the benefit of the doubt."""
    at_most = _shortfall(prospects, played, NOISE / math.sqrt(QUICK_CARD.deals))
    excess = at_most - TACTICS[view.state.rules.game.name].suspect
    return excess <= 0 or (excess <= BY_THE_BOOK and follows_the_book(view, played, STRONG.book))


def _shortfall(prospects: Mapping[str, Prospect], played: str, gaps: float = 0) -> float:
    """The most that another move gains over `played`, when each is credited with so much of their `gap`."""
    own = prospects[played]
    others = (other for other in prospects.values() if other is not own)
    return max([0, *(other.worth - own.worth + gaps * other.gap(own) for other in others)])


def review(decisions: Sequence[tuple[View, str]]) -> list[Regret]:
    """The one or two moves that cost most, worst first. Each is judged on its view, without hindsight."""
    judged = [(view, judge(view, played)) for view, played in decisions]
    regrets = [Regret(view, j.played, j.best, j.cost, j.why) for view, j in judged if j.costly]
    return sorted(regrets, key=lambda regret: -regret.cost)[:2]


class Opinion:
    """The coach's move, and the worth of each. No other is given as worth more than the coach's."""

    def __init__(self, view: View, move: str, prospects: Mapping[str, Prospect], usual: str) -> None:
        self._view, self._prospects, self._usual = view, prospects, usual  # by rule of thumb
        self._near = _near(view)
        ranked = sorted(prospects, key=lambda each: (each != move, -prospects[each].worth, each))
        self.move = move
        self.worths = {each: min(prospects[each].worth, prospects[move].worth) for each in ranked}

    @classmethod
    def considered(cls, view: View) -> Self:
        """What the strong search finds. Where the rule of thumb is as good, a learner can use that again."""
        if not view.legal:
            raise IllegalMove(_("It is not your turn."))
        found, usual = search(view, STRONG, Random(0)), rule_of_thumb(view)
        rude = usual in DECK and lapse(Sight(view), usual)
        as_good = found.prospects[found.move].worth - found.prospects[usual].worth < _near(view)
        return cls(view, usual if as_good and not rude else found.move, found.prospects, usual)

    def judgement(self, played: str) -> Judgement:
        """What the move played cost against the coach's, and why."""
        worths = {move: round(worth, 3) for move, worth in self.worths.items()}
        cost = round(worths[self.move] - worths[played], 3)
        return Judgement(played, self.move, cost, worths, self.advice(played if cost else None).why)

    def advice(self, against: str | None = None) -> Advice:
        """The coach's move, argued against this other one, or else against the likeliest mistake."""
        top, others = self.worths[self.move], list(self.worths)[1:]
        near_ties = tuple(move for move in others if top - self.worths[move] < self._near)
        against = against or self._tempting(others, near_ties)
        return Advice(self.move, near_ties, why(self._view, self.move, against, self._prospects), against)

    def _tempting(self, others: list[str], near_ties: tuple[str, ...]) -> str | None:
        """The likeliest mistake: the rule of thumb, or else the best of the worse moves."""
        different = [move for move in others if self._prospects[move] is not self._prospects[self.move]]
        return min(different, key=lambda move: (move != self._usual, move in near_ties), default=None)


def _near(view: View) -> float:
    """The points within which two moves count as equally good."""
    return NEAR * Worth(view.state, team(view.seat)).stake
