"""How often a bot plays a card that makes a partner wince, of the times that it could.

    uv run python bench/manners.py hokm normal strong rival --chances 300
    uv run python bench/manners.py hokm --price 100

The positions come from deals that `easy` plays, so every bot meets the same ones. `--price` finds what its
manners cost `strong`: wherever they change its card, it weighs the two again on fresh samples.
"""

import argparse
from collections.abc import Iterator
from contextlib import closing
from random import Random
from statistics import fmean, stdev

from strength import OUTSIDE_BOTS, rules_named

from p2p.bots import make_bot
from p2p.bots.manners import LAPSES, lapse
from p2p.bots.search import STRONG, search
from p2p.bots.sight import Sight
from p2p.engine import DECK, Card, OpenDeal, Rules, View
from p2p.engine.cards import suit

LAST = "last, trumps a partner's trick"  # counted by itself, whatever manners.py makes of it
KINDS = {
    "court-piece": (LAST, "needless trump", "overtaking", "needlessly high"),
    "all-fours": ("needless trump", "overtaking", "needlessly high", "feeding"),
}


def views(rules: Rules, rng: Random, hands: int = 5000) -> Iterator[View]:
    bot = make_bot("easy")
    for number in range(hands):
        deal = OpenDeal.start(rules.start(number % 4), rng.sample(DECK, len(DECK)))
        while not deal.state.over:
            if deal.state.trick and len(deal.view().legal) > 1:
                yield deal.view()
            deal = deal.after(bot.choose(deal.view()))


def temptations(view: View) -> dict[str, set[Card]]:
    sight = Sight(view)
    kinds = {card: lapse(sight, card) for card in view.legal}
    found = {kind: {card for card in kinds if kinds[card] == kind} for kind in LAPSES}
    if len(sight.table) == 3 and sight.partner_winning:
        found[LAST] = {card for card in view.legal if suit(card) == sight.trump}
    return {kind: cards for kind, cards in found.items() if 0 < len(cards) < len(view.legal)}


def price(rules: Rules, rng: Random) -> float:
    """The points that a team gives up in one hand, by passing over cards that the search values more."""
    lost = 0.0
    for view in filter(temptations, views(rules, rng, hands=1)):
        verdict = search(view, STRONG, rng)
        best = max(view.legal, key=lambda card: verdict.prospects[card].worth)
        if lapse(Sight(view), best) and verdict.prospects[best] is not verdict.prospects[verdict.move]:
            again = search(view, STRONG, rng).prospects
            lost += again[best].worth - again[verdict.move].worth
    return lost / 2


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the bots' lapses of manners.")
    parser.add_argument("rules")
    parser.add_argument("bots", nargs="*")
    parser.add_argument("--chances", type=int, default=300, help="at each kind of lapse")
    parser.add_argument("--price", type=int, default=0, metavar="HANDS")
    parser.add_argument("--seed", type=int, default=5000)
    args = parser.parse_args()
    rules = rules_named(args.rules)
    if args.price:
        costs = [price(rules, Random(f"{args.seed} {hand}")) for hand in range(args.price)]
        margin = 2 * stdev(costs) / len(costs) ** 0.5
        print(f"{args.rules:12} manners cost {fmean(costs):.4f} ± {margin:.4f} points a hand", flush=True)
    chances: dict[str, list[tuple[View, set[Card]]]] = {kind: [] for kind in KINDS[rules.game.name]}
    for view in views(rules, Random(args.seed)):
        for kind, cards in temptations(view).items():
            if kind in chances and len(chances[kind]) < args.chances:
                chances[kind].append((view, cards))
        if all(len(found) == args.chances for found in chances.values()):
            break
    for name in args.bots:
        with closing(make_bot(OUTSIDE_BOTS.get(name, name), args.seed)) as bot:
            for kind, found in chances.items():
                lapses = sum(bot.choose(view) in cards for view, cards in found)
                print(f"{args.rules:12} {name:9} {kind:31} {lapses:3} of {len(found)}", flush=True)


if __name__ == "__main__":
    main()
