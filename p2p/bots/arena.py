"""Two bots on duplicate deals: each deck is played twice, so that both sides get the same luck."""

import math
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from p2p.bots.bot import Bot
from p2p.bots.levels import make_bot
from p2p.engine import DECK, Card, OpenDeal, Rules
from p2p.engine.cards import SEATS, seat_after, team


class Hand(NamedTuple):
    """How one hand from 0–0 ended. Where only courts score, only the run shows who won a plain hand."""

    score: tuple[int, int]
    run: tuple[int, int] = (0, 0)

    def won_by(self, side: int) -> bool:
        return self.score[side] > self.score[1 - side] or self.run[side] > 0


@dataclass(frozen=True)
class Estimate:
    """A mean, and the half-width of its 95% interval. One deck gives no interval."""

    mean: float
    margin: float | None

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        """The estimate from these independent trials."""
        if len(values) < 2:
            return cls(values[0], None)
        error = statistics.stdev(values) / math.sqrt(len(values))
        # A few decks may all end alike and show no spread. The rule of three bounds what they could miss.
        return cls(statistics.fmean(values), max(_student(len(values) - 1) * error, 3 / len(values)))


@dataclass
class Tally:
    """The results so far. Index 0 is bot A. Intervals treat a deck, with its two hands, as one trial."""

    decks: list[tuple[Hand, Hand]] = field(default_factory=list)
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))

    def won(self, side: int) -> int:
        """The hands that this bot won."""
        return sum(hand.won_by(side) for deck in self.decks for hand in deck)

    def points(self, side: int) -> int:
        return sum(hand.score[side] for deck in self.decks for hand in deck)

    def p95_ms(self, side: int) -> float:
        """The 95th percentile of this bot's time for a move, in milliseconds."""
        times = sorted(self.seconds[side])
        return round(1000 * times[math.ceil(0.95 * len(times)) - 1], 3) if times else 0.0

    @property
    def share_won(self) -> Estimate:
        """The share of the hands that bot A won."""
        return Estimate.of([sum(hand.won_by(0) for hand in deck) / 2 for deck in self.decks])

    @property
    def points_a_hand(self) -> Estimate:
        """Bot A's points less bot B's, for each hand."""
        return Estimate.of([sum(a - b for (a, b), _ in deck) / 2 for deck in self.decks])

    def to_json(self) -> dict[str, object]:
        return {
            "deals": len(self.decks),
            "won": [self.won(0), self.won(1)],
            "points": [self.points(0), self.points(1)],
            "p95_ms": [self.p95_ms(0), self.p95_ms(1)],
        }


def duel(
    rules: Rules, a: str, b: str, deals: int, seed: int, clock: Callable[[], float] = time.perf_counter
) -> Iterator[Tally]:
    """Play bot `a` against bot `b`, yielding the tally after each deck."""
    decks, tally = Random(f"decks {seed}"), Tally()
    with ExitStack() as stack:
        bots = [stack.enter_context(closing(make_bot((a, b)[team(s)], 4 * seed + s))) for s in SEATS]
        for number in range(deals):
            deck = decks.sample(DECK, len(DECK))
            # Moving the dealer on by one hands each team the other's cards, and no bot changes seat.
            first, second = (
                _play(rules, seat_after(number, places), deck, bots, tally, clock) for places in (0, 1)
            )
            tally.decks.append((first, second))
            yield tally


def _play(
    rules: Rules, dealer: int, deck: list[Card], bots: list[Bot], tally: Tally, clock: Callable[[], float]
) -> Hand:
    """Play one hand, and add each move's time to the tally."""
    deal = OpenDeal.start(rules.start(dealer), deck)
    while (seat := deal.state.to_move) is not None:
        began = clock()
        move = bots[seat].choose(deal.view())
        tally.seconds[team(seat)].append(clock() - began)
        deal = deal.after(move)
    return Hand(deal.state.score, deal.state.run)


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: tabled for the first few, then a series in 1/freedom."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
