"""How long `fourhand standings` takes over 500 records that it has seen before.

    uv run python -m bench.standings [MATCHES]

It plays MATCHES whole matches between four devices (default: 6), and files every device's record again and
again until there are 500. A second run reads and hashes each file, so a repeat costs it as much as any other.
With 125 matches nothing is repeated. It exits 1 if the goal is missed, and it needs a Unix.
"""

import json
import os
import resource
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.table.arithmetic import shared_arithmetic
from tests.table.lan import Lan

RECORDS = 500
GOAL = 2.0  # seconds


def records_of(matches: int) -> list[bytes]:
    with shared_arithmetic():
        games = islice(cycle(("court-piece", "all-fours")), matches)
        tables = (Lan(game, seed=seed).start().finish() for seed, game in enumerate(games))
        return [device.record for table in tables for device in table]


def timed_run(folder: Path, home: Path) -> tuple[dict, float, float]:
    """The real command in a process of its own: its answer, its CPU time and its wall time."""

    def cpu() -> float:
        use = resource.getrusage(resource.RUSAGE_CHILDREN)
        return use.ru_utime + use.ru_stime

    command = [sys.executable, "-m", "cli", "standings", str(folder), "--json"]
    cpu_before, began = cpu(), time.monotonic()
    answer = subprocess.check_output(command, env=os.environ | {"FOURHAND_HOME": str(home)})
    return json.loads(answer), cpu() - cpu_before, time.monotonic() - began


def main(matches: int = 6) -> int:
    records = records_of(matches)
    with TemporaryDirectory() as scratch:
        folder, home, size = Path(scratch, "league"), Path(scratch, "home"), 0
        for number, record in enumerate(islice(cycle(records), RECORDS)):
            (evening := folder / f"evening {number // 20}").mkdir(parents=True, exist_ok=True)
            size += (evening / f"{number}.fourhand").write_bytes(record)
        first, first_cpu, _ = timed_run(folder, home)
        second, cpu, wall = timed_run(folder, home)
    assert first == second and (first["matches"], first["left_out"]) == (matches, [])
    each = first_cpu / len(set(records))
    print(f"{RECORDS} records of {matches} matches, {size / 1e6:.0f} MB")
    print(f"First run: {each:.1f} s of CPU for each different record")
    print(f"Second run: {cpu:.2f} s of CPU, {wall:.2f} s by the clock (goal: {GOAL:.0f})")
    print(f"A record that is remembered costs 1/{each / (cpu / RECORDS):.0f} of one that is verified")
    return int(min(cpu, wall) >= GOAL)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2])))
