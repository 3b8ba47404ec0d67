"""Return to an unfinished match, or to a room."""

from argparse import ArgumentParser, Namespace

from cli import concurrency
from cli.commands.common.choices import record_copy
from cli.commands.common.front_end import guide_for
from cli.commands.common.matches import note, sit_at
from cli.commands.common.options import add_at
from cli.commands.common.rooms import spend_evening
from cli.words.errors import MENDED, copy_lost
from p2p.device import start
from p2p.net.network import parse_address
from p2p.room.returning import resume_room

EXAMPLE = "--at 192.168.1.20"
PRINTS_EVENTS = True


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", nargs="?", help="the start of its id (default: the latest)")
    add_at(parser)


def run(args: Namespace) -> int:
    concurrency.run(_return(args))
    return 0


async def _return(args: Namespace) -> None:
    at, copy = parse_address(args.at) if args.at else None, record_copy(args.record)
    attended = guide_for(args, []).has_person
    room = await resume_room(
        args.table, args.network, attended=attended, at=at, auto=args.auto, name=args.name, copy=copy
    )
    if room:
        _report(room.resumed)
        await spend_evening(room, args)
    else:
        resumed = await start.resume(args.table, args.network, at, args.auto, args.name, copy)
        _report(resumed)
        await sit_at(resumed.match, args)


def _report(resumed: start.Resumed | None) -> None:
    if resumed and resumed.mended:
        note(MENDED)
    if resumed and resumed.lost_copy:
        note(copy_lost(resumed.lost_copy, resumed.match.record))
