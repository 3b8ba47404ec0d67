"""Many matches in a row, across every preset, between four long-lived processes on a private LAN.

    uv run python -m bench.soak [MATCHES]

Each match is hosted afresh and found by mDNS. It exits 1 on a hang, a disagreement, a record that does not
verify, or a leak: Python's objects, the C heap or open files, in use between matches, growing by over 5%
after the first round of presets. Resident size is shown and not judged, since the allocators keep what the
longest match needed. When a match fails, it shows the end of every device's events, standard error and
trace. Linux with glibc only.
"""

import json
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from p2p.engine import GAMES
from p2p.table.verify import verify
from p2p.trace import FILE as TRACE
from tests.lan.lab import Lab, Program

PRESETS = [(preset.name, 2 if game is GAMES[0] else 7) for game in GAMES for preset in game.presets]
IN_USE = ("objects", "heap kB", "files")
MAX_GROWTH = 1.05
LAST_LINES = 15

DEVICE = """
import ctypes, gc, json, os, sys
from cli.main import main
class Heap(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in
        "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost".split()]
mallinfo = ctypes.CFUNCTYPE(Heap)(("mallinfo2", ctypes.CDLL(None)))
for line in sys.stdin:
    code = main(json.loads(line))
    gc.collect()
    heap = mallinfo()
    memory = {
        "objects": sys.getallocatedblocks(),
        "heap kB": (heap.uordblks + heap.hblkhd) // 1024,
        "files": len(os.listdir("/proc/self/fd")),
        "resident kB": int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 1024,
    }
    print(json.dumps({"event": "exit", "code": code, "memory": memory}), flush=True)
"""


def command(device: Program, *argv: str) -> None:
    device.process.stdin.write(json.dumps([*argv, "--auto", "easy", "--json"]).encode() + b"\n")
    device.process.stdin.flush()


def exit_of(device: Program, number: int) -> dict:
    """A match can last dozens of deals, so it has hung only if a whole wait passes with no move."""
    while True:
        moves = len(device.told("move"))
        try:
            return device.wait_for("exit", number)
        except AssertionError:
            if len(device.told("move")) == moves:
                raise


def play(devices: list[Program], number: int, preset: str, target: int) -> tuple[list[dict], int]:
    """Each device's `exit` from that match, and how many deals it had."""
    host, *guests = devices
    command(host, "host", preset, "--rule", f"target={target}")
    for guest in guests:
        command(guest, "join", host.wait_for("hosting", number)["code"])
    exits = []
    for device in (*guests, host):  # a host waits for ever for a guest that has given up
        exits.insert(0, exit_of(device, number))
        assert exits[0]["code"] == 0, "a device failed"
    endings = [device.wait_for("match-over", number) for device in devices]
    report = verify(Path(endings[number % 4]["record"]))
    assert report.finished and report.log
    assert {(end["winner"], *end["score"]) for end in endings} == {(report.winner, *report.log.flow.score)}
    return exits, len(report.deals)


def show_last_words(devices: list[Program], folder: Path) -> None:
    for machine, device in enumerate(devices, start=1):
        device.kill()  # its standard error is read to the end
        traces = [path.read_text(encoding="utf-8") for path in folder.glob(f"pc{machine}/{TRACE}")]
        for what, lines in {
            "events": list(map(json.dumps, device.events)),
            "standard error": device.stderr.splitlines(),
            "trace": "".join(traces).splitlines(),
        }.items():
            print(f"== Machine {machine}: the end of its {what}", *lines[-LAST_LINES:], sep="\n", flush=True)


def greatest_growth(early: list[dict], late: list[dict]) -> dict[str, float]:
    """For each measure, the ratio on the device where it grew most."""
    devices = list(zip(early, late, strict=True))
    return {what: max(now[what] / then[what] for then, now in devices) for what in early[0]}


def main(matches: int = 50) -> int:
    with TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        lab.build()
        devices = [lab.python(machine, "-c", DEVICE) for machine in (1, 2, 3, 4)]
        memory, deals = [], 0
        for number, (preset, target) in enumerate(islice(cycle(PRESETS), matches), start=1):
            try:
                exits, dealt = play(devices, number, preset, target)
            except BaseException:  # Ctrl-C too, from someone who has seen it hang
                show_last_words(devices, lab.folder)
                raise
            memory.append([done["memory"] for done in exits])
            deals += dealt
            host = ", ".join(f"{amount} {what}" for what, amount in memory[-1][0].items())
            print(f"{number:3} {preset:11} {dealt:3} deals. The host: {host}", flush=True)
    growth = greatest_growth(memory[: len(PRESETS)][-1], memory[-1])
    print(f"{matches} matches, {deals} deals: all agreed and verified. Against the first round, at most:")
    print(", ".join(f"{what} x{ratio:.2f}" for what, ratio in growth.items()))
    return any(growth[what] > MAX_GROWTH for what in IN_USE)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
