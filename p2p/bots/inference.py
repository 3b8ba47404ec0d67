"""Reading the other hands from how they have been bid and played."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from p2p.bots.deals import SUIT_AND_RANK, Deals, Played
from p2p.bots.lanes import RANKS, SUITS, Count, Lanes, Run, meet, unless
from p2p.bots.playbook import Pick, Reading
from p2p.bots.tactics import Tactics, retrace
from p2p.bots.unseen import Unseen
from p2p.engine import DECK, Card, View

ODDS = [2 ** (-doubt / 2) for doubt in range(256)]  # two doubts halve the odds of a deal

# Cards that some player would choose, whatever their style. The others come from the middle of a suit.
THINKABLE: tuple[Pick, ...] = (("lowest", "card"), ("highest", "card"), ("lowest", "winner"))


@dataclass(frozen=True)
class Doubts:
    """What it counts against a hand that its player chose a card which…"""

    tuned_only: int  # the tuned playbook would choose from that hand, and the easy one would not
    easy_only: int
    thinkable: int  # neither would choose
    odd: int  # is not even thinkable


LEADING, FOLLOWING = Doubts(1, 2, 5, 9), Doubts(2, 3, 8, 11)


def likely_deals(tactics: Tactics, view: View, width: int, pool: int, rng: Random) -> tuple[Deals, float]:
    """Deals that fit the view, drawn from a larger pool by importance resampling.

    With them comes how many independent deals they are as good as, which is fewer where few fit well.
    """
    unseen = Unseen(view, view.state.hand_size)
    if not pool:
        return unseen.sample(width, rng), width
    deals = unseen.sample(pool, rng)
    doubts = doubt(tactics, view, deals).each(pool)
    picks = rng.choices(range(pool), cum_weights=list(accumulate(map(ODDS.__getitem__, doubts))), k=width)
    repeats = sum(times * times for times in Counter(picks).values())
    return deals.drawn(picks), width * width / repeats


def doubt(tactics: Tactics, view: View, deals: Deals) -> Count:
    """How badly each deal explains what the other three have done."""
    state, doubts = view.state, Count()
    tactics.doubt_bids(doubts, deals, state)
    playout = tactics.playout(deals, state)
    for seat, card in retrace(playout):
        if seat == view.seat:
            continue
        reading, costs = Reading(playout), FOLLOWING if playout.trick else LEADING
        tuned, easy, thinkable = explain(tactics, reading, card)
        neither = deals.everywhere ^ (tuned | easy)
        doubts.add(unless(tuned, easy), costs.tuned_only)
        doubts.add(unless(easy, tuned), costs.easy_only)
        doubts.add(neither & thinkable, costs.thinkable)
        doubts.add(unless(neither, thinkable), costs.odd)
    return doubts


def explain(tactics: Tactics, reading: Reading, card: Card) -> tuple[Lanes, Lanes, Lanes]:
    """Where this card, or its equal, is the tuned playbook's choice, the easy one's, and thinkable."""
    suit, equals = SUIT_AND_RANK[card][0], _equals(tactics, reading, card)

    def matches(chosen: Played) -> Lanes:
        return chosen.suits[suit] & meet(chosen.ranks, equals)

    thinkable = 0
    for pick in THINKABLE:
        offers = [reading.offers(pick)[s] if s == suit else 0 for s in SUITS]
        thinkable |= matches(reading.card({pick: offers}))
    state = reading.turn.playout.state
    tuned, easy = (matches(tactics.book(state, level).card(reading)) for level in ("tuned", "easy"))
    return tuned, easy, thinkable


def _equals(tactics: Tactics, reading: Reading, card: Card) -> Run:
    """For each rank, the lanes in which nothing that matters lies between it and `card`."""
    turn, (suit, rank) = reading.turn, SUIT_AND_RANK[card]
    beats, equals = turn.playout.beats, [0] * 13
    equals[rank] = turn.everywhere
    for others in (RANKS[rank + 1 :], RANKS[:rank][::-1]):
        clear = turn.everywhere
        for other in others:
            clear = unless(
                clear, turn.unseen[suit][other] | (beats[other] ^ beats[rank]) & turn.best_suit[suit]
            )
            if tactics.alike(card, DECK[13 * suit + other], turn.playout.state):
                equals[other] = clear
    return equals
