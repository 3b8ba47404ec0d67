"""Grow a tuned playbook by self-play, and write it to p2p/bots/playbooks. A round takes about ten minutes.

    uv run --with numpy --with torch python bench/tune.py all-fours --rounds 2

Each round plays the playbook against itself and tries other cards in every position. A teacher learns from
that what each card is worth, and the rules are revised to pick what it would (policy iteration). It starts
from the tuned playbook that is there, or with `--afresh` from the easy one. The rival takes no part.
"""

import argparse
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random

import numpy as np
from revise import Reviser
from teacher import Teacher
from trials import WIDTH, duel, positions, seen, self_play, turn_facts

import p2p.bots
from p2p.bots.playbook import Pick, Playbook, playbook
from p2p.engine import Rules, choose_rules

TABLES = {  # batches are played at these in turn
    "single-sir": [
        *(choose_rules(preset) for preset in ("sundial", "hokm", "sundial")),
        choose_rules("classic", switches={"hidden-trump": True}),
    ],
    "double-sir": [
        *(choose_rules(preset) for preset in ("double-sir", "hidden-rung", "double-sir", "hidden-rung")),
        choose_rules("double-sir", switches={"ace-rule": True, "first-collect": 5}),
    ],
    "all-fours": [*[choose_rules("trinidad")] * 7, choose_rules("trinidad", switches={"undertrump": False})],
}
_TRICKS = {"card": "lowest highest middling", "master": "highest"}
_COUNTS = {"card": "lowest highest small middling cheapest richest picture honour ten jack spare"}
LEADS = {"court-piece": _TRICKS, "all-fours": {**_COUNTS, "master": "richest"}}
FOLLOWS = {
    "court-piece": {**_TRICKS, "winner": "lowest highest", "master": "lowest highest"},
    "all-fours": {
        **_COUNTS,
        "winner": "small spare honour highest picture",
        "master": "richest lowest jack ten",
    },
}
PACE = 3e-3  # the teacher's learning rate as a round begins
LESSONS = 32  # batches, an eighth of each, that the rules are fitted to
HEADING = "# Grown by `bench/tune.py {}`. playbook.py explains the form.\n\n"


def picks_for(game: str, book: Playbook, place: int) -> list[Pick]:
    """Those that new rules may use, and those that old ones do."""
    offered = (FOLLOWS if place else LEADS)[game]
    new = {(order, kind) for kind, orders in offered.items() for order in orders.split()}
    return sorted(new | {rule.pick for rule in book.rules[place]})


def revised(
    book: Playbook, teacher: Teacher, tables: Iterator[Rules], tries: int, rent: float, rng: Random
) -> Playbook:
    """Fitted to positions that the playbook itself reaches."""
    found: list[list[np.ndarray]] = [[] for _ in book.rules]
    for rules in islice(tables, LESSONS):
        for reading, where, *_ in positions(rules, book, rng):
            found[reading.turn.place].append(seen(reading, where & (1 << WIDTH // 8) - 1))
    names, by_place, lists = turn_facts(reading.turn.playout), list(map(np.concatenate, found)), []
    for place, rows in enumerate(by_place):
        reviser = Reviser(names, rows, teacher.worths(rows), picks_for(rules.game.name, book, place), rng)
        lists.append(reviser.revised(book.rules[place], tries, rent * sum(map(len, by_place))))
    return Playbook(tuple(lists))


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune a playbook by self-play.")
    parser.add_argument("variety", choices=TABLES)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--batches", type=int, default=60, help=f"of {WIDTH:,} deals, in each round")
    parser.add_argument("--revisions", type=int, default=5, help="in each round")
    parser.add_argument(
        "--tries", type=int, default=150, help="at new rules, for each place in each revision"
    )
    parser.add_argument("--rent", type=float, default=1.3e-6, help="what a condition must gain, by the move")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--afresh", action="store_true")
    args = parser.parse_args()
    rng, tables, easy = Random(args.seed), cycle(TABLES[args.variety]), playbook(f"{args.variety}-easy")
    book, teacher = easy if args.afresh else playbook(f"{args.variety}-tuned"), Teacher(args.seed)
    path = Path(p2p.bots.__file__).with_name("playbooks") / f"{args.variety}-tuned.txt"
    for number in range(args.rounds):
        for batch in range(args.batches):
            teacher.study(self_play(next(tables), book, rng), PACE * (1 - batch / args.batches))
        for _ in range(args.revisions):
            book = revised(book, teacher, tables, args.tries, args.rent, rng)
        path.write_text(HEADING.format(args.variety) + str(book), encoding="utf-8")
        share, points = duel(TABLES[args.variety][0], book, easy, Random(0))
        print(
            f"Round {number + 1}: {[len(rules) for rules in book.rules]} rules win {share:.1%} of hands"
            f" against easy, and {points:+.3f} points a hand",
            flush=True,
        )


if __name__ == "__main__":
    main()
