"""How a duel between two bots came out."""

from collections.abc import Iterator
from math import inf

from cli.words.phrases import as_named
from p2p.bots.arena import Estimate, Tally
from p2p.engine import Rules
from p2p.text import clean


def report(rules: Rules, bots: tuple[str, str], decks: int, seed: int, tally: Tally) -> Iterator[str]:
    names = [f"{letter}: {clean(bot, 36)}" for letter, bot in zip("AB", bots, strict=True)]
    width, lead = max(map(len, names)), tally.points_a_hand
    played = f"{decks} decks, each played twice" if decks > 1 else "1 deck, played twice"
    yield f"{as_named(rules)}: {played}, seed {seed}\n"
    yield f"{'':<{width}}  Hands won  Points  95% of moves within"
    for side, name in enumerate(names):
        won, points, quick = tally.won(side), tally.points(side), tally.p95_ms(side)
        yield f"{name:<{width}}  {won:>9}  {points:>6}  {quick:>16.1f} ms"
    yield f"\nA's share of hands won: {_with_interval(tally.share_won, '.1%', 0, 1)}"
    yield f"A's points a hand: {_with_interval(lead, '+.2f')}"
    if lead.margin is None or abs(lead.mean) <= lead.margin:
        yield "That could be a tie. More --deals would narrow the interval."
    else:
        yield f"{'A' if lead.mean > 0 else 'B'} is stronger: the interval for points excludes a tie."


def _with_interval(estimate: Estimate, style: str, least: float = -inf, most: float = inf) -> str:
    mean, margin = estimate.mean, estimate.margin
    if margin is None:
        return f"{mean:{style}}"
    low, high = max(least, mean - margin), min(most, mean + margin)
    return f"{mean:{style}} (95% interval {low:{style}} to {high:{style}})"
