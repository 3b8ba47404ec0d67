"""Self-play for bench/tune.py: positions as rows of bits, and what a few cards lead to in each."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np

from p2p.bots import begging, calling
from p2p.bots.deals import LaneCards
from p2p.bots.facts import SUIT_FACTS, TURN_FACTS
from p2p.bots.games import TACTICS
from p2p.bots.lanes import RANKS, SUITS, Cards, LaneCount, Lanes, anywhere, repeat, select, unless
from p2p.bots.playbook import KINDS, Playbook, Strangers, TurnFacts
from p2p.bots.playout import Playout
from p2p.bots.unseen import Unseen
from p2p.engine import DECK, OpenDeal, Rules, View

WIDTH = 16384
OTHER_CARDS = 3  # tried in each position, beside the playbook's own
SUIT_BYTES, TURN_BYTES = 15, 12
CARD_BYTES = 9  # a suit's bytes begin with 13 bits for each of `KINDS`, for the hand and for the unseen cards


class Trials(NamedTuple):
    """A row for each position. A card is its index in the deck."""

    seen: np.ndarray  # the bytes of each suit, then those of the turn
    cards: np.ndarray  # those tried; one with nothing left to try repeats the first
    results: np.ndarray  # of each of them, for the mover's team


def opening(rules: Rules, rng: Random) -> tuple[Playout, Lanes]:
    """Fresh deals at the opening lead, and the lanes in which the bidding would have led there."""
    tactics, deal = TACTICS[rules.game.name], OpenDeal.start(rules.start(0), rng.sample(DECK, 52))
    if rules.game.name == "court-piece":
        state = deal.after(deal.view().legal[0]).state
        deals = calling.fresh(state, WIDTH, rng)
        return tactics.playout(deals, state), deals.everywhere
    state = deal.after("stand").state
    if rng.random() < 0.35:  # as after a run
        state = replace(state, hand_size=rng.choice((9, 9, 9, 9, 12)))
    deals = Unseen(View(state, 0, ()), state.hand_size).sample(WIDTH, rng)
    bid = begging.stands(deals, state) | begging.gives_one(deals, state)
    return tactics.playout(deals, state), bid if state.hand_size == 6 else deals.everywhere


def turn_facts(playout: Playout) -> list[str]:
    return [*TURN_FACTS, *playout.facts()]


def positions(
    rules: Rules, book: Playbook, rng: Random
) -> Iterator[tuple[TurnFacts, Lanes, Strangers, LaneCards]]:
    """Each turn of a batch of deals, the lanes in which there is a choice, and the card that is then played.

    Each seat goes by the easy playbook in one lane of eight, so that no rule leans on how the others play.
    """
    playout, counted = opening(rules, rng)
    easy = TACTICS[rules.game.name].book(playout.state, "easy")
    strangers = Strangers(easy, {seat: repeat(1 << seat, 8, WIDTH // 8) for seat in range(4)})
    while len(playout.tricks) < playout.state.hand_size - 1:
        playout.show_where_due()
        reading = TurnFacts(playout)
        card, choices = book.card(reading, strangers), LaneCount.of(chain(*reading.turn.legal))
        yield reading, counted & choices.over(1), strangers, card
        playout.play(card)


def self_play(rules: Rules, book: Playbook, rng: Random) -> Trials:
    rows = []
    for reading, where, strangers, usual in positions(rules, book, rng):
        playout, kept = reading.turn.playout, bits(where)
        cards, untried = [usual], _without(reading.turn.legal, usual)
        while len(cards) <= OTHER_CARDS and any(map(any, untried)):
            cards.append(_any_card(untried, usual, rng))
            untried = _without(untried, cards[-1])
        results = []
        for card in cards[1:]:
            branch = _copy(playout)
            branch.play(card)
            results.append(_lead(book.finish(branch, strangers)))
        rows.append((seen(reading, where), kept, bits(playout.team_1), list(map(_index, cards)), results))
    usual_result, found = _lead(book.finish(playout, strangers)), []
    for sight, kept, team_1, cards, results in rows:
        missing = 1 + OTHER_CARDS - len(cards)
        leads = np.stack([usual_result, *results, *[usual_result] * missing], axis=1)
        cards = np.stack(cards + cards[:1] * missing, axis=1)
        found.append((sight, cards[kept], np.where(team_1[:, None], -leads, leads)[kept]))
    return Trials(*map(np.concatenate, zip(*found, strict=True)))


def seen(reading: TurnFacts, where: Lanes) -> np.ndarray:
    """What the mover can see, in a row of bytes for each lane of `where`."""
    turn, columns = reading.turn, []
    for suit in SUITS:
        runs = [cards[suit] for cards in (*(kind(turn) for kind in KINDS.values()), turn.hand, turn.unseen)]
        columns += _padded([*chain(*runs)], CARD_BYTES)
        facts = [reading.of_suits((fact, True))[suit] for fact in SUIT_FACTS]
        columns += _padded(facts, SUIT_BYTES - CARD_BYTES)
    columns += _padded([reading.of_turn((fact, True)) for fact in turn_facts(turn.playout)], TURN_BYTES)
    packed = np.frombuffer(b"".join(lanes.to_bytes(WIDTH // 8, "little") for lanes in columns), np.uint8)
    # Eight facts of eight lanes make a square of bits, which three swaps transpose (Hacker's Delight, 7-3).
    squares = packed.reshape(-1, 8, WIDTH // 8).transpose(0, 2, 1).copy().view("<u8")
    for shift, mask in ((7, 0x00AA00AA00AA00AA), (14, 0x0000CCCC0000CCCC), (28, 0x00000000F0F0F0F0)):
        swapped = (squares ^ squares >> shift) & mask
        squares ^= swapped ^ swapped << shift
    return squares.view(np.uint8).reshape(-1, WIDTH).T[bits(where)]


def duel(rules: Rules, book: Playbook, other: Playbook, rng: Random) -> tuple[float, float]:
    """The share of hands that `book` wins on duplicate deals, and its points a hand."""
    won = points = hands = 0
    for start, counted in (opening(rules, rng) for _ in range(8)):
        for side in (0, 1):
            theirs = Strangers(other, dict.fromkeys((1 - side, 3 - side), start.everywhere))
            hands += counted.bit_count()
            for lanes, awards in TACTICS[rules.game.name].outcomes(book.finish(_copy(start), theirs)):
                lead = sum(award.points if award.team == side else -award.points for award in awards)
                won += (lanes & counted).bit_count() * (lead > 0)
                points += (lanes & counted).bit_count() * lead
    return won / hands, points / hands


def bits(lanes: Lanes) -> np.ndarray:
    packed = np.frombuffer(lanes.to_bytes(WIDTH // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(bool)


def _lead(playout: Playout) -> np.ndarray:
    """Team 0's lead in each lane: in tricks, or in All Fours in points."""
    tactics = TACTICS[playout.state.rules.game.name]
    if playout.state.rules.game.name == "court-piece":
        return np.frombuffer(tactics.takings(playout)[0].each(WIDTH), np.int8)
    leads = [
        (lanes, sum(a.points * (1 - 2 * a.team) for a in won)) for lanes, won in tactics.outcomes(playout)
    ]
    return np.frombuffer(LaneCount.sum([(lanes, 16 + lead) for lanes, lead in leads]).each(WIDTH), np.int8)


