"""Return to an unfinished match."""

from argparse import ArgumentParser, Namespace

from cli.commands.common.matches import note, run_matches
from cli.commands.common.options import add_at
from cli.words.errors import MENDED, copy_lost
from p2p.device import start
from p2p.device.match import Match
from p2p.net.network import parse_address

EXAMPLE = "--at 192.168.1.20"
PRINTS_EVENTS = True


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", nargs="?", help="the start of its id (default: the latest)")
    add_at(parser)


def run(args: Namespace) -> int:
    return run_matches(_return, args)


async def _return(args: Namespace) -> Match:
    at = parse_address(args.at) if args.at else None
    resumed = await start.resume(args.table, args.network, at, args.auto, args.name, args.copy)
    if resumed.mended:
        note(MENDED)
    if resumed.lost_copy:
        note(copy_lost(resumed.lost_copy, resumed.match.record))
    return resumed.match
