"""Self-play for bench/tune.py: positions, and what each card that a rule could pick leads to in them."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import permutations
from random import Random

from p2p.bots import begging, calling
from p2p.bots.deals import Played
from p2p.bots.facts import SUIT_FACTS, TURN_FACTS
from p2p.bots.games import TACTICS
from p2p.bots.lanes import SUITS, Count, Lanes, anywhere, meet, only, select, unless
from p2p.bots.playbook import ORDERS, Pick, Playbook, Reading
from p2p.bots.playout import Playout
from p2p.bots.unseen import Unseen
from p2p.engine import DECK, OpenDeal, Rules, View

WIDTH = 65536
DIGITS = 4  # of a result

Columns = dict[object, list[Lanes]]


def opening(rules: Rules, rng: Random) -> tuple[Playout, Lanes]:
    """Fresh deals at the opening lead, and the lanes in which the bidding would have led there."""
    tactics, deal = TACTICS[rules.game.name], OpenDeal.start(rules.start(0), rng.sample(DECK, 52))
    if rules.game.name == "court-piece":
        state = deal.after(deal.view().legal[0]).state
        deals = calling.fresh(state, WIDTH, rng)
        return tactics.playout(deals, state), deals.everywhere
    state = deal.after("stand").state
    if rng.random() < 0.4:  # as after a run
        state = replace(state, hand_size=9)
    deals = Unseen(View(state, 0, ()), state.hand_size).sample(WIDTH, rng)
    bid = begging.stands(deals, state) | begging.gives_one(deals, state)
    return tactics.playout(deals, state), bid if state.hand_size == 6 else deals.everywhere


def result(playout: Playout, team_1: Lanes) -> Count:
    """What the team named in each lane took: tricks, or in All Fours its lead in Jack and Game plus 4."""
    tactics = TACTICS[playout.state.rules.game.name]
    teams = [playout.everywhere ^ team_1, team_1]
    if playout.state.rules.game.name == "court-piece":
        rows = [(count.digits + [0] * DIGITS)[:DIGITS] for count in tactics.takings(playout)]
        return Count(select(rows, teams))
    count = Count([0] * DIGITS)
    for lanes, awards in tactics.outcomes(playout):
        lead = sum(a.points * (1 - 2 * a.team) for a in awards if a.name not in ("high", "low"))
        count.add(lanes & teams[0], 4 + max(-4, min(4, lead)))
        count.add(lanes & teams[1], 4 - max(-4, min(4, lead)))
    return count


def duel(rules: Rules, book: Playbook, other: Playbook, rng: Random) -> tuple[float, float]:
    """The share of hands that `book` wins on duplicate deals, and its points a hand."""
    start, counted = opening(rules, rng)
    won = points = 0
    for side in (0, 1):
        playout = _copy(start)
        while not playout.over:
            playout.show_where_due()
            reading, ours = Reading(playout), playout.team_1 ^ (0 if side else playout.everywhere)
            cards, teams = (book.card(reading), other.card(reading)), [ours, playout.everywhere ^ ours]
            playout.play(
                Played(select([c.suits for c in cards], teams), select([c.ranks for c in cards], teams))
            )
        for lanes, awards in TACTICS[rules.game.name].outcomes(playout):
            lead = sum(award.points if award.team == side else -award.points for award in awards)
            won += (lanes & counted).bit_count() * (lead > 0)
            points += (lanes & counted).bit_count() * lead
    return won / 2 / counted.bit_count(), points / 2 / counted.bit_count()


@dataclass
class Positions:
    """Positions at one place in the trick, a lane each. `columns` holds, by key:

    a fact: where it holds, in one entry or by suit; a pick: by suit, where there is such a card;
    (pick, suit): the digits of that card's result; (pick, one, other): where suit `one` is picked first.
    """

    width: int = 0
    columns: Columns = field(default_factory=dict)

    def extend(self, columns: Columns, width: int) -> None:
        for key, column in columns.items():
            old = self.columns.get(key, [0] * len(column))
            self.columns[key] = [a | b << self.width for a, b in zip(old, column, strict=True)]
        self.width += width


def self_play(rules: Rules, book: Playbook, picks: list[list[Pick]], rng: Random) -> list[Positions]:
    """By place, the positions of a batch of deals in which the choice of card made a difference."""
    playout, counted = opening(rules, rng)
    found = [Positions() for _ in picks]
    while len(playout.tricks) < playout.state.hand_size - 1:
        playout.show_where_due()
        reading = Reading(playout)
        card, place = book.card(reading), reading.turn.place
        columns, matters = _try_every_pick(reading, book, picks[place], card)
        squeeze = _squeezer(matters & counted)
        kept = {key: [lanes and squeeze(lanes) for lanes in column] for key, column in columns.items()}
        found[place].extend(kept, (matters & counted).bit_count())
        playout.play(card)
    return found


def _try_every_pick(
    reading: Reading, book: Playbook, picks: list[Pick], usual: Played
) -> tuple[Columns, Lanes]:
    playout = reading.turn.playout
    columns: Columns = {fact: reading.of_suits((fact, True)) for fact in SUIT_FACTS}
    columns |= {fact: [reading.of_turn((fact, True))] for fact in (*TURN_FACTS, *playout.facts())}
    cards = {}
    for pick in picks:
        offers = columns[pick] = reading.offers(pick)
        for suit in SUITS:
            cards[pick, suit] = reading.card({pick: [offers[s] if s == suit else 0 for s in SUITS]})
            columns[pick, suit] = [0] * DIGITS
        for one, other in permutations(SUITS, 2):
            first = seen = 0
            for rank in ORDERS[pick[0]]:
                ours, theirs = cards[pick, one].ranks[rank], cards[pick, other].ranks[rank]
                first |= unless(ours, seen if one < other else seen | theirs)
                seen |= theirs
            columns[pick, one, other] = [first]

    # Each pass plays, in every lane, one card that has not been tried there yet.
    untried = {key: card.suits[key[1]] for key, card in cards.items()}
    matters, baseline = 0, None
    while any(untried.values()):
        left, shares = playout.everywhere, []
        for lanes in untried.values():
            shares.append(lanes & left)
            left ^= shares[-1]
        tried = [*cards.values(), usual]
        card = Played(
            *(select([getattr(c, part) for c in tried], [*shares, left]) for part in ("suits", "ranks"))
        )
        branch = _copy(playout)
        branch.play(card)
        digits = result(book.finish(branch), playout.team_1).digits
        baseline = baseline or digits
        matters |= anywhere(a ^ b for a, b in zip(baseline, digits, strict=True))
        for (pick, suit), lanes in untried.items():
            same = lanes & card.suits[suit] & meet(card.ranks, cards[pick, suit].ranks)
            columns[pick, suit] = [
                a | b for a, b in zip(columns[pick, suit], only(digits, same), strict=True)
            ]
            untried[pick, suit] ^= same
    return columns, matters


def _copy(playout: Playout) -> Playout:
    shared = (playout.deals, playout.state, *playout.tricks)
    return deepcopy(playout, {id(thing): thing for thing in shared})


def _squeezer(keep: Lanes):
    """A function that drops the lanes outside `keep` and closes the gaps ("compress" in Hacker's Delight)."""
    everywhere, steps = (1 << WIDTH) - 1, [1 << n for n in range((WIDTH - 1).bit_length())]
    mask, gaps, moves = keep, (everywhere ^ keep) << 1 & everywhere, []
    for step in steps:
        odd = gaps
        for shift in steps:
            odd ^= odd << shift & everywhere
        moves.append(odd & mask)
        mask = mask ^ moves[-1] | moves[-1] >> step
        gaps = unless(gaps, odd)

    def squeeze(lanes: Lanes) -> Lanes:
        lanes &= keep
        for step, move in zip(steps, moves, strict=True):
            moving = lanes & move
            lanes = lanes ^ moving | moving >> step
        return lanes

    return squeeze
