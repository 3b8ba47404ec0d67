"""What twelve onlookers cost the players: four real processes play Court Piece, with them and without.

    uv run python -m bench.onlookers

The onlookers are real `watch` processes at the lowest priority, since their work is for other computers.
The player that pays most is measured. It exits 1 if a goal is missed, and needs a Unix.
"""

import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.speed import PLAYER, Unit
from tests.lan.lab import Program

CROWD = 12
LOOPBACK = "--interface", "127.0.0.1", "--no-mdns"
QUICK, PACED = 9, 3  # targets: about 14 deals, and about 4

# The real command, with the CPU time so far in each event.
DEVICE = """
import json, time
from cli.headless import events
events.emit = lambda event, **fields: print(
    json.dumps({"event": event, "cpu": time.process_time(), **fields}), flush=True
)
from cli.main import main
main()
"""


@dataclass
class Watched:
    devices: list[Program]
    unit: float

    @property
    def for_a_deal(self) -> float:
        """The busiest player's CPU in units, from the first deal's commitments to the last score."""
        spent = max(
            each.told("deal-over")[-1]["cpu"] - each.told("committed")[0]["cpu"] for each in self.devices
        )
        return float(spent) / self.unit / len(self.devices[0].told("deal-over"))


def play(folder: Path, target: int, bot: str, crowd: int) -> Watched:
    def device(seat: int, *argv: str) -> Program:
        options = ["--auto", bot, "--json", *LOOPBACK]
        program = Program([sys.executable, "-c", DEVICE, *argv, *options], folder / str(seat))
        program.on_event = lambda event: event.update(when=time.monotonic())
        return program

    host = device(0, "host", "sundial", "--rule", f"target={target}", "--port", "0")
    link = host.wait_for("hosting")["link"]
    watch = ["nice", "-n", "19", sys.executable, "-m", "cli", "watch", link, "--json", *LOOPBACK]
    onlookers = [Program([*watch, "--name", f"Z{n}"], folder / f"onlooker-{n}") for n in range(crowd)]
    for onlooker in onlookers:
        onlooker.wait_for("watching")
    unit, devices = Unit(), [host, *(device(seat, "join", link, "--seat", str(seat)) for seat in (1, 2, 3))]
    for program in (*devices, *onlookers):
        program.process.wait()
        program.finish()
    assert all(onlooker.told("move") for onlooker in onlookers)
    return Watched(devices, unit.seconds())


def figures(folder: Path) -> list[tuple[str, float, float]]:
    (player := folder / "player.py").write_text(PLAYER)
    found = []
    for pace, target in (("bots at full speed", QUICK), ("a move every 0.1 s", PACED)):
        runs = []
        for crowd in (0, CROWD):
            choices = folder / f"choices-{crowd}"
            bot = "easy" if target == QUICK else f'exec:"{sys.executable}" "{player}" "{choices}"'
            runs.append(play(folder, target, bot, crowd))
        alone, watched = (run.for_a_deal for run in runs)
        print(f"With {pace}, a deal costs a player {alone:.0f} units alone, and {watched:.0f} when watched.")
        found.append((f"CPU that they add, {pace} (%)", 100 * (watched / alone - 1), 20.0))
    chosen = sorted(map(float, choices.read_text().split()))
    delays = [
        (move["when"] - choice) * 1000
        for seat, device in enumerate(runs[-1].devices)
        for move, choice in zip(device.told("move"), chosen, strict=True)
        if move["seat"] != seat
    ]
    return [*found, (f"a move reaches the players, median of {len(chosen)} (ms)", median(delays), 50.0)]


def main() -> int:
    print(f"The load average is {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores.")
    with TemporaryDirectory() as name:
        found = figures(Path(name))
    for what, figure, goal in found:
        print(f"  {what:50} {figure:8.1f}  (goal: under {goal:g})")
    return any(figure >= goal for _, figure, goal in found)


if __name__ == "__main__":
    sys.exit(main())
