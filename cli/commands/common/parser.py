"""The command line. It imports a command only when it is named, so that `--help` is instant."""

import argparse
import ast
import pkgutil
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from importlib.resources import files
from types import ModuleType
from typing import NoReturn

import cli.commands
from cli.commands.common.options import add_shared_options
from cli.failure import Failure

_LISTED_FIRST = ["play", "host", "join", "watch", "tables", "resume", "verify", "replay", "learn"]
_FOUND = sorted(module.name for module in pkgutil.iter_modules(cli.commands.__path__) if not module.ispkg)
COMMANDS = [*_LISTED_FIRST, *(name for name in _FOUND if name not in _LISTED_FIRST)]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(f"{self.prog}: {message}. See {self.prog} --help.")


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """`args.run(args)` then runs the command. Raises `Failure`, `UnknownRule` or `UnknownBot`."""
    command, rest = (None, argv) if not argv or argv[0].startswith("-") else (argv[0].lower(), argv[1:])
    if command is not None and command not in COMMANDS:
        (nearest,) = get_close_matches(command[:40], COMMANDS, n=1, cutoff=0)
        raise Failure(f"There is no command {command[:40]!r}. Did you mean {nearest}? See fourhand --help.")
    parser = _command_parser(command) if command else _front_door_parser()
    add_shared_options(parser)
    args = parser.parse_intermixed_args(rest)
    args.command = command
    if not command and args.version:
        args.run = _show_version
        return args
    from cli.commands.common.choices import interpret

    interpret(args)
    args.run = _module(command or "common.front_door").run
    return args


def wants_events(argv: Sequence[str]) -> bool:
    """Known without parsing, so that even wrong usage can be reported as an event."""
    command = argv[0].lower() if "--json" in argv else None
    return command in COMMANDS and getattr(_module(command), "PRINTS_EVENTS", False)


def _module(name: str) -> ModuleType:
    return import_module(f"cli.commands.{name}")


def _about(command: str) -> str:
    source = (files(cli.commands) / f"{command}.py").read_text(encoding="utf-8")
    return (ast.get_docstring(ast.parse(source)) or "").partition("\n")[0]


def _new_parser(prog: str, usage: str | None, about: str, epilog: str) -> _Parser:
    layout = argparse.RawDescriptionHelpFormatter
    return _Parser(
        prog, usage=usage, description=about, epilog=epilog, formatter_class=layout, allow_abbrev=False
    )


def _command_parser(command: str) -> _Parser:
    module, prog = _module(command), f"fourhand {command}"
    parser = _new_parser(prog, None, _about(command), f"example:\n  {prog} {module.EXAMPLE}")
    module.arguments(parser)
    return parser


def _front_door_parser() -> _Parser:
    width = max(map(len, COMMANDS)) + 2
    about = "Court Piece and All Fours for four, with no server and nobody to trust.\n\ncommands:\n"
    about += "".join(f"  {name:<{width}}{_about(name)}\n" for name in COMMANDS)
    epilog = "With no command, it opens a menu.\n\nexample:\n  fourhand host all-fours"
    parser = _new_parser("fourhand", "fourhand [COMMAND] [options]", about, epilog)
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    return parser


def _show_version(args: argparse.Namespace) -> int:
    from importlib.metadata import version

    print("fourhand", version("fourhand"))
    return 0
