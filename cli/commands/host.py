"""Open a table for friends on this network."""

from argparse import ArgumentParser, Namespace

from cli.commands.common.front_end import guide_for
from cli.commands.common.matches import players_of, run_matches
from cli.commands.common.options import add_game, add_seats, number
from p2p.device.hosting import HostLobby
from p2p.device.match import Match

EXAMPLE = "hokm --name Asha"
PRINTS_EVENTS = True


def arguments(parser: ArgumentParser) -> None:
    add_game(parser)
    add_seats(parser, "seats 0 to 3, with open for a friend's", "me,open,open,open")
    port = number(int, 0, 65535, "a port")
    parser.add_argument("--port", metavar="N", type=port, help="listen here (default: 47520 if it is free)")
    parser.add_argument("--open", action="store_true", help="let anyone join, with no code")
    parser.add_argument("--hints", action="store_true", help="allow hints, for everyone")


def run(args: Namespace) -> int:
    return run_matches(_gather, args)


async def _gather(args: Namespace) -> Match:
    players = players_of(args)
    guide = guide_for(args, players)
    lobby = await HostLobby.open(
        args.rules, players, args.network, args.port, not args.open, args.copy, args.hints
    )
    try:
        return await guide.host_lobby(lobby)
    finally:
        await lobby.close()
