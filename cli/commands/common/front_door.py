"""`fourhand` with no command: a menu that leads to one, and opens again after it."""

from argparse import Namespace

from cli import concurrency
from cli.commands.common import parser
from cli.commands.common.choices import own_name
from cli.commands.common.front_end import driver_for, front_end_for
from cli.failure import INTERRUPTED, Failure, PersonLeft
from cli.menus.front_door import LOOKING_BACK, Command, FrontDoor
from cli.settings import load_settings
from cli.words.errors import explain
from p2p.net.handshake import Unreachable
from p2p.net.link import Refused

_CARRIED_OVER = ("name", "plain", "json", "auto", "drop_after", "copy", "network", "tell_parting")


def run(args: Namespace) -> int:
    """Show the menu and run what is chosen, until it is left. A refusal comes back as its notice."""
    front_end, notice, mistyped = front_end_for(args), "", None
    door: FrontDoor | None = None

    def tell_at_the_door(parting: str) -> None:
        """Keep a command's last words as the menu's notice. Printed, they would be hidden by it."""
        nonlocal notice
        notice = parting

    args.tell_parting = tell_at_the_door
    while True:
        before, door = door, FrontDoor(load_settings(), own_name(args), args.network)
        if before:  # house rules that were never saved last the visit
            door.rules, door.saved_as = before.rules, before.saved_as
        if mistyped:
            door.tables.pick(mistyped)
        door.current.notice, notice, mistyped = notice or door.notice, "", None
        if not (command := concurrency.run(front_end.choose(door))):
            return 0
        args.name = door.name
        # After a game only a person comes back. A script is owed the command's exit code.
        comes_back = command in LOOKING_BACK or driver_for(args, []).has_person
        try:
            exit_code = go_on_to(command, args)
        except (Refused, Unreachable) as refusal:
            notice = str(explain(refusal))
            if isinstance(refusal, Refused) and refusal.why == "wrong code":
                mistyped = door.tables.picked
        except PersonLeft:
            if not comes_back:
                raise
        except Failure as failure:
            if command not in LOOKING_BACK or failure.exit_code == INTERRUPTED:
                raise
            notice = str(failure)
        else:
            if not comes_back:
                return exit_code


def go_on_to(command: Command, args: Namespace) -> int:
    """Run another command, with the options that this one was given."""
    following = parser.parse(command)
    vars(following).update({option: getattr(args, option) for option in _CARRIED_OVER})
    return parser.run(following)
