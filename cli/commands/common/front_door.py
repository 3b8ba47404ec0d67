"""`fourhand` with no command: a menu that ends in one."""

import argparse

from cli import concurrency
from cli.commands.common.front_end import front_end_for
from cli.commands.common.parser import parse
from cli.failure import INTERRUPTED, Failure
from cli.menus.front_door import LOOKING_BACK, Command, FrontDoor
from cli.settings import load_settings, remembered_name
from cli.words.errors import explain
from p2p.device.home import Home
from p2p.device.nearby import TableInfo
from p2p.net.handshake import Unreachable
from p2p.net.link import Refused
from p2p.room.returning import latest_host
from p2p.text import clean_name

_CARRIED_OVER = ("name", "plain", "json", "auto", "drop_after", "record", "network")


def run(args: argparse.Namespace) -> int:
    front_end, home, notice = front_end_for(args), Home(), ""
    try_again: TableInfo | None = None  # the table whose code was mistyped
    while True:
        name = clean_name(args.name) if args.name else remembered_name()
        door = FrontDoor(
            load_settings(), name, args.network, home.unfinished(), bool(home.records()), latest_host()
        )
        if try_again:
            door.tables.pick(try_again)
        door.current.notice, notice, try_again = notice or door.notice, "", None
        command = concurrency.run(front_end.choose(door))
        args.name = door.name
        try:
            exit_code = go_on_to(command, args) if command else 0
        except (Refused, Unreachable) as refusal:
            notice = str(explain(refusal))
            if isinstance(refusal, Refused) and refusal.why == "wrong code":
                try_again = door.tables.picked
        except Failure as failure:
            if command not in LOOKING_BACK or failure.exit_code == INTERRUPTED:
                raise
            notice = str(failure)
        else:
            if command not in LOOKING_BACK:
                return exit_code


def go_on_to(command: Command, args: argparse.Namespace) -> int:
    """Run another command, with the options that this one was given."""
    following = parse(command)
    vars(following).update({option: getattr(args, option) for option in _CARRIED_OVER})
    exit_code: int = following.run(following)
    return exit_code
