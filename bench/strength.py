"""The strengths in docs/bots.md, measured on duplicate deals. It can be stopped, resumed and shared out.

    uv run python bench/strength.py log.jsonl sundial,strong,rival trinidad,strong,rival --seeds 5000 5060
    uv run python bench/strength.py log.jsonl other.jsonl

A row is RULES,A,B, and RULES may carry switches: double-sir+first-collect=5. Each seed is ten decks. The rows
take turns seed by seed, results are added to the first log, and seeds that a log has are skipped. With no
row, the logs are only summed.
"""

import argparse
import json
import sys
import time
from collections import defaultdict
from pathlib import Path

from p2p.bots.arena import Hand, Tally, duel
from p2p.engine import Rules, choose_rules

DECKS = 10  # to a seed
OUTSIDE_BOTS = {"rival": f'exec:"{sys.executable}" "{Path(__file__).with_name("rival.py")}"'}


def rules_named(name: str) -> Rules:
    preset, *switches = name.split("+")
    return choose_rules(preset, switches={k: json.loads(v) for k, v in (s.split("=") for s in switches)})


def played(row: str, seed: int, bots: dict[str, str]) -> dict:
    name, a, b = row.split(",")
    *_, tally = duel(rules_named(name), bots.get(a, a), bots.get(b, b), DECKS, seed, time.process_time)
    seconds = [round(taken, 3) for taken in tally.seconds[0]]
    return {"row": row, "seed": seed, "decks": tally.decks, "seconds": seconds}


def summed(row: str, results: dict[int, dict]) -> str:
    tally = Tally()
    for result in results.values():
        tally.decks += [(Hand(*first), Hand(*second)) for first, second in result["decks"]]
        tally.seconds[0].extend(result["seconds"])
    share, lead = tally.share_won, tally.points_a_hand
    return (
        f"{row:36} {len(tally.decks):5} decks  {share.mean:.1%} ± {100 * (share.margin or 0):.1f} of hands"
        f"  {lead.mean:+.3f} ± {lead.margin or 0:.3f} a hand  95% within {tally.p95_ms(0):.0f} ms of CPU"
        f"  seeds {min(results)}–{max(results)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="+", metavar="LOG|ROW")
    parser.add_argument("--seeds", type=int, nargs=2, default=(5000, 5040), metavar=("FROM", "UNTIL"))
    args = parser.parse_args()
    rows, logs = [w for w in args.words if "," in w], [Path(w) for w in args.words if "," not in w]
    if not logs:
        parser.error("name a log")
    results: dict[str, dict[int, dict]] = defaultdict(dict)
    for log in filter(Path.exists, logs):
        for result in map(json.loads, log.read_text().splitlines()):
            results[result["row"]][result["seed"]] = result
    for seed in range(*args.seeds):
        for row in (row for row in rows if seed not in results[row]):
            results[row][seed] = played(row, seed, OUTSIDE_BOTS)
            with logs[0].open("a") as log:
                print(json.dumps(results[row][seed]), file=log)
            print(summed(row, results[row]), flush=True)
    if not rows:
        print("\n".join(summed(row, results[row]) for row in sorted(results)))


if __name__ == "__main__":
    main()
