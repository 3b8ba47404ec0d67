"""How long `review`, `verify` and `replay` keep a person waiting, against an earlier release. Linux or macOS.

    uv run python -m bench.looking_back ../old          a checkout, with its own .venv
    uv run python -m bench.looking_back ../old review   that part alone; the others are `verify` and `replay`

The earlier release plays fresh matches among bots, and both programs then open the same records.
"""

import json
import os
import pty
import subprocess
import sys
import termios
import time
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, Popen, check_call, check_output
from tempfile import TemporaryDirectory

from p2p.bots.coach import COSTLY

TO_REVIEW = (("court-piece", 10), ("all-fours", 45), ("all-fours", 14))  # with targets: 17 deals or so, and 5
TO_REPLAY = (("court-piece", 2), ("court-piece", 70))


@dataclass(frozen=True)
class Review:
    """One run of `review --json`."""

    seconds: float
    cpu: float
    decisions: int
    costly: set[tuple[int, int]]  # each by its deal and index


def record(program: list[str], game: str, target: int, seats: str, folder: Path) -> str:
    """Have a program play a match among bots, and give its record's path."""
    path = str(folder / f"{game}-{target}.fourhand")
    options = ["--rule", f"target={target}", "--seats", seats, "--json", "--record", path]
    check_call([*program, "play", game, *options], stdout=DEVNULL)
    return path


def review(program: list[str], path: str) -> Review:
    """Run a program's `review`, and time it."""
    before = os.times()
    deals = json.loads(check_output([*program, "review", path, "--json"]))["deals"]
    *_, user, system, seconds = (now - then for now, then in zip(os.times(), before, strict=True))
    costs = {(deal["deal"], each["index"]): each["cost"] for deal in deals for each in deal["decisions"]}
    return Review(seconds, user + system, len(costs), {at for at, cost in costs.items() if cost >= COSTLY})


def first_screen(program: list[str], path: str) -> float:
    """Seconds from launch until the replay's key bar is on an 80×24 terminal."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    began, shown, env = time.monotonic(), b"", os.environ | {"TERM": "xterm"}
    with Popen([*program, "replay", path], stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        while b"leave" not in shown:
            if not (more := os.read(ours, 65536)):
                raise SystemExit(shown.decode())
            shown += more
        seconds = time.monotonic() - began
        process.kill()
    os.close(ours)
    return seconds


def compare_reviews(old: list[str], new: list[str], folder: Path) -> None:
    """Print each game's time, and how many of the old program's costly moves are found."""
    for game, target in TO_REVIEW:
        path = record(old, game, target, "easy,normal,normal,easy", folder)
        was, now = review(old, path), review(new, path)
        print(
            f"review, {game}, {now.decisions} decisions: {now.seconds:.1f} s over {was.seconds:.1f} s = "
            f"{now.seconds / was.seconds:.2f} (goal 0.25); CPU {now.cpu / was.cpu:.2f}; found "
            f"{len(now.costly & was.costly)} of {len(was.costly)} costly moves (goal 90%), "
            f"and {len(now.costly - was.costly)} others",
            flush=True,
        )


def compare_verifying(old: list[str], new: list[str], folder: Path) -> None:
    """Print the times for a short and a long record, each the best of three."""

    def seconds(program: list[str], path: str) -> float:
        began = time.monotonic()
        subprocess.run([*program, "verify", path], check=True, capture_output=True)
        return time.monotonic() - began

    shared = Path(__file__).parents[1] / "tests" / "samples" / "released" / "drop-and-return.fourhand"
    for path in (str(shared), record(old, "court-piece", 30, "easy,easy,easy,easy", folder)):
        was, now = (min(seconds(program, path) for _ in range(3)) for program in (old, new))
        size = Path(path).stat().st_size / 1e6
        print(f"verify, {size:.1f} MB: {now:.2f} s over {was:.2f} s = {now / was:.2f} (goal 0.6)", flush=True)


def compare_replays(old: list[str], new: list[str], folder: Path) -> None:
    """Print the time to the first screen, for a short and a long record."""
    for game, target in TO_REPLAY:
        path = record(old, game, target, "easy,easy,easy,easy", folder)
        was, now = first_screen(old, path), first_screen(new, path)
        size = Path(path).stat().st_size / 1e6
        print(f"replay's first screen, {size:.1f} MB: {now:.2f} s (goal 1), against {was:.2f} s", flush=True)


def main() -> None:
    checkout, *parts = sys.argv[1:]
    old = [str(Path(checkout, ".venv", "bin", "fourhand").resolve())]
    new = [str(Path(sys.executable).with_name("fourhand"))]
    with TemporaryDirectory() as folder:
        os.environ["FOURHAND_HOME"] = folder
        comparisons = {"review": compare_reviews, "verify": compare_verifying, "replay": compare_replays}
        for part in parts or comparisons:
            comparisons[part](old, new, Path(folder))


if __name__ == "__main__":
    main()
