"""Play hands between bots and keep them, a line each, for bench/tells.py.

uv run python bench/hands.py sundial strong easy --decks 100 --seed 1 > hands.jsonl
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from strength import OUTSIDE_BOTS, rules_named

from p2p.bots import make_bot
from p2p.bots.search import rule_of_thumb
from p2p.engine import DECK, OpenDeal


def read(paths: list[Path]) -> Iterator[tuple[list[str], list[OpenDeal]]]:
    """Of each hand, who sat in each seat, and every position."""
    for hand in (json.loads(line) for path in paths for line in path.read_text().splitlines()):
        deals = [OpenDeal.start(rules_named(hand["rules"]).start(hand["dealer"]), hand["deck"].split())]
        for move in hand["moves"]:
            deals.append(deals[-1].after(move))
        yield hand["seats"], deals


def main() -> None:
    parser = argparse.ArgumentParser(description="Play hands between two bots, and print them.")
    parser.add_argument("rules")
    parser.add_argument("teams", nargs=2, metavar="BOT", help="or rival, or tuned for that playbook alone")
    parser.add_argument("--decks", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--slips", type=float, default=0, help="the share of moves made at random")
    args = parser.parse_args()
    rules, rng, seats = rules_named(args.rules), Random(f"hands {args.seed}"), args.teams * 2
    with ExitStack() as stack:
        bots = {"tuned": lambda view: rule_of_thumb(view, "tuned")}
        for name in set(seats) - {"tuned"}:
            bot = make_bot(OUTSIDE_BOTS.get(name, name), args.seed)
            bots[name] = stack.enter_context(closing(bot)).choose
        for _ in range(args.decks):
            deck = rng.sample(DECK, len(DECK))
            for dealer in (0, 1):
                deal, moves = OpenDeal.start(rules.start(dealer), deck), []
                while not deal.state.over:
                    view, slips = deal.view(), rng.random() < args.slips
                    moves.append(rng.choice(view.legal) if slips else bots[seats[view.seat]](view))
                    deal = deal.after(moves[-1])
                hand = {"rules": args.rules, "seats": seats, "dealer": dealer, "deck": " ".join(deck)}
                print(json.dumps({**hand, "moves": moves}), flush=True)


if __name__ == "__main__":
    main()
