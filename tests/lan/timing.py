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


DAWDLER = """
import json, os, sys, time
for line in sys.stdin:
    time.sleep(2 * os.path.exists(sys.argv[1]))
    print(json.dumps(json.loads(line)["legal"][0]), flush=True)
"""


def dawdler(folder):
    """A bot for `--auto`, and a file. While that exists, the bot takes two seconds over each move."""
    (bot := folder / "bot.py").write_text(DAWDLER)
    return f'exec:"{sys.executable}" -S "{bot}" "{folder / "dawdle"}"', folder / "dawdle"
