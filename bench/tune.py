"""Grow a tuned playbook by self-play, and write it to p2p/bots/playbooks. A round takes about a minute.

    uv run python bench/tune.py single-sir --rounds 8

Each round plays the playbook against itself, tries every other card in every position, and revises the rules
to pick better ones (policy iteration). It starts from the tuned playbook that is there, or with `--afresh`
from the easy one. The rival takes no part.
"""

import argparse
import time
from pathlib import Path
from random import Random

from revise import Reviser
from trials import Positions, duel, self_play

import p2p.bots
from p2p.bots.playbook import Pick, Playbook, playbook
from p2p.engine import choose_rules

TABLES = {  # batches are played at these in turn
    "single-sir": [
        *(choose_rules(preset) for preset in ("sundial", "hokm", "sundial")),
        choose_rules("classic", switches={"hidden-trump": True}),
    ],
    "double-sir": [
        *(choose_rules(preset) for preset in ("double-sir", "hidden-rung", "double-sir", "hidden-rung")),
        choose_rules("double-sir", switches={"ace-rule": True, "first-collect": 5}),
    ],
    "all-fours": [*[choose_rules("trinidad")] * 4, choose_rules("trinidad", switches={"undertrump": False})],
}
_TRICKS = ["lowest card", "highest card", "lowest winner", "highest winner", "lowest master"]
_COUNTS = ["small card", "middling card", "cheapest card", "richest card", "picture card", "honour card"]
_COUNTS += ["ten card", "jack card", "small winner", "spare winner", "honour winner", "richest master"]
PICKS = {
    "single-sir": [["lowest card", "highest card", "highest master", "middling card"], *[_TRICKS] * 3],
    "all-fours": [[*_COUNTS[:8], "richest master"], *[_COUNTS] * 3],
}
PICKS["double-sir"] = PICKS["single-sir"]
HEADING = "# Grown by `bench/tune.py {}`. playbook.py explains the form.\n\n"


def picks_for(variety: str, book: Playbook) -> list[list[Pick]]:
    """By place, the picks that new rules may use, and those that old ones do."""
    offered = ({(order, kind) for order, kind in map(str.split, names)} for names in PICKS[variety])
    return [
        sorted(new | {rule.pick for rule in rules}) for new, rules in zip(offered, book.rules, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune a playbook by self-play.")
    parser.add_argument("variety", choices=TABLES)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--batches", type=int, default=1, help="of 65,536 deals, in each round")
    parser.add_argument("--tries", type=int, default=10, help="at new rules, for each place in each round")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--afresh", action="store_true")
    args = parser.parse_args()
    rng, tables, easy = Random(args.seed), TABLES[args.variety], playbook(f"{args.variety}-easy")
    book = easy if args.afresh else playbook(f"{args.variety}-tuned")
    path = Path(p2p.bots.__file__).with_name("playbooks") / f"{args.variety}-tuned.txt"
    picks, last_round = picks_for(args.variety, book), []
    for number in range(args.rounds):
        rules = (tables[(number * args.batches + n) % len(tables)] for n in range(args.batches))
        batches = [self_play(table, book, picks, rng) for table in rules]
        played, revised = time.process_time(), []
        for place, old in enumerate(book.rules):
            positions = Positions()
            for batch in batches + last_round:
                positions.extend(batch[place].columns, batch[place].width)
            revised.append(Reviser(positions, picks[place], rng).revised(old, args.tries))
        book, last_round = Playbook(tuple(revised)), batches
        path.write_text(HEADING.format(args.variety) + str(book), encoding="utf-8")
        share, points = duel(tables[0], book, easy, Random(0))
        print(
            f"Round {number + 1}: {[len(rules) for rules in book.rules]} rules win {share:.1%} of hands"
            f" against easy, and {points:+.3f} points a hand ({played:.0f} s, {time.process_time():.0f} s)",
            flush=True,
        )


if __name__ == "__main__":
    main()
