"""A quick search of all the cards that were chosen in one deal, made in two playouts.

A playout costs Python much the same for one lane as for thousands, so each decision takes a block of lanes in
playouts that they all share. The first weighs sampled deals by the play so far, and the second finishes the
likely ones. No block depends on another, so a decision gets the same figures alone as in any company.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from p2p.bots.deals import Deals, LaneCards
from p2p.bots.games import TACTICS
from p2p.bots.inference import doubts_raised, resample
from p2p.bots.lanes import LaneCount, Lanes, anywhere
from p2p.bots.playbook import Playbook, Strangers, TurnFacts
from p2p.bots.playout import Playout
from p2p.bots.prospect import Prospect
from p2p.bots.search import Budget, plain_cards, prospects_of
from p2p.bots.sight import Sight
from p2p.bots.tactics import Tactics, retrace
from p2p.bots.tells import card_tell
from p2p.bots.unseen import Unseen
from p2p.engine import Card, Play, View

STARTS = 1  # deals that each sample is stirred from: more would take longer than the stirring does

Blocks = dict[Card, Lanes]  # the lanes in which each card is tried


def is_choice_of_card(view: View) -> bool:
    """Whether a view is one that `survey` takes: of several cards to play, in a game that the bots know."""
    return isinstance(view.state.next, Play) and len(view.legal) > 1 and view.state.rules.game.name in TACTICS


def survey(views: Sequence[View], budget: Budget) -> list[dict[str, Prospect]]:
    """What each legal card leads to, in each view. The views are of one deal, in the order of play."""
    if not views:
        return []
    state = views[-1].state
    tactics = TACTICS[state.rules.game.name]
    plain = [plain_cards(tactics, Sight(view)) for view in views]
    each_block = (((1 << budget.deals) - 1) << number * budget.deals for number in count())
    blocks = [{card: next(each_block) for card in sorted(set(cards.values()))} for cards in plain]
    likely = _likely_deals(tactics, views, budget)
    deals = Deals.joined([each for each, own in zip(likely, blocks, strict=True) for _ in own])
    playout = tactics.playout(deals, state)
    _finish(tactics, tactics.book(state, budget.book), playout, list(zip(views, blocks, strict=True)))
    outcomes = tactics.outcomes(playout)
    found = (
        prospects_of(tactics, view, playout, outcomes, own) for view, own in zip(views, blocks, strict=True)
    )
    return [{card: own[cards[card]] for card in cards} for cards, own in zip(plain, found, strict=True)]


def _likely_deals(tactics: Tactics, views: Sequence[View], budget: Budget) -> Iterator[Deals]:
    """For each view, deals that are drawn by how well they explain what the other three had done by then."""
    size, state, rngs = budget.pool, views[-1].state, [Random(0) for _ in views]
    pools = [
        Unseen(view, state.hand_size).sample(size, rng, STARTS) for view, rng in zip(views, rngs, strict=True)
    ]
    # The last view has the lowest lanes, so that the integers get shorter as the others are passed.
    offsets, block = range(0, len(views) * size, size)[::-1], (1 << size) - 1
    playout = tactics.playout(Deals.joined(pools[::-1]), state)
    terms: list[tuple[Lanes, int]] = []
    watchers = [
        (view.seat, len(view.state.plays), block << at) for view, at in zip(views, offsets, strict=True)
    ]
    for number, (seat, _) in enumerate(retrace(playout)):
        if seen := anywhere(
            lanes for who, cards_seen, lanes in watchers if who != seat and number < cards_seen
        ):
            terms += doubts_raised(tactics, state, card_tell(tactics, playout.within(seen), number), seen)
    from_cards = LaneCount.sum(terms)
    for view, pool, offset, rng in zip(views, pools, offsets, rngs, strict=True):
        bids = (tell for tell in tactics.bid_tells(pool, view.state) if tell.seat != view.seat)
        from_bids = LaneCount.sum(
            [term for tell in bids for term in doubts_raised(tactics, state, tell, block)]
        )
        doubts = from_bids.plus(LaneCount(digit >> offset for digit in from_cards.digits), block)
        yield pool.drawn(resample(doubts, size, budget.deals, rng))


def _finish(
    tactics: Tactics, book: Playbook, playout: Playout, trials: Sequence[tuple[View, Blocks]]
) -> None:
    """Play the deal out. A view's lanes repeat the real cards, then try their own, then go by the book."""
    state, width = playout.state, playout.deals.width
    tried: dict[int, list[tuple[Card, Lanes]]] = defaultdict(list)  # by how many cards came before
    strangers = Strangers(tactics.book(state, "easy"), defaultdict(int))
    for view, blocks in trials:
        tried[len(view.state.plays)] += blocks.items()
        for seat, lanes in tactics.strangers(view, width).seats.items():
            strangers.seats[seat] |= lanes & anywhere(blocks.values())
    free, real = 0, [card for _, card in state.plays]
    for number in range(4 * state.hand_size):
        playout.show_where_due()
        card = book.card(TurnFacts(playout.within(free)), strangers) if free else LaneCards.of()
        free |= anywhere(lanes for _, lanes in tried[number])
        repeated = [(real[number], playout.everywhere ^ free)] if number < len(real) else []
        playout.play(card | LaneCards.of(*tried[number], *repeated))
