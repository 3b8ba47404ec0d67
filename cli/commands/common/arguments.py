"""The arguments of each command, as calls of argparse's `add_argument`.

The `add` that each function is given finds an argument's help by its name, in `cli.words.usage.ARGUMENTS`.
"""

import argparse
import math
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date
from typing import Any

from cli.words import usage as words

Add = Callable[..., None]

_AT_A_TABLE = ("--name", "--plain", "--json", "--record")
_AUTO = ("--auto", "--drop-after")
_NETWORK = ("--interface", "--no-mdns")
_ALL_SHARED = (*_AT_A_TABLE, *_AUTO, *_NETWORK)


def front_door(add: Add) -> None:
    add("--version", action="store_true")
    _shared(add, _ALL_SHARED)


def play(add: Add) -> None:
    _seating(add, seats="me,normal,normal,normal")
    add("--queue", metavar="A,B,...")
    add("--deal", metavar="FILE")
    _shared(add, [*_AT_A_TABLE, *_AUTO, "--interface"])


def host(add: Add) -> None:
    _seating(add, seats="me,open,open,open")
    add("--port", metavar="N", type=_number(int, 0, 65535, words.NOT_A_PORT))
    add("--phones", action="store_true")
    add("--tables", metavar="N", type=_table, default=1)
    styles = ("knockout", "round-robin", "mixer")
    add("--tournament", metavar="|".join(styles), type=str.lower, choices=styles)
    add("--players", metavar="N", type=_number(int, 4, 64, words.NOT_PLAYERS))
    add("--rounds", metavar="N", type=_number(int, 1, 31, words.NOT_ROUNDS))
    add("--open", action="store_true")
    add("--hints", action="store_true")
    _shared(add, _ALL_SHARED)


def join(add: Add) -> None:
    _invitation(add)
    _seat(add)
    add("--seats", metavar="A,B,...", default="me")
    add("--queue", action="store_true")
    add("--partner", metavar="NAME")
    add("--phones", action="store_true")
    _shared(add, _ALL_SHARED)


def watch(add: Add) -> None:
    _invitation(add)
    add("--page", action="store_true")
    add("--table", metavar="N", type=_table)
    _shared(add, [*_AT_A_TABLE, *_NETWORK])


def tables(add: Add) -> None:
    add("--wait", metavar="SECONDS", type=_seconds, default=3.0)
    _shared(add, ["--json", *_NETWORK])


def resume(add: Add) -> None:
    add("table", metavar="TABLE", nargs="?")
    add("--at", metavar="HOST[:PORT]")
    _shared(add, _ALL_SHARED)


def verify(add: Add) -> None:
    add("record", metavar="RECORD", nargs="*")
    add("--agreed", action="store_true")
    add("--full", action="store_true")
    add("--browse", action="store_true")
    _shared(add, ["--json"])


def replay(add: Add) -> None:
    add("record", metavar="RECORD", nargs="?")
    _shared(add, ["--plain"])


def learn(add: Add) -> None:
    _rules(add)
    _shared(add, ["--name", "--plain", "--record"])


def arena(add: Add) -> None:
    _rules(add, game="+")
    add("a", metavar="A")
    add("b", metavar="B")
    add("--deals", metavar="N", type=int, default=100)
    add("--seed", metavar="S", type=int, default=0)
    _shared(add, ["--json"])


def doctor(add: Add) -> None:
    _invitation(add)
    _shared(add, ["--json", *_NETWORK])


def review(add: Add) -> None:
    add("record", metavar="RECORD", nargs="?")
    _seat(add)
    _shared(add, ["--plain", "--json"])


def rules(add: Add) -> None:
    _rules(add)
    add("--save", metavar="NAME")
    add("--forget", metavar="NAME")
    _shared(add, ["--json"])


def score(add: Add) -> None:
    add("file", metavar="FILE")
    _shared(add, ["--json"])


