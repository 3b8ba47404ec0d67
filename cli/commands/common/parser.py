"""The command line. It imports a command only to run it, so that `--help` is instant."""

import argparse
from collections.abc import Coroutine, Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import Any, NoReturn

from cli.commands.common.arguments import COMMANDS, front_door
from cli.failure import Failure
from cli.words import usage as words

_PLAYING = ("play", "host", "join", "watch", "resume")  # under `--json`, even their failure is an event


class _Parser(argparse.ArgumentParser):
    """A parser that raises `Failure` for wrong usage, where argparse would exit."""

    def error(self, message: str) -> NoReturn:
        raise Failure(words.MISUSED.format(command=self.prog, why=message))


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Parse a command line. Raises `Failure`, `UnknownRule` or `UnknownBot`."""
    command, rest = (None, argv) if not argv or argv[0].startswith("-") else (argv[0].lower(), argv[1:])
    if command is not None and command not in COMMANDS:
        (nearest,) = get_close_matches(command[:40], COMMANDS, n=1, cutoff=0)
        raise Failure(words.NO_COMMAND.format(typed=command[:40], nearest=nearest))
    args = _parser(command).parse_intermixed_args(rest)
    args.command = command
    if not command and args.version:
        args.run = _show_version
        return args
    from cli.commands.common.choices import interpret

    interpret(args)
    if command in _PLAYING:
        args.run = getattr(import_module("cli.commands.playing"), command)
    else:
        args.run = import_module(f"cli.commands.{command or 'common.front_door'}").run
    return args


def run(args: argparse.Namespace) -> int:
    """Run a parsed command, which may be a coroutine. One that returns no exit code has done well."""
    outcome = args.run(args)
    if isinstance(outcome, Coroutine):
        from cli import concurrency

        outcome = concurrency.run(outcome)
    return outcome or 0


def wants_events(argv: Sequence[str]) -> bool:
    """Whether a failure is to be a JSON event. It does not parse, so it holds for wrong usage too."""
    return "--json" in argv and argv[0].lower() in _PLAYING


def _parser(command: str | None) -> _Parser:
    """The parser of one command, or for None of the front door."""
    parser = _Parser("fourhand", formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)
    if command:
        parser.description, example = words.COMMANDS[command]
        parser.prog = f"fourhand {command}"
        parser.epilog = words.EXAMPLE.format(command=command, example=example)
    else:
        listing = "".join(f"  {name:<11}{about}\n" for name, (about, _) in words.COMMANDS.items())
        parser.description = words.ABOUT.format(commands=listing)
        parser.usage, parser.epilog = words.USAGE, words.WITH_NO_COMMAND

    def add(name: str, listed: bool = True, **how: Any) -> None:
        shown = name if name.startswith("--") else how["metavar"]
        about = words.ARGUMENTS.get(f"{command} {shown}") or words.ARGUMENTS[shown]
        parser.add_argument(name, help=about if listed else argparse.SUPPRESS, **how)

    parser.set_defaults(seats=None, tell_parting=print)
    (COMMANDS[command] if command else front_door)(add)
    return parser


def _show_version(args: argparse.Namespace) -> None:
    from importlib.metadata import version

    print("fourhand", version("fourhand"))
