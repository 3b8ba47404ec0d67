"""Reading the other hands from how they have been bid and played."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate
from random import Random

from p2p.bots.deals import Deals
from p2p.bots.lanes import LaneCount, Lanes
from p2p.bots.tactics import Tactics, Tell
from p2p.bots.tells import tells
from p2p.bots.unseen import Unseen
from p2p.engine import State, View
from p2p.engine.cards import SEATS

HALVING = 4  # so many doubts halve the odds of a deal
TRUST = 0.7  # in the weights, which were learnt from bots and must serve for anyone
THIN, WIDER = 0.3, 4  # deals that are as good as under this share of them are drawn again, from a wider pool
ODDS = [2 ** (-doubt / HALVING) for doubt in range(256)]


@cache
def weights(variety: str) -> dict[str, dict[str, float]]:
    """A variety's learnt weights, by kind of move and fact about the hand.

    Each is how many times that fact doubles the odds of the move.
    """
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
        picks = resample(doubt(tactics, view, deals), size, width, rng)
        as_good_as = width * width / sum(times * times for times in Counter(picks).values())
        if as_good_as >= THIN * width:
            break
    return deals.drawn(picks), as_good_as


def doubt(tactics: Tactics, view: View, deals: Deals) -> LaneCount:
    """How badly each deal explains what the other three have done."""
    told = tells(tactics, deals, view.state, set(SEATS) - {view.seat})
    return LaneCount.sum(
        [term for tell in told for term in doubts_raised(tactics, view.state, tell, deals.everywhere)]
    )


def doubts_raised(tactics: Tactics, state: State, tell: Tell, where: Lanes) -> Iterator[tuple[Lanes, int]]:
    """The doubts that one move raises within `where`: each is some lanes, and an amount."""
    learnt = weights(tactics.variety(state))
    rows = [learnt[kind] for kind in tell.kinds if kind in learnt]
    for fact, lanes in tell.facts.items():
        if (lanes := lanes & where) and lanes != where:
            weight = round(TRUST * HALVING * sum(row.get(fact, 0) for row in rows))
            yield (lanes, -weight) if weight <= 0 else (where ^ lanes, weight)


def resample(doubts: LaneCount, size: int, width: int, rng: Random) -> list[int]:
    """Draw `width` of `size` lanes, with replacement. The less doubt, the likelier a lane is."""
    odds = map(ODDS.__getitem__, doubts.above_least((1 << size) - 1).each(size))
    return rng.choices(range(size), cum_weights=list(accumulate(odds)), k=width)