def standings(add: Add) -> None:
    add("path", metavar="PATH", nargs="*")
    add("--game", metavar="GAME", dest="only_game")
    add("--since", metavar="DATE", type=_day)
    add("--no-solo", action="store_true")
    add("--csv", action="store_true")
    add("--browse", action="store_true")
    _shared(add, ["--plain", "--json"])


COMMANDS = {
    command.__name__: command
    for command in (
        *(play, host, join, watch, tables, resume, verify, replay),
        *(learn, arena, doctor, review, rules, score, standings),
    )
}


def _rules(add: Add, game: str = "*") -> None:
    """Add the arguments that choose rules. `game` is the `nargs` of the game's name."""
    add("game", metavar="GAME", nargs=game)
    add("--rules", metavar="PRESET", dest="preset")
    add("--rule", metavar="NAME=VALUE", action="append", default=[])


def _seating(add: Add, seats: str) -> None:
    """Add the arguments that open a room: its rules, seats and format. `seats` is the default."""
    _rules(add)
    add("--seats", metavar="A,B,...", default=seats)
    add("--matches", metavar="N", type=_number(int, 1, 10_000, words.NOT_MATCHES))
    rotations = ("none", "losers", "all")
    add("--rotate", metavar="|".join(rotations), type=str.lower, choices=rotations, default="losers")
    add("--best-of", metavar="N", type=_series, default=1)
    add("--score", metavar="A-B", type=_score, default=(0, 0))


def _invitation(add: Add) -> None:
    """Add the arguments that say which table is meant."""
    add("code", metavar="CODE", nargs="*")
    add("--at", metavar="HOST[:PORT]")


def _seat(add: Add) -> None:
    add("--seat", metavar="N", type=_number(int, 0, 3, words.NOT_A_SEAT))


def _shared(add: Add, heeded: Collection[str]) -> None:
    """Add the options that every command accepts. Its help lists only those that it heeds."""

    def add_shared(option: str, **how: Any) -> None:
        add(option, listed=option in heeded, **how)

    add_shared("--name", metavar="NAME")
    add_shared("--plain", action="store_true")
    add_shared("--json", action="store_true")
    add_shared("--record", metavar="FILE", dest="copy")
    add_shared("--auto", metavar="BOT")
    add_shared("--drop-after", metavar="SECONDS", type=_seconds)
    add_shared("--interface", metavar="IP")
    add_shared("--no-mdns", action="store_true")


def _number(kind: type[int | float], least: int, most: float, complaint: str) -> Callable[[str], float]:
    """An argparse type for a finite number within bounds, which otherwise makes this complaint."""

    def read(typed: str) -> float:
        with suppress(ValueError):
            if least <= (value := kind(typed)) <= most and math.isfinite(value):
                return value
        raise argparse.ArgumentTypeError(complaint.format(typed=typed[:40]))

    return read


_seconds = _number(float, 0, math.inf, words.NOT_SECONDS)
_table = _number(int, 1, 16, words.NOT_A_TABLE)


def _day(typed: str) -> date:
    """Read "today", or a date with its year first, since 01/02/2027 is two different days."""
    if parts := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", typed.strip()):
        with suppress(ValueError):
            return date(*map(int, parts.groups()))
    if typed.strip().lower() == "today":
        return date.today()
    raise argparse.ArgumentTypeError(words.NOT_A_DAY.format(typed=typed[:40]))


def _series(typed: str) -> int:
    """Read the length of a series, which is odd and under 100."""
    if not re.fullmatch(r"[0-9]?[13579]", typed.strip()):
        raise argparse.ArgumentTypeError(words.NOT_A_SERIES.format(typed=typed[:40]))
    return int(typed)


def _score(typed: str) -> tuple[int, int]:
    """Read "9-6". A score copied from a screen has a longer dash."""
    if not (points := re.fullmatch(r"([0-9]{1,3})\s*[-–—:,]\s*([0-9]{1,3})", typed.strip())):
        raise argparse.ArgumentTypeError(words.NOT_A_SCORE.format(typed=typed[:40]))
    return int(points[1]), int(points[2])
