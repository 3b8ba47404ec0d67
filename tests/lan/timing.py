"""Making something happen at the right moment of a match that bots would play in seconds."""

import sys
import threading

from p2p.engine import DECK

MOMENTS = {
    "shuffle": lambda event: event["event"] == "committed",
    "trick": lambda event: event.get("move") in DECK,
}


def at(moment, program, mishap):
    """Have it happen the instant that the program reports that moment, and wait for that."""
    happened = threading.Event()

    def watch(event):
        if MOMENTS[moment](event) and not happened.is_set():
            mishap()
            happened.set()

    program.on_event = watch
    assert happened.wait(120)


SLOW_BOT = """
import contextlib, json, pathlib, sys, time
for line in sys.stdin:
    with contextlib.suppress(OSError):
        time.sleep(float(pathlib.Path(sys.argv[1]).read_text() or 2))
    print(json.dumps(json.loads(line)["legal"][0]), flush=True)
"""


def slow_bot(folder):
    """A bot for `--auto`, and a file. While it exists, the bot takes its number of seconds a move, or 2."""
    (bot := folder / "bot.py").write_text(SLOW_BOT)
    return f'exec:"{sys.executable}" -S "{bot}" "{folder / "dawdle"}"', folder / "dawdle"


PATIENT_BOT = """
import json, os, sys, time
for line in sys.stdin:
    while not os.path.exists(sys.argv[1]):
        time.sleep(0.1)
    print(json.dumps(json.loads(line)["legal"][0]), flush=True)
"""


def waits_for_go(folder):
    """A bot for `--auto` that makes no move until the file `go` is in this folder."""
    (bot := folder / "bot.py").write_text(PATIENT_BOT)
    return f'exec:"{sys.executable}" -S "{bot}" "{folder / "go"}"'
