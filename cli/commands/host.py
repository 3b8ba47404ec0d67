"""Open a room for friends on this network."""

from argparse import ArgumentParser, Namespace

from cli.commands.common.choices import read_format
from cli.commands.common.front_end import guide_for
from cli.commands.common.matches import own_name, players_of
from cli.commands.common.options import add_evening, add_game, add_seats, number
from cli.commands.common.rooms import run_room
from p2p.device.players import Player
from p2p.room.hosting import HostRoom

EXAMPLE = "hokm --name Asha"
PRINTS_EVENTS = True


def arguments(parser: ArgumentParser) -> None:
    add_game(parser)
    add_seats(parser, "seats 0 to 3, with open for a friend's", "me,open,open,open")
    add_evening(parser)
    option = parser.add_argument
    port = number(int, 0, 65535, "a port")
    option("--port", metavar="N", type=port, help="listen here (default: 47520 if it is free)")
    option("--phones", action="store_true", help="show one QR code, by which any phone enters the room")
    option("--open", action="store_true", help="let anyone join, with no code")
    option("--hints", action="store_true", help="allow hints, for everyone")


def run(args: Namespace) -> int:
    return run_room(_open, args)


async def _open(args: Namespace) -> HostRoom:
    players = players_of(args)
    attended = guide_for(args, players).has_person
    sits_out = not any(player.kind == "human" for player in players)
    room = HostRoom.open(
        args.rules,
        players,
        args.network,
        name=own_name(args) if sits_out else None,
        format=read_format(args, attended),
        score=args.score,
        hints=args.hints,
        attended=attended,
        port=args.port,
        needs_code=not args.open,
        copy=args.copy,
    )
    if sits_out and attended:
        room.admit(Player("human", own_name(args)), plays=False)
    return room
