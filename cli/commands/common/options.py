"""The arguments that more than one command takes. `cli.commands.common.choices` says what they mean."""

import math
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable


def number(kind: type[int | float], least: int, most: float, what: str) -> Callable[[str], float]:
    def read(typed: str) -> float:
        try:
            if least <= (value := kind(typed)) <= most and math.isfinite(value):
                return value
        except ValueError:
            pass
        raise ArgumentTypeError(f"{typed!r} is not {what}")

    return read


SECONDS = number(float, 0, math.inf, "a number of seconds")


def add_game(parser: ArgumentParser, nargs: str = "*") -> None:
    option = parser.add_argument
    option("game", metavar="GAME", nargs=nargs, help="court-piece, all-fours, a preset, or saved rules")
    option("--rules", dest="preset", metavar="PRESET", help="see fourhand rules")
    option("--rule", metavar="NAME=VALUE", action="append", default=[], help="change one switch")


def add_seats(parser: ArgumentParser, about: str, default: str) -> None:
    kinds = "me, human[:NAME], phone[:NAME], random, easy, normal, strong or exec:COMMAND"
    about = f"{about} (default: {default}). Each is {kinds}"
    parser.add_argument("--seats", metavar="A,B,...", default=default, help=about)


def add_evening(parser: ArgumentParser) -> None:
    option, matches = parser.add_argument, number(int, 1, 10_000, "a number of matches, 1 to 10000")
    option("--matches", metavar="N", type=matches, help="then stop (default: never, or for a script 1)")
    about = "who gets up after a match, if someone is waiting (default: losers)"
    option("--rotate", type=str.lower, choices=("none", "losers", "all"), default="losers", help=about)
    option("--best-of", metavar="N", type=_series, default=1, help="the same four play a series of matches")
    about = "start from this score: A for seats 0 and 2, and B for seats 1 and 3"
    option("--score", metavar="A-B", type=_score, default=(0, 0), help=about)


def _series(typed: str) -> int:
    if not re.fullmatch(r"[0-9]?[13579]", typed.strip()):
        raise ArgumentTypeError(f"{typed[:40]!r} is not an odd number from 1 to 99")
    return int(typed)


def _score(typed: str) -> tuple[int, int]:
    """A score copied from a screen has a longer dash."""
    if not (points := re.fullmatch(r"([0-9]{1,3})\s*[-–—:,]\s*([0-9]{1,3})", typed.strip())):
        raise ArgumentTypeError(f"{typed[:40]!r} is not a score, like 9-6")
    return int(points[1]), int(points[2])


def add_at(parser: ArgumentParser) -> None:
    parser.add_argument("--at", metavar="HOST[:PORT]", help="where the table is, if mDNS cannot find it")


def add_record(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="RECORD", nargs="?", help="a match record")


def add_shared_options(parser: ArgumentParser) -> None:
    option = parser.add_argument_group("options of every command").add_argument
    option("--name", help="your name at the table")
    option("--plain", action="store_true", help="line by line, for screen readers and dumb terminals")
    option("--json", action="store_true", help="machine output on stdout, with no pauses")
    option("--auto", metavar="BOT", help="a bot plays this device's human seats")
    option("--drop-after", metavar="SECONDS", type=SECONDS, help="under --auto, then vote out a lost device")
    option("--record", metavar="FILE", help="also write the match record here")
    option("--interface", metavar="IP", help="use only this address of this computer")
    option("--no-mdns", action="store_true", help="neither announce nor look for tables")
