"""What twelve onlookers cost the players: four real processes play Court Piece, with them and without.

    uv run python -m bench.onlookers

The host is measured, since it alone feeds them. They have real links and read the whole record, but they
check no proofs: that is work for twelve other computers. It exits 1 if a goal is missed, and needs a Unix.
"""

import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.speed import PLAYER, Unit
from p2p.table.record import Record
from tests.lan.lab import Program

CROWD = 12
QUICK, PACED = 9, 3  # targets: about 14 deals, and about 4

# The real command, with the CPU time so far in each event.
DEVICE = """
import json, time
from cli.script import events
events.emit = lambda event, **fields: print(
    json.dumps({"event": event, "cpu": time.process_time(), **fields}), flush=True
)
from cli.main import main
main()
"""

ONLOOKERS = """
import asyncio, hashlib, json, sys
from p2p.device.finding import Finder
from p2p.net.code import parse_invitation
from p2p.net.link import Refused
from p2p.net.network import Network
from p2p.room.messages import Enter, Entrant, Follow, Items, Layout, News, Relayed
from p2p.table.secrets import Secrets
from p2p.wire import MAX_MESSAGE
address, code = parse_invitation(sys.argv[1])
async def look_on(link):
    following, frames = False, 0
    try:
        while True:
            message = await link.expect(News | Relayed, MAX_MESSAGE)
            if isinstance(message, Layout) and message.evening.playing and not following:
                following = True
                link.say(Follow(hashlib.sha256(message.evening.playing).digest()))
            frames += len(message.frames) if isinstance(message, Items) else 0
    except Refused:
        link.close()
        return frames
async def crowd():
    looking = []
    for number in range(int(sys.argv[2])):
        link, _ = await Finder(Network("127.0.0.1", mdns=False), Secrets().key, code).at([address])
        link.say(Enter((Entrant(0, f"Onlooker {number}", "human", False),), None, False, False))
        looking.append(asyncio.create_task(look_on(link)))
    print(json.dumps({"event": "in"}), flush=True)
    print(json.dumps({"event": "read", "frames": await asyncio.gather(*looking)}))
asyncio.run(crowd())
"""


@dataclass
class Watched:
    devices: list[Program]
    unit: float

    @property
    def for_a_deal(self) -> float:
        """The host's CPU in units, from the first deal's commitments to the last score."""
        host = self.devices[0]
        scores = host.told("deal-over")
        return float(scores[-1]["cpu"] - host.told("committed")[0]["cpu"]) / self.unit / len(scores)


def play(folder: Path, target: int, bot: str, crowd: int) -> Watched:
    def device(seat: int, *argv: str) -> Program:
        options = ["--auto", bot, "--json", "--interface", "127.0.0.1", "--no-mdns"]
        program = Program([sys.executable, "-c", DEVICE, *argv, *options], folder / str(seat))
        program.on_event = lambda event: event.update(at=time.monotonic())
        return program

    host = device(0, "host", "sundial", "--rule", f"target={target}", "--port", "0")
    link = host.wait_for("hosting")["link"]
    onlookers = Program([sys.executable, "-c", ONLOOKERS, link, str(crowd)], folder / "onlookers")
    onlookers.wait_for("in")
    unit, devices = Unit(), [host, *(device(seat, "join", link, "--seat", str(seat)) for seat in (1, 2, 3))]
    for program in (*devices, onlookers):
        program.process.wait()
        program.finish()
    record = Record(Path(host.told("match-over")[0]["record"]).read_bytes())
    assert onlookers.wait_for("read")["frames"] == [len(list(record.frames())) - 1] * crowd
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
        print(f"With {pace}, a deal costs the host {alone:.0f} units alone, and {watched:.0f} when watched.")
        found.append((f"CPU that they add, {pace} (%)", 100 * (watched / alone - 1), 20.0))
    chosen = sorted(map(float, choices.read_text().split()))
    delays = [
        (move["at"] - choice) * 1000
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
