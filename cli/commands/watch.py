"""Follow a friend's room without a seat."""

from argparse import ArgumentParser, Namespace

from cli.commands.common.invitation import add_invitation, enter_room
from cli.commands.common.matches import own_name
from cli.commands.common.rooms import run_room
from cli.menus.doorstep import Party
from p2p.device.players import Player
from p2p.room.room import Room

EXAMPLE = "42-518-907"
PRINTS_EVENTS = True


def arguments(parser: ArgumentParser) -> None:
    add_invitation(parser)
    parser.add_argument(
        "--page", action="store_true", help="also show the table in a browser, for a television"
    )


def run(args: Namespace) -> int:
    return run_room(_look_on, args)


async def _look_on(args: Namespace) -> Room:
    return await enter_room(args, Party([Player("human", own_name(args))], plays=False))
