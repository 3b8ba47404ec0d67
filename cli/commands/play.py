"""Play a match on this device."""

from argparse import ArgumentParser, Namespace

from cli.commands.common.deal_file import read_deals
from cli.commands.common.front_end import guide_for
from cli.commands.common.matches import players_of, run_matches
from cli.commands.common.options import add_game, add_seats
from cli.failure import Failure
from cli.session.open_match import OpenMatch
from p2p.device import start
from p2p.device.match import Match

EXAMPLE = "all-fours --seats me,easy,human:Bo,easy"
PRINTS_EVENTS = True


def arguments(parser: ArgumentParser) -> None:
    add_game(parser)
    add_seats(parser, "seats 0 to 3", "me,normal,normal,normal")
    parser.add_argument("--deal", metavar="FILE", help="play the one deck in an open deal file")


def run(args: Namespace) -> int:
    return run_matches(_begin, args)


async def _begin(args: Namespace) -> Match:
    players = players_of(args)
    if args.deal is None:
        guide_for(args, players)  # which may refuse, before there is a record to leave behind
        return start.play_here(args.rules, players, args.copy)
    if args.copy:
        raise Failure("An open deal leaves no record, so --deal cannot go with --record.")
    written = next(iter(read_deals(args.deal)))
    if (args.game_given and args.rules.game is not written.rules.game) or args.preset or args.rule:
        raise Failure(f"{args.deal} names its own game and rules. Change them there.")
    return OpenMatch(written, players)
