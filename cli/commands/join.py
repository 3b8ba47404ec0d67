"""Sit down at a friend's table."""

import asyncio
from argparse import ArgumentParser, Namespace

from cli.commands.common.front_end import guide_for
from cli.commands.common.matches import note, players_of, run_matches
from cli.commands.common.options import add_at, add_seats, number
from cli.words.errors import NO_ANSWER_YET, NO_TABLE_YET
from p2p.device.joining import GuestLobby
from p2p.device.match import Match
from p2p.net.code import parse_invitation
from p2p.net.network import parse_address

EXAMPLE = "42-518-907 --name Bo"
PRINTS_EVENTS = True
SLOW_SEARCH = 3.0  # seconds


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("code", metavar="CODE", nargs="*", help="or a link; with neither, pick from a list")
    add_at(parser)
    parser.add_argument("--seat", metavar="N", type=number(int, 0, 3, "a seat, 0 to 3"), help="sit here")
    add_seats(parser, "the seats that this device brings", "me")


def run(args: Namespace) -> int:
    return run_matches(_sit_down, args)


async def _sit_down(args: Namespace) -> Match:
    players = players_of(args)
    address, code = parse_invitation(" ".join(args.code)) if args.code else (None, None)
    address = parse_address(args.at) if args.at else address
    guide = guide_for(args, players)
    if not address and not code:
        picked, typed = await guide.pick_table(args.network)
        address, code = parse_address(picked), parse_invitation(typed)[1] if typed else None
    hint = asyncio.get_running_loop().call_later(
        SLOW_SEARCH, note, NO_ANSWER_YET if address else NO_TABLE_YET
    )
    try:
        lobby = await GuestLobby.find(args.network, code, address, args.copy)
    finally:
        hint.cancel()
    try:
        return await guide.guest_lobby(lobby, players, args.seat)
    finally:
        await lobby.close()
