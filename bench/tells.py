"""Learn what moves give away, from hands that bench/hands.py kept, and write it to p2p/bots/weights.

    uv run --with numpy python bench/tells.py hands.jsonl more.jsonl
    uv run --with numpy python bench/tells.py --test other.jsonl

In each position the true deal is hidden among sampled ones, and the weights are fitted to pick it out
(softmax regression, by Adagrad). The score is how many bits likelier they make it. Nothing is learnt from
the rival's moves.
"""

import argparse
import json
import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from hands import read

import p2p.bots
from p2p.bots.deals import Deals, LaneCards
from p2p.bots.games import TACTICS
from p2p.bots.inference import weights
from p2p.bots.lanes import either
from p2p.bots.tells import tells
from p2p.bots.unseen import Unseen
from p2p.engine import OpenDeal

WIDTH = 1024
STEP, EPOCHS = 0.05, 6
PRIOR = 60  # how hard the weights are pulled towards nothing
BIDS = 3  # their weights may be this much larger: a bid is of one kind, where a card is of five or six
WAYS = ("card", "leads", "follows", "trumps", "throws")  # how each kind of card begins

Numbers = dict[tuple[str, str], int]  # of the weight for each kind of move and fact


@dataclass
class Position:
    lanes: np.ndarray  # a row of packed bits for each fact of each move; lane 0 is the true deal
    rows: np.ndarray  # which row…
    columns: np.ndarray  # …each weight bears on

    def bits_and_slope(self, learnt: np.ndarray) -> tuple[float, np.ndarray]:
        facts = np.unpackbits(self.lanes, axis=1, bitorder="little").astype(np.float32)
        by_row = np.bincount(self.rows, learnt[self.columns], len(facts)).astype(np.float32)
        odds = np.exp2((scores := by_row @ facts) - scores.max())
        odds /= odds.sum()
        slope = np.bincount(self.columns, (facts[:, 0] - facts @ odds)[self.rows], len(learnt))
        return math.log2(WIDTH * max(odds[0], 1e-30)), slope


def with_the_truth(deal: OpenDeal, seat: int, rng: Random) -> Deals:
    state = deal.state
    held = [*state.plays, *([(state.hider, deal.hidden)] if deal.hidden else [])]
    true = Deals.of([[*h, *(c for by, c in held if by == s)] for s, h in enumerate(deal.hands)], state.trump)
    deals = Unseen(deal.view(seat), state.hand_size).sample(WIDTH, rng)
    others = deals.changed(WIDTH, lambda lanes: lanes & ~1)
    hands = [list(map(either, *pair)) for pair in zip(true.hands, others.hands, strict=True)]
    if not deal.hidden:
        return Deals(WIDTH, hands, deals.trumps, deals.hidden)
    card, rest = LaneCards.of((deal.hidden, 1)), others.hidden
    return Deals(WIDTH, hands, []).hiding(
        LaneCards(either(card.suits, rest.suits), either(card.ranks, rest.ranks))
    )


def position(deal: OpenDeal, seat: int, watched: set[int], numbers: Numbers, rng: Random) -> Position | None:
    lanes, links = [], []
    for tell in tells(
        TACTICS[deal.state.rules.game.name], with_the_truth(deal, seat, rng), deal.state, watched
    ):
        for fact, where in tell.facts.items():
            if 0 < where.bit_count() < WIDTH:
                links += [(len(lanes), numbers[kind, fact]) for kind in tell.kinds]
                lanes.append(np.frombuffer(where.to_bytes(WIDTH // 8, "little"), np.uint8))
    return Position(np.array(lanes), *np.array(links, np.int32).T) if lanes else None


def fitted(positions: list[Position], scales: np.ndarray, rng: Random) -> np.ndarray:
    size = len(scales)
    learnt, squares, mean = np.zeros(size), np.full(size, 0.1), np.zeros(size)
    for epoch in range(EPOCHS):
        for one in rng.sample(positions, len(positions)):
            slope = one.bits_and_slope(learnt)[1] - PRIOR / len(positions) * learnt / scales**2
            squares += slope**2
            learnt += STEP * scales * slope / np.sqrt(squares)
        if epoch >= EPOCHS // 2:
            mean += learnt / (EPOCHS - EPOCHS // 2)
    return mean


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn what moves give away, or test what was learnt.")
    parser.add_argument("hands", nargs="+", type=Path, help="all of one variety of game")
    parser.add_argument("--test", action="store_true")
    parser.add_argument("--each", type=int, default=4, help="positions from each hand")
    args = parser.parse_args()
    rng, positions, numbers = Random(1), [], defaultdict(lambda: len(numbers))
    for seats, deals in read(args.hands):
        playing = [deal for deal in deals[:-6] if deal.state.trick]
        watched = {seat for seat, name in enumerate(seats) if args.test or name != "rival"}
        for deal in rng.sample(playing, min(args.each, len(playing))):
            seat = rng.choice(sorted({0, 1, 2, 3} - watched) or range(4))
            positions.append(position(deal, seat, watched - {seat}, numbers, rng))
    variety, positions = (
        TACTICS[deal.state.rules.game.name].variety(deal.state),
        list(filter(None, positions)),
    )
    if args.test:
        learnt = np.array([weights(variety).get(kind, {}).get(fact, 0) for kind, fact in numbers])
    else:
        scales = np.array([1 if kind.split()[0] in WAYS else BIDS for kind, _ in numbers])
        learnt, table = fitted(positions, scales, rng), defaultdict(dict)
        for (kind, fact), number in sorted(numbers.items()):
            if abs(learnt[number]) >= 0.03:
                table[kind][fact] = round(learnt[number], 2)
        lines = ",\n".join(f"{json.dumps(kind)}: {json.dumps(row)}" for kind, row in table.items())
        (Path(p2p.bots.__file__).parent / "weights" / f"{variety}.json").write_text(f"{{\n{lines}\n}}\n")
    bits = [one.bits_and_slope(learnt)[0] for one in positions]
    print(f"{variety}: {np.mean(bits):.2f} bits, over {len(bits)} positions")


if __name__ == "__main__":
    main()
