"""A small neural network that learns from self-play what each card is worth, for bench/tune.py.

One deal says little about a card, so rules fitted to single results are mostly noise. The network averages
millions of them, and the rules are fitted to its answers. It never plays, and is no part of fourhand.
"""

from copy import deepcopy

import numpy as np
import torch
from torch import nn
from trials import CARD_BYTES, SUIT_BYTES, TURN_BYTES, Trials

from p2p.bots.facts import SUIT_FACTS

BATCH = 2048
KEPT = 8_000_000  # the latest positions, to learn from
TIES = 4  # of positions in which all cards did alike, one in so many is kept, and stands for the rest
SHARP = 0.04  # the gap in worth at which the network is taken to prefer a card
TRUMP, LED = (8 * CARD_BYTES + list(SUIT_FACTS).index(fact) for fact in ("trump", "led"))

_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_SPREAD = torch.from_numpy(_BITS).bfloat16().view(torch.int16).numpy().view("V16").ravel()  # by byte


class Network(nn.Module):
    """Each suit is read by the same weights, and then judged in the light of the whole position."""

    def __init__(self) -> None:
        super().__init__()
        self.suit, self.whole = nn.Linear(8 * SUIT_BYTES, 64), nn.Linear(3 * 64 + 8 * TURN_BYTES, 128)
        self.of_suit, self.of_whole = nn.Linear(64, 64, bias=False), nn.Linear(128, 64)
        self.ranks = nn.Linear(64, 13)

    def forward(self, seen: np.ndarray) -> torch.Tensor:
        suits = _unpacked(seen[:, :-TURN_BYTES]).view(len(seen), 4, -1)
        with torch.autocast("cpu", torch.bfloat16):
            read = self.suit(suits).relu_()
            trump, led = ((read * suits[:, :, fact, None]).sum(1) for fact in (TRUMP, LED))
            parts = [read.sum(1), trump, led, _unpacked(seen[:, -TURN_BYTES:])]
            whole = self.whole(torch.cat(parts, 1)).relu_()
            return self.ranks((self.of_suit(read) + self.of_whole(whole)[:, None]).relu_()).view(-1, 52)


class Teacher:
    def __init__(self, seed: int) -> None:
        torch.manual_seed(seed)
        self._rng, self._network = np.random.default_rng(seed), Network()
        self._steady = deepcopy(self._network)  # a moving average, which is the one that answers
        self._optimiser = torch.optim.AdamW(self._network.parameters(), fused=True)
        self._kept: Trials | None = None
        self._count = 0

    def study(self, trials: Trials, pace: float) -> None:
        """Keep these positions, and learn from as many again, drawn from all that are kept."""
        tied = (trials.results == trials.results[:, :1]).all(1)
        wanted = ~tied | (self._rng.random(len(tied)) < 1 / TIES)
        new = int(wanted.sum())
        self._kept = self._kept or Trials(*(np.zeros((KEPT, part.shape[1]), part.dtype) for part in trials))
        for kept, part in zip(self._kept, trials, strict=True):
            kept[(self._count + np.arange(new)) % KEPT] = part[wanted]
        self._count += new
        self._optimiser.param_groups[0]["lr"] = pace
        for _ in range(3 * new // (2 * BATCH)):
            rows = self._rng.integers(min(self._count, KEPT), size=BATCH)
            self._learn(Trials(*(part[rows] for part in self._kept)))

    @torch.no_grad()
    def worths(self, seen: np.ndarray) -> np.ndarray:
        """Of each card in each position. Only the gaps between legal cards mean anything."""
        batches = (seen[start : start + BATCH] for start in range(0, len(seen), BATCH))
        return torch.cat([self._steady(batch).float() for batch in batches]).numpy()

    def _learn(self, batch: Trials) -> None:
        """The loss is the squared error, less what playing by the network would gain."""
        cards, results = torch.from_numpy(batch.cards).long(), torch.from_numpy(batch.results).float()
        worths, tried = self._network(batch.seen).gather(1, cards).float(), (cards != cards[:, :1]).float()
        tried[:, 0] = 1
        share = tried / tried.sum(1, keepdim=True)
        errors, gains = (x - (x * share).sum(1, keepdim=True) for x in (worths - results, results))
        weight = torch.where((results == results[:, :1]).all(1), TIES, 1)
        played = (worths / SHARP + tried.log()).softmax(1)
        loss = (weight * (share * errors.square() - played * gains / 2).sum(1)).mean()
        self._optimiser.zero_grad()
        loss.backward()
        self._optimiser.step()
        for steady, latest in zip(self._steady.parameters(), self._network.parameters(), strict=True):
            steady.data.lerp_(latest.data, 0.01)


def _unpacked(packed: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(_SPREAD.take(packed).view(np.int16)).view(torch.bfloat16)
