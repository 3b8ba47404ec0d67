"""From what was typed to what it means: the rules, the network, the seats and the record's copy."""

import argparse
import re
import shutil
import socket
from collections.abc import Iterator, Sequence
from ipaddress import IPv4Address
from pathlib import Path

from cli.failure import Failure
from cli.saved_rules import find_rules
from p2p.bots import UnknownBot, parse_bot
from p2p.bots.outside import split_command
from p2p.device.players import Player
from p2p.net.network import Network
from p2p.room.evening import MAX_PEOPLE, Format
from p2p.text import clean_name

# A comma inside an outside bot's quotes is the command's own.
_SEAT = re.compile(r"""(?:^|,)\s*(exec:(?:"[^"]*"|'[^']*'|[^,])*|[^,]*)""", re.IGNORECASE)


def interpret(args: argparse.Namespace) -> None:
    """Add `network`, and for a command with a game, `rules` and `game_given`."""
    args.network = Network(_interface(args.interface), mdns=not args.no_mdns)
    args.auto = args.auto and _bot(args.auto)
    if "game" in args:
        args.game_given = bool(args.game or args.preset)
        args.rules = find_rules(" ".join(args.game) or None, args.preset, dict(map(_switch, args.rule)))
    if "score" in args and max(args.score) >= args.rules.target:
        target = args.rules.target
        raise Failure(f"This match is first to {target}, so both sides of --score must be under {target}.")


def read_seats(typed: str, command: str, name: str, auto: str | None) -> list[Player]:
    """`--seats`, where `name` is the name of `me`."""
    players = list(_players(_SEAT.findall(typed), name, auto, numbered=command != "join"))
    kinds = [player.kind for player in players]
    if command == "join" and len(players) > 3:
        raise Failure("--seats can bring three seats at most, since the host has one.")
    if command != "join" and len(players) != 4:
        raise Failure(f"--seats needs four seats, like me,easy,human:Bo,easy, and has {len(players)}.")
    if command != "host" and "open" in kinds:
        raise Failure("Only fourhand host can leave a seat open.")
    return players


def read_queue(typed: str, players: Sequence[Player], auto: str | None) -> list[Player]:
    """`--queue`, of people who wait their turn at this keyboard while `players` have the seats."""
    waiting = [Player("human", clean_name(name), auto) for name in typed.split(",") if name.strip()]
    if (people := sum(player.kind != "bot" for player in [*players, *waiting])) > MAX_PEOPLE:
        raise Failure(f"An evening has room for {MAX_PEOPLE} people, and --seats and --queue name {people}.")
    return waiting


def read_format(args: argparse.Namespace, attended: bool) -> Format:
    """Nobody closes a script's room, so unless it is told otherwise it lasts one turn at the table."""
    if args.matches or attended:
        return Format(args.matches, args.rotate, args.best_of)
    if args.best_of > 1:
        return Format(None, args.rotate, args.best_of, one_series=True)
    return Format(1, args.rotate)


def record_copy(typed: str | None) -> Path | None:
    """`--record`. It may replace an earlier record, and nothing else."""
    if typed is None:
        return None
    path = Path(typed).expanduser().resolve()
    if not path.parent.is_dir():
        raise Failure(f"Cannot write the record to {typed}: there is no folder {path.parent}.")
    if path.exists() and not (path.is_file() and _is_record_or_empty(path)):
        raise Failure(f"{typed} already exists and is not a match record. Give --record another name.")
    return path


def _is_record_or_empty(path: Path) -> bool:
    with path.open("rb") as file:
        return b"fourhand record ".startswith(file.read(16))


def _players(seats: list[str], name: str, auto: str | None, numbered: bool) -> Iterator[Player]:
    for seat, typed in enumerate(seats):
        kind, _, called = (part.strip() for part in typed.partition(":"))
        match kind.lower():
            case "me":
                yield Player("human", clean_name(called or name), auto)
            case "human":
                yield Player("human", clean_name(called or f"Player {seat + 1}"), auto)
            case "phone":
                yield Player("phone", clean_name(called or f"Phone {seat if numbered else ''}"))
            case "open":
                yield Player("open", "open")
            case _:
                try:
                    yield Player("bot", f"Bot {seat}" if numbered else "Bot", _bot(typed))
                except UnknownBot as error:
                    raise Failure(f"{error} A seat can also be me, human:NAME, phone or open.") from error


def _bot(typed: str) -> str:
    bot = parse_bot(typed)
    if bot.startswith("exec:") and not shutil.which(program := split_command(bot[len("exec:") :])[0]):
        raise Failure(f"The bot {program!r} could not be started: there is no such program.")
    return bot


def _switch(typed: str) -> tuple[str, str]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise Failure(f"--rule needs NAME=VALUE, like --rule target=7, and has {typed[:40]!r}.")
    return name.strip(), value.strip()


def _interface(typed: str | None) -> str | None:
    if typed is None:
        return None
    try:
        address = IPv4Address(typed.strip())
        if address.is_unspecified or address.is_multicast:
            raise ValueError(address)
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind((str(address), 0))
    except (ValueError, OSError) as error:
        own = ", ".join(Network().addresses())
        raise Failure(f"{typed[:40]!r} is not an IPv4 address of this computer, which has {own}.") from error
    return str(address)
