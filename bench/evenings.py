"""Seeded storms of whole evenings, on an imaginary network, disk and clock.

    uv run python -m bench.evenings [STORMS [FIRST_SEED]]

It exits 1 unless every one ends well, as `tests/room/storm.py` defines that.
"""

import sys
from collections import Counter
from statistics import median

from tests.room.storm import RoomStorm


def main(storms: int = 1000, first: int = 0) -> int:
    seen, waits, failed = Counter[str](), [], 0
    for seed in range(first, first + storms):
        try:
            storm = RoomStorm(seed).run()
        except Exception as fault:
            failed += 1
            print(f"seed {seed}: {fault!r}", flush=True)
        else:
            seen += storm.seen
            waits.append(storm.waited)
    print(", ".join(f"{what.replace('_', ' ')} {times}" for what, times in seen.most_common()))
    print(f"{storms - failed} of {storms} ended well.", end=" ")
    print(f"The next match began after {median(waits):g} s at the median, and {max(waits):g} s at most.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
