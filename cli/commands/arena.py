"""`arena`: one bot against another."""

import json
from argparse import Namespace

from cli.commands.common.progress import with_progress
from cli.failure import Failure
from cli.words import arena as words
from cli.words.reports import DECKS
from cli.words.usage import NO_DEALS
from p2p.bots.arena import duel


def run(args: Namespace) -> None:
    if args.deals < 1:
        raise Failure(NO_DEALS)
    tallies = duel(args.rules, args.a, args.b, args.deals, args.seed)
    *_, tally = with_progress(tallies, args.deals, DECKS, lambda so_far: f"{so_far.won(0)}-{so_far.won(1)}")
    if args.json:
        print(json.dumps(tally.to_json(), separators=(",", ":")))
    else:
        print(*words.report(args.rules, (args.a, args.b), args.deals, args.seed, tally), sep="\n")
