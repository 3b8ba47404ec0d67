"""An earlier release's `strong`, as an outside bot for hands from 0–0. Run it with that release's Python:

fourhand arena court-piece strong "exec:../old/.venv/bin/python bench/released.py"
"""

import json
import sys
from typing import Any

from p2p.bots import make_bot
from p2p.engine import DealOut, TurnUp, View, choose_rules


def rebuilt(seen: dict[str, Any]) -> View:
    state = choose_rules(seen["rules"]).start(seen["dealer"])
    moves, kicks = list(seen["moves"]), iter(seen["kicks"])
    while moves or state.to_move is None:
        if isinstance(state.next, DealOut):
            state = state.dealt()
        elif isinstance(state.next, TurnUp):
            state = state.turned(next(kicks))
        else:
            state = state.after(moves.pop(0))
    return View(state, seen["seat"], tuple(seen["hand"]))


if __name__ == "__main__":
    bot = make_bot("strong", seed=1)
    for line in sys.stdin:
        print(json.dumps(bot.choose(rebuilt(json.loads(line)))), flush=True)