def _index(card: LaneCards) -> np.ndarray:
    terms = [(card.suits[suit], 13 * suit) for suit in SUITS] + [(card.ranks[rank], rank) for rank in RANKS]
    return np.frombuffer(LaneCount.sum(terms).each(WIDTH), np.uint8)


def _any_card(cards: Cards, otherwise: LaneCards, rng: Random) -> LaneCards:
    card, left = LaneCards([0] * 4, [0] * 13), anywhere(otherwise.suits)
    for suit, rank in (divmod(index, 13) for index in rng.sample(range(52), 52)):
        lanes = cards[suit][rank] & left
        left ^= lanes
        card.suits[suit] |= lanes
        card.ranks[rank] |= lanes
    where = [anywhere(card.suits), left]
    return LaneCards(
        select([card.suits, otherwise.suits], where), select([card.ranks, otherwise.ranks], where)
    )


def _without(cards: Cards, card: LaneCards) -> Cards:
    return [[unless(cards[s][r], card.suits[s] & card.ranks[r]) for r in RANKS] for s in SUITS]


def _padded(columns: list[Lanes], size: int) -> list[Lanes]:
    assert len(columns) <= 8 * size, "there are more facts than a row has room for"
    return columns + [0] * (8 * size - len(columns))


def _copy(playout: Playout) -> Playout:
    shared = (playout.state, playout.deals, *playout.tricks)
    return deepcopy(playout, {id(fixed): fixed for fixed in shared})
