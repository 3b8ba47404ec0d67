"""From a code, a link or a list of tables to a friend's room."""

import asyncio
from argparse import ArgumentParser, Namespace

from cli.commands.common.front_end import guide_for
from cli.commands.common.matches import note
from cli.commands.common.options import add_at
from cli.menus.doorstep import Party
from cli.words.errors import NO_ANSWER_YET, NO_TABLE_YET
from cli.words.network import why_none_found
from p2p.net.code import parse_invitation
from p2p.net.network import parse_address
from p2p.room.joining import GuestRoom

SLOW_SEARCH = 3.0  # seconds


def add_invitation(parser: ArgumentParser) -> None:
    parser.add_argument("code", metavar="CODE", nargs="*", help="or a link; with neither, pick from a list")
    add_at(parser)


async def enter_room(args: Namespace, party: Party) -> GuestRoom:
    address, code = parse_invitation(" ".join(args.code)) if args.code else (None, None)
    address = parse_address(args.at) if args.at else address
    guide = guide_for(args, party.players if party.plays else [])
    if not address and not code:
        picked, typed = await guide.pick_table(args.network, needs_seat=party.plays and not party.queues)
        address, code = parse_address(picked), parse_invitation(typed)[1] if typed else None
    hint = asyncio.get_running_loop().call_later(
        SLOW_SEARCH, note, NO_ANSWER_YET if address else f"{NO_TABLE_YET} {why_none_found(args.network)}"
    )
    name = party.players[0].name if party.plays else None  # whose earlier place to take again
    try:
        room = await GuestRoom.find(
            args.network, code, address, name=name, attended=guide.has_person, auto=args.auto, copy=args.copy
        )
    finally:
        hint.cancel()
    try:
        if not room.entered:
            await guide.come_in(room, party)
    except BaseException:
        await room.close()
        raise
    return room
