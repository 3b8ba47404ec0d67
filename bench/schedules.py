"""Run the table through many seeded schedules of delay, loss, partitions, crashes and lies.

    uv run python -m bench.schedules [COUNT] [FIRST_SEED] [--short] [--curve]

tests/table/storm.py says what a schedule holds and what is checked. It exits 1 if any schedule fails.
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from contextlib import nullcontext

from tests.table.arithmetic import integers_for_points, shared_arithmetic
from tests.table.storm import LONG, SHORT, run_storm


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=500)
    parser.add_argument("first", type=int, nargs="?", default=0)
    parser.add_argument("--short", action="store_true", help="matches that a side can finish while cut off")
    parser.add_argument("--curve", action="store_true", help="use the real group, which is slower")
    args = parser.parse_args()
    tally = Counter[str]()
    with shared_arithmetic(), nullcontext() if args.curve else integers_for_points():
        for seed in range(args.first, args.first + args.count):
            try:
                tally += run_storm(seed, SHORT if args.short else LONG) + Counter(passed=1)
            except Exception as fault:
                tally["failed"] += 1
                print(f"seed {seed}: {fault!r}", flush=True)
    print(", ".join(f"{number} {what}" for what, number in sorted(tally.items())))
    return bool(tally["failed"])


if __name__ == "__main__":
    sys.exit(main())
