"""Reading the other hands from how they have been bid and played."""

import json
from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import accumulate
from random import Random

from p2p.bots.deals import Deals
from p2p.bots.lanes import LaneCount
from p2p.bots.tactics import Tactics
from p2p.bots.tells import tells
from p2p.bots.unseen import Unseen
from p2p.engine import View
from p2p.engine.cards import SEATS

HALVING = 4  # so many doubts halve the odds of a deal
TRUST = 0.7  # in the weights, which were learnt from bots and must serve for anyone
THIN, WIDER = 0.3, 4  # deals that are as good as under this share of them are drawn again, from a wider pool
ODDS = [2 ** (-doubt / HALVING) for doubt in range(256)]


@cache
def weights(variety: str) -> dict[str, dict[str, float]]:
    """By kind of move and fact about the hand: how many times that fact doubles the odds of the move."""
    return dict(json.loads((files("p2p.bots") / "weights" / f"{variety}.json").read_bytes()))


def likely_deals(tactics: Tactics, view: View, width: int, pool: int, rng: Random) -> tuple[Deals, float]:
    """Deals that fit the view, drawn from a larger pool by importance resampling.

    With them comes how many independent deals they are as good as, which is fewer where few fit well.
    """
    unseen = Unseen(view, view.state.hand_size)
    if not pool:
        return unseen.sample(width, rng), width
    for size in (pool, WIDER * pool):
        deals = unseen.sample(size, rng)
        doubts = doubt(tactics, view, deals).above_least(deals.everywhere).each(size)
        picks = rng.choices(range(size), cum_weights=list(accumulate(map(ODDS.__getitem__, doubts))), k=width)
        as_good_as = width * width / sum(times * times for times in Counter(picks).values())
        if as_good_as >= THIN * width:
            break
    return deals.drawn(picks), as_good_as


def doubt(tactics: Tactics, view: View, deals: Deals) -> LaneCount:
    """How badly each deal explains what the other three have done."""
    learnt, terms = weights(tactics.variety(view.state)), []
    for tell in tells(tactics, deals, view.state, set(SEATS) - {view.seat}):
        rows = [learnt[kind] for kind in tell.kinds if kind in learnt]
        for fact, where in tell.facts.items():
            if where and where != deals.everywhere:
                weight = round(TRUST * HALVING * sum(row.get(fact, 0) for row in rows))
                terms.append((where, -weight) if weight <= 0 else (deals.everywhere ^ where, weight))
    return LaneCount.sum(terms)
