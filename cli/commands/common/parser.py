"""The command line. It imports a command only to run it, so that `--help` is instant."""

import argparse
import math
import re
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from cli.failure import Failure
from cli.words import usage as words

_RULES = "--rules=PRESET --rule=NAME=VALUE"
_SEATING = f"[GAME...] {_RULES} --seats=A,B,... --matches=N --rotate=none|losers|all --best-of=N --score=A-B"
_AT, _NETWORK = "--at=HOST[:PORT]", "--interface=IP --no-mdns"
_AT_A_TABLE, _AUTO = "--name=NAME --plain --json --record=FILE", "--auto=BOT --drop-after=SECONDS"
_SHARED = f"{_AT_A_TABLE} {_AUTO} {_NETWORK}"  # every command accepts these, and lists those that it heeds

COMMANDS = {
    "play": f"{_SEATING} --queue=A,B,... --deal=FILE {_AT_A_TABLE} {_AUTO} --interface=IP",
    "host": f"{_SEATING} --port=N --phones --open --hints {_SHARED}",
    "join": f"[CODE...] {_AT} --seat=N --seats=A,B,... --queue {_SHARED}",
    "watch": f"[CODE...] {_AT} --page {_AT_A_TABLE} {_NETWORK}",
    "tables": f"--wait=SECONDS --json {_NETWORK}",
    "resume": f"[TABLE] {_AT} {_SHARED}",
    "verify": "[RECORD...] --agreed --json",
    "replay": "[RECORD] --plain",
    "learn": f"[GAME...] {_RULES} --name=NAME --plain --record=FILE",
    "arena": f"GAME... A B {_RULES} --deals=N --seed=S --json",
    "doctor": f"[CODE...] {_AT} --json {_NETWORK}",
    "review": "[RECORD] --seat=N --plain --json",
    "rules": f"[GAME...] {_RULES} --save=NAME --forget=NAME --json",
    "score": "FILE --json",
    "standings": "[PATH...] --csv --browse --plain --json",
}
_PLAYING = ("play", "host", "join", "watch", "resume")  # under `--json`, even their failure is an event
_SEATS = {"play": "me,normal,normal,normal", "host": "me,open,open,open", "join": "me"}
_HOW_MANY = {"[]": "?", "[...]": "*", "...": "+"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failure(words.MISUSED.format(command=self.prog, why=message))


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Raises `Failure`, `UnknownRule` or `UnknownBot`."""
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
    """Known without parsing, so that even wrong usage can be reported as an event."""
    return "--json" in argv and argv[0].lower() in _PLAYING


def _parser(command: str | None) -> _Parser:
    parser = _Parser("fourhand", formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)
    if command:
        parser.description, example = words.COMMANDS[command]
        parser.prog = f"fourhand {command}"
        parser.epilog = words.EXAMPLE.format(command=command, example=example)
    else:
        listing = "".join(f"  {name:<11}{about}\n" for name, (about, _) in words.COMMANDS.items())
        parser.description = words.ABOUT.format(commands=listing)
        parser.usage, parser.epilog = words.USAGE, words.WITH_NO_COMMAND
    heeded = (COMMANDS[command] if command else f"--version {_SHARED}").split()
    for spelling in dict.fromkeys([*heeded, *_SHARED.split()]):
        typed, _, value = spelling.partition("=")
        name = typed.strip("[.]")
        about = words.ARGUMENTS.get(f"{command} {name}") or words.ARGUMENTS[name]
        add = partial(parser.add_argument, help=about if spelling in heeded else argparse.SUPPRESS)
        if value:
            add(name, metavar=value, **_VALUES.get(name, {}))
        elif name.startswith("--"):
            add(name, action="store_true")
        else:
            add(name.lower(), metavar=name, nargs=_HOW_MANY.get(typed.replace(name, "")))
    parser.set_defaults(seats=_SEATS.get(command or ""), tell_parting=print)
    return parser


def _number(kind: type[int | float], least: int, most: float, complaint: str) -> Callable[[str], float]:
    def read(typed: str) -> float:
        with suppress(ValueError):
            if least <= (value := kind(typed)) <= most and math.isfinite(value):
                return value
        raise argparse.ArgumentTypeError(complaint.format(typed=typed[:40]))

    return read


def _series(typed: str) -> int:
    if not re.fullmatch(r"[0-9]?[13579]", typed.strip()):
        raise argparse.ArgumentTypeError(words.NOT_A_SERIES.format(typed=typed[:40]))
    return int(typed)


def _score(typed: str) -> tuple[int, int]:
    """A score copied from a screen has a longer dash."""
    if not (points := re.fullmatch(r"([0-9]{1,3})\s*[-–—:,]\s*([0-9]{1,3})", typed.strip())):
        raise argparse.ArgumentTypeError(words.NOT_A_SCORE.format(typed=typed[:40]))
    return int(points[1]), int(points[2])


_VALUES: dict[str, dict[str, Any]] = {  # of each option that is not simply kept as it was typed
    "--rules": {"dest": "preset"},
    "--rule": {"action": "append", "default": []},
    "--record": {"dest": "copy"},
    "--drop-after": {"type": _number(float, 0, math.inf, words.NOT_SECONDS)},
    "--wait": {"type": _number(float, 0, math.inf, words.NOT_SECONDS), "default": 3.0},
    "--matches": {"type": _number(int, 1, 10_000, words.NOT_MATCHES)},
    "--rotate": {"type": str.lower, "choices": ("none", "losers", "all"), "default": "losers"},
    "--best-of": {"type": _series, "default": 1},
    "--score": {"type": _score, "default": (0, 0)},
    "--port": {"type": _number(int, 0, 65535, words.NOT_A_PORT)},
    "--seat": {"type": _number(int, 0, 3, words.NOT_A_SEAT)},
    "--deals": {"type": int, "default": 100},
    "--seed": {"type": int, "default": 0},
}


def _show_version(args: argparse.Namespace) -> None:
    from importlib.metadata import version

    print("fourhand", version("fourhand"))
