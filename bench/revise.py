"""Revise one list of rules for bench/tune.py, so that it picks the cards that the teacher values most.

A new rule is grown one condition at a time by the measure of SLIPPER (Cohen and Singer, 1999). A rule, and
each of its conditions, stays only while it gains more than its rent, since every one slows the search.
"""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

import numpy as np
from trials import CARD_BYTES, SUIT_BYTES, TURN_BYTES

from p2p.bots.facts import SUIT_FACTS
from p2p.bots.playbook import KINDS, ORDERS, Condition, Pick, Rule

LONGEST = 7  # conditions in a rule
RULE = 4  # a rule's own rent, as so many conditions
OFFERED = 1 << 63  # beside a suit's facts: it has a card for the pick

Conditions = tuple[Condition, ...]
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")


@dataclass(frozen=True)
class Offers:
    """The cards that one pick could play. A column is a position, with its suits in the pick's order."""

    names: tuple[str, ...]  # of the turn's facts
    positions: np.ndarray
    turn: np.ndarray  # two rows, of 64 facts each
    suits: np.ndarray  # four rows of facts
    worths: np.ndarray  # four rows

    def among(self, wanted: np.ndarray) -> Offers:
        columns = np.flatnonzero(wanted)
        parts = (self.positions, self.turn, self.suits, self.worths)
        return Offers(self.names, *(part.take(columns, -1) for part in parts))

    def meeting(self, conditions: Conditions) -> Offers:
        asked, wanted = [0, 0, OFFERED], [0, 0, OFFERED]
        for fact, holds in conditions:
            if fact in SUIT_FACTS:
                row, bit = 2, list(SUIT_FACTS).index(fact)
            else:
                row, bit = divmod(self.names.index(fact), 64)
            asked[row] |= 1 << bit
            wanted[row] |= holds << bit
        fits = self.suits & asked[2] == wanted[2]
        fits &= (self.turn[0] & asked[0] == wanted[0]) & (self.turn[1] & asked[1] == wanted[1])
        left = self.among(fits.any(0))
        left.suits[...] *= left.suits & asked[2] == wanted[2]
        return left

    def played(self) -> np.ndarray:
        """The worth of the first card on offer in each position."""
        worths = self.worths[3]
        for row in (2, 1, 0):
            worths = np.where(self.suits[row], self.worths[row], worths)
        return worths

    def tallies(self) -> tuple[list[Condition], np.ndarray]:
        """For each further condition, what the rule would then gain in some positions and lose in others."""
        played = self.played()
        of_turn = _tally(self.turn.T.copy().view(np.uint8)[:, :TURN_BYTES], played)[:, : len(self.names)]
        found = [of_turn, _tally(np.ones((len(played), 1), np.uint8), played)[:, :1] - of_turn]
        for facts in (self.suits, ~self.suits * (self.suits != 0)):
            firsts = facts.copy()  # a fact counts for the first suit that has it
            firsts[1:] &= ~np.bitwise_or.accumulate(facts[:3])
            cells = np.flatnonzero(firsts)
            packed = firsts.take(cells)[:, None].view(np.uint8)[:, : SUIT_BYTES - CARD_BYTES]
            found.append(_tally(packed, self.worths.take(cells))[:, : len(SUIT_FACTS)])
        conditions = [
            (f, holds) for facts in (self.names, SUIT_FACTS) for holds in (True, False) for f in facts
        ]
        return conditions, np.concatenate(found, 1).clip(0)


