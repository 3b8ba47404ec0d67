"""What fairness costs: four real processes play Court Piece over TLS on loopback.

    uv run python -m bench.speed [cost] [hidden] [waiting] [starting]

The unit is one `crypto_scalarmult_ed25519_noclamp`, timed in this run. It exits 1 if a goal is missed.
It needs a Unix, and an idle machine: on a busy one only the ratios hold, since a slower deal spans more
heartbeats. docs/performance.md explains each figure.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from threading import Event, Thread

from nacl.bindings import crypto_scalarmult_ed25519_noclamp

from p2p.deck.cards import M
from p2p.deck.group import random_scalar, scalar_bytes
from p2p.table.verify import check
from tests.lan.lab import Program

USUAL, LONG = 3, 25  # targets: about 4 deals, and about 45

# The real command, with a probe that reports the longest that its event loop was kept waiting.
DEVICE = """
import asyncio, json, os, resource, sys, time
os.environ.pop("FOURHAND_DEBUG")  # a trace is for tests, and no part of what players pay
from cli.commands import playing
from cli.main import main
run_room, stall = playing.run_room, 0.0
async def probe():
    global stall
    while True:
        before = time.monotonic()
        await asyncio.sleep(0.02)
        stall = max(stall, time.monotonic() - before - 0.02)
async def probed(room, args):
    probing = asyncio.create_task(probe()) if "exec:" in args.auto else None
    await run_room(room, args)
playing.run_room = probed
main()
use = resource.getrusage(resource.RUSAGE_SELF)
peak = use.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"event": "exit", "cpu": use.ru_utime + use.ru_stime, "peak": peak, "stall": stall}))
"""

# A player who takes a moment, and notes the instant of each choice.
PLAYER = """
import json, sys, time
for line in sys.stdin:
    time.sleep(0.1)
    with open(sys.argv[1], "a") as log:
        print(time.monotonic(), file=log)
    print(json.dumps(json.loads(line)["legal"][0]), flush=True)
"""


class Unit(Thread):
    """Sampled all through a run, since a busy core is a slower one."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.samples: list[float] = []
        self.done = Event()
        self.start()

    def run(self) -> None:
        scalar = scalar_bytes(random_scalar())
        while not self.done.wait(0.25):
            began = time.thread_time()
            for point in M[:20]:
                crypto_scalarmult_ed25519_noclamp(scalar, point)
            self.samples.append((time.thread_time() - began) / 20)

    def seconds(self) -> float:
        self.done.set()
        return mean(self.samples)


@dataclass
class Played:
    devices: list[Program]
    unit: float

    @property
    def deals(self) -> int:
        return len(self.devices[0].told("deal-over"))

    @property
    def record(self) -> Path:
        return Path(self.devices[0].told("match-over")[0]["record"])

    def most(self, figure: str) -> float:
        return max(device.events[-1][figure] for device in self.devices)


def play(folder: Path, target: int, bot: str, preset: str = "sundial") -> Played:
    def device(seat: int, *argv: str) -> Program:
        options = ["--auto", bot, "--json", "--interface", "127.0.0.1", "--no-mdns"]
        program = Program([sys.executable, "-c", DEVICE, *argv, *options], folder / str(seat))
        program.on_event = lambda event: event.update(at=time.monotonic())
        return program

    unit, host = Unit(), device(0, "host", preset, "--rule", f"target={target}", "--port", "0")
    link = host.wait_for("hosting")["link"]
    devices = [host, *(device(seat, "join", link, "--seat", str(seat)) for seat in (1, 2, 3))]
    for program in devices:
        program.process.wait()
        program.finish()
    return Played(devices, unit.seconds())


def for_a_deal(short: Played, long: Played) -> float:
    """In units, on the busiest device. Taking off a short match takes off the start and the lobby."""
    return (long.most("cpu") / long.unit - short.most("cpu") / short.unit) / (long.deals - short.deals)


def cost(folder: Path) -> Iterator[tuple[str, float, float]]:
    usual, long = play(folder, USUAL, "easy"), play(folder, LONG, "easy")
    print(f"Matches of {usual.deals} and {long.deals} deals; a unit is {long.unit * 1e6:.0f} µs.")
    yield "CPU for a deal, busiest device (units)", for_a_deal(usual, long), 3800
    yield "log for a deal (kB)", long.record.stat().st_size / long.deals / 1000, 100
    yield "peak memory of a device (MB)", long.most("peak") / 1e6, 100
    per_deal = []
    for played in (usual, long):
        unit, began = Unit(), time.thread_time()
        assert check(played.record.read_bytes()).finished  # on this thread alone
        per_deal.append((time.thread_time() - began) / unit.seconds() / played.deals)
    yield "verify for a deal (units)", per_deal[0], float("inf")
    yield "verify for a deal, long match over usual", per_deal[1] / per_deal[0], 1.25


def hidden(folder: Path) -> Iterator[tuple[str, float, float]]:
    units = {}
    for preset in ("double-sir", "hidden-rung"):
        units[preset] = for_a_deal(play(folder, USUAL, "easy", preset), play(folder, LONG, "easy", preset))
        yield f"CPU for a deal of {preset} (units)", units[preset], float("inf")
    yield "hidden-rung over double-sir", units["hidden-rung"] / units["double-sir"], 1.1


def waiting(folder: Path) -> Iterator[tuple[str, float, float]]:
    (player := folder / "player.py").write_text(PLAYER)
    played = play(folder, 5, f'exec:"{sys.executable}" "{player}" "{folder / "choices"}"')
    chosen = sorted(map(float, (folder / "choices").read_text().split()))
    delays = [
        (move["at"] - choice) * 1000
        for seat, device in enumerate(played.devices)
        for move, choice in zip(device.told("move"), chosen, strict=True)
        if move["seat"] != seat
    ]
    print(f"{len(chosen)} moves at a person's pace; a unit is {played.unit * 1e6:.0f} µs.")
    yield "a move reaches the others, median (ms)", median(delays), 50
    yield "a move reaches the others, 99th percentile (ms)", quantiles(delays, n=100)[98], 150
    first = played.devices[0]
    dealt = {event["deal"]: event["at"] for event in reversed(first.told("cards"))}
    gaps = [dealt[over["deal"] + 1] - over["at"] for over in first.told("deal-over")[:-1]]
    yield "from the score to the next cards, longest (s)", max(gaps), 2
    yield "longest stall of the screen's event loop (ms)", played.most("stall") * 1000, 100


def starting(folder: Path) -> Iterator[tuple[str, float, float]]:
    times = []
    for _ in range(9):
        began = time.monotonic()
        subprocess.run([sys.executable, "-m", "cli", "--help"], check=True, capture_output=True)
        times.append(time.monotonic() - began)
    yield "--help, median (s)", median(times), 0.3


def main() -> int:
    parts = {part.__name__: part for part in (cost, hidden, waiting, starting)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part {unknown.pop()!r}. The parts are {', '.join(parts)}.")
    print(f"The load average is {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")
    missed = False
    with TemporaryDirectory() as name:
        for part in sys.argv[1:] or parts:
            for what, figure, goal in parts[part](Path(name)):
                verdict = "" if goal == float("inf") else f"{figure / goal:5.2f} of the goal, {goal:g}"
                print(f"  {what:50} {figure:8.2f}  {verdict}", flush=True)
                missed |= figure > goal
    return missed


if __name__ == "__main__":
    sys.exit(main())
