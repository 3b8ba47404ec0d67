"""Play one bot against another."""

import json
from argparse import ArgumentParser, Namespace

from cli.commands.common.options import add_game
from cli.commands.common.progress import with_progress
from cli.failure import Failure
from cli.words.phrases import titled
from p2p.bots.arena import Estimate, Tally, duel
from p2p.text import clean

EXAMPLE = "court-piece normal easy --deals 20 --seed 1"


def arguments(parser: ArgumentParser) -> None:
    add_game(parser, nargs="+")
    parser.add_argument("a", metavar="A", help="random, easy, normal, strong or exec:COMMAND")
    parser.add_argument("b", metavar="B", help="its opponent")
    parser.add_argument("--deals", metavar="N", type=int, default=100, help="decks to play (default: 100)")
    parser.add_argument("--seed", metavar="S", type=int, default=0, help="the same seed gives the same decks")


def run(args: Namespace) -> int:
    if args.deals < 1:
        raise Failure("--deals must be 1 or more.")
    tallies = duel(args.rules, args.a, args.b, args.deals, args.seed)
    *_, tally = with_progress(tallies, args.deals, "decks", lambda so_far: f"{so_far.won(0)}-{so_far.won(1)}")
    print(json.dumps(tally.to_json(), separators=(",", ":")) if args.json else _report(args, tally))
    return 0


def _report(args: Namespace, tally: Tally) -> str:
    rules = args.rules
    names = [f"{letter}: {clean(spec, 36)}" for letter, spec in (("A", args.a), ("B", args.b))]
    width = max(map(len, names))
    decks = f"{args.deals} decks, each" if args.deals > 1 else "1 deck,"
    return "\n".join(
        [
            f"{titled(rules)}: {decks} played twice, seed {args.seed}",
            "",
            f"{'':<{width}}  Hands won  Points  95% of moves within",
            *(
                f"{name:<{width}}  {tally.won(side):>9}  {tally.points(side):>6}"
                f"  {tally.p95_ms(side):>16.1f} ms"
                for side, name in enumerate(names)
            ),
            "",
            f"A's share of hands won: {_with_interval(tally.share_won, '.1%', 0, 1)}",
            f"A's points a hand: {_with_interval(tally.points_a_hand, '+.2f')}",
            _verdict(tally.points_a_hand),
        ]
    )


def _with_interval(
    estimate: Estimate, style: str, least: float = -float("inf"), most: float = float("inf")
) -> str:
    mean, margin = estimate.mean, estimate.margin
    if margin is None:
        return f"{mean:{style}}"
    low, high = max(least, mean - margin), min(most, mean + margin)
    return f"{mean:{style}} (95% interval {low:{style}} to {high:{style}})"


def _verdict(lead: Estimate) -> str:
    if lead.margin is None or abs(lead.mean) <= lead.margin:
        return "That could be a tie. More --deals would narrow the interval."
    return f"{'A' if lead.mean > 0 else 'B'} is stronger: the interval for points excludes a tie."