class Reviser:
    """`seen` holds positions at one place in the trick, and `worths` what each card is worth in them."""

    def __init__(
        self, names: list[str], seen: np.ndarray, worths: np.ndarray, picks: list[Pick], rng: Random
    ):
        self.offers = {pick: _offers(tuple(names), seen, worths, pick) for pick in picks}
        self.rng, self.size = rng, len(seen)

    def revised(self, rules: tuple[Rule, ...], tries: int, rent: float) -> tuple[Rule, ...]:
        """Go down the list: mend or drop each rule but the last, and try new ones above it."""
        belows = [self.results(rules[-1:])]
        for rule in rules[-2::-1]:
            belows.insert(0, self.results((rule,), belows[0]))
        spots = self.rng.choices(range(len(rules)), k=tries)
        kept: list[Rule] = []
        reach = np.ones(self.size, bool)

        def keep(pick: Pick, merit: float, conditions: Conditions) -> None:
            if merit > 0:
                kept.append(Rule(pick, conditions))
                reach[self.offers[pick].meeting(conditions).positions] = False

        for index, rule in enumerate(rules):
            for pick in self.rng.choices(list(self.offers), k=spots.count(index)):
                gains = self._gains(pick, reach, belows[index])
                keep(pick, *_mended(gains, self._grown(gains, rent), rent))
            if index < len(rules) - 1:
                gains = self._gains(rule.pick, reach, belows[index + 1])
                keep(rule.pick, *_mended(gains, rule.conditions, rent))
        return (*kept, rules[-1])

    def results(self, rules: tuple[Rule, ...], otherwise: np.ndarray | None = None) -> np.ndarray:
        """The worth of the card that these rules pick in each position."""
        results = np.zeros(self.size, np.float32) if otherwise is None else otherwise.copy()
        for rule in reversed(rules):
            offers = self.offers[rule.pick].meeting(rule.conditions)
            results[offers.positions] = offers.played()
        return results

    def _gains(self, pick: Pick, reach: np.ndarray, otherwise: np.ndarray) -> Offers:
        offers = self.offers[pick]
        differs = (offers.worths != otherwise[offers.positions]) & (offers.suits != 0)
        gains = offers.among(reach[offers.positions] & differs.any(0))
        gains.worths[...] -= otherwise[gains.positions]
        return gains

    def _grown(self, gains: Offers, rent: float) -> Conditions:
        conditions: Conditions = ()
        best = (-np.inf, conditions)
        while len(conditions) < LONGEST - 1:
            options, (gain, loss) = gains.tallies()
            promise = np.where(gain > 3 * RULE * rent, np.sqrt(gain) - np.sqrt(loss), -np.inf)
            promise[gain + loss > 0.97 * (gain + loss).max()] = -np.inf  # it would change nothing
            choice = self.rng.choice(np.argsort(-promise)[: (16, 3, 1)[min(len(conditions), 2)]])
            if promise[choice] == -np.inf:
                break
            conditions, gains = (*conditions, options[choice]), gains.meeting((options[choice],))
            best = max(best, (gain[choice] - loss[choice] - rent * len(conditions), conditions))
        return best[1]


def _mended(gains: Offers, conditions: Conditions, rent: float) -> tuple[float, Conditions]:
    """The best rule within two steps, each of which drops a condition, adds one, or does both."""
    best = (-np.inf, conditions)
    for _ in range(2):
        conditions = best[1]
        for fewer in (conditions, *(conditions[:n] + conditions[n + 1 :] for n in range(len(conditions)))):
            left, price = gains.meeting(fewer), rent * (RULE + len(fewer))
            best = max(best, (left.played().sum() - price, fewer))
            options, (gain, loss) = left.tallies()
            choice = (gain - loss).argmax()
            if len(fewer) < LONGEST and gain[choice] - loss[choice] - price - 1.01 * rent > best[0]:
                best = (gain[choice] - loss[choice] - price - rent, (*fewer, options[choice]))
        if best[1] == conditions or best[0] < -2 * rent:
            break
    return best


def _offers(names: tuple[str, ...], seen: np.ndarray, worths: np.ndarray, pick: Pick) -> Offers:
    ranks, start = np.array(ORDERS[pick[0]]), 13 * list(KINDS).index(pick[1])
    suits = seen[:, :-TURN_BYTES].reshape(len(seen), 4, SUIT_BYTES)
    cards = np.unpackbits(suits[:, :, :CARD_BYTES], axis=2, bitorder="little")[:, :, start + ranks]
    offered, first = cards.any(2), cards.argmax(2)
    order = np.argsort(np.where(offered, first, 13), axis=1, kind="stable")
    facts = (_words(suits[:, :, CARD_BYTES:], 1)[:, :, 0] | OFFERED) * offered
    worth = np.take_along_axis(worths, ranks[first] + 13 * np.arange(4), 1)
    in_order = (np.take_along_axis(part, order, 1).T for part in (facts, worth))
    return Offers(names, np.arange(len(seen)), _words(seen[:, -TURN_BYTES:], 2).T, *in_order).meeting(())


def _words(packed: np.ndarray, count: int) -> np.ndarray:
    words = np.zeros((*packed.shape[:-1], 8 * count), np.uint8)
    words[..., : packed.shape[-1]] = packed
    return words.view("<u8")


def _tally(packed: np.ndarray, gains: np.ndarray) -> np.ndarray:
    """For each bit of the rows of `packed`, the sum of the gains where it is set, and that of the losses."""
    side, size = 256 * (gains < 0), np.abs(gains, dtype=float)
    return np.concatenate(
        [np.bincount(byte + side, size, 512).reshape(2, 256) @ _BITS for byte in packed.T], 1
    )
