"""Sit down at a friend's table, or queue for a seat."""

from argparse import ArgumentParser, Namespace

from cli.commands.common.invitation import add_invitation, enter_room
from cli.commands.common.matches import players_of
from cli.commands.common.options import add_seats, number
from cli.commands.common.rooms import run_room
from cli.menus.doorstep import Party
from p2p.room.room import Room

EXAMPLE = "42-518-907 --name Bo"
PRINTS_EVENTS = True


def arguments(parser: ArgumentParser) -> None:
    add_invitation(parser)
    parser.add_argument("--seat", metavar="N", type=number(int, 0, 3, "a seat, 0 to 3"), help="sit here")
    add_seats(parser, "the seats that this device brings", "me")
    parser.add_argument(
        "--queue", action="store_true", help="if the table is full, watch and wait for a seat"
    )


def run(args: Namespace) -> int:
    return run_room(_sit_down, args)


async def _sit_down(args: Namespace) -> Room:
    return await enter_room(args, Party(players_of(args), args.seat, args.queue))
