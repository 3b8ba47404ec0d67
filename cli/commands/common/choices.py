"""From what was typed to what it means: the rules, the network, the seats and the record's copy."""

import argparse
import re
import shutil
import socket
from collections.abc import Sequence
from dataclasses import replace
from ipaddress import IPv4Address
from pathlib import Path

from cli.failure import Failure
from cli.saved_rules import find_rules
from cli.settings import remembered_name
from cli.words import usage as words
from cli.words.phrases import default_name
from p2p.bots import UnknownBot, parse_bot
from p2p.bots.outside import split_command
from p2p.device.players import Player
from p2p.i18n import with_commas
from p2p.net.code import Code, parse_invitation
from p2p.net.network import Address, Network, parse_address
from p2p.room.state import MAX_BEST_OF, MAX_PEOPLE, Format, Tournament
from p2p.text import bot_name, clean_name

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
        raise Failure(words.SCORE_TOO_HIGH.format(target=args.rules.target))


def own_name(args: argparse.Namespace) -> str:
    """The name of the person at this keyboard: `--name`, or else the one that is remembered."""
    return clean_name(args.name or remembered_name())


def players_of(args: argparse.Namespace) -> list[Player]:
    """The players that a command's `--seats` names."""
    return read_seats(args.seats, args.command, own_name(args), args.auto)


def read_seats(typed: str, command: str, name: str, auto: str | None) -> list[Player]:
    """The players of `--seats`, where `name` is the name of `me`."""
    seats = enumerate(_SEAT.findall(typed))
    players = [_player(kind, seat, name, auto, numbered=command != "join") for seat, kind in seats]
    if command == "join" and len(players) > 3:
        raise Failure(words.THREE_SEATS)
    if command != "join" and len(players) != 4:
        raise Failure(words.FOUR_SEATS.format(number=len(players)))
    if command != "host" and any(player.kind == "open" for player in players):
        raise Failure(words.NO_OPEN_SEAT)
    taken = [player.name for player in players if player.kind != "bot"]
    for seat, player in enumerate(players):
        if player.kind == "bot":
            taken.append(bot_name(seat, taken))
            players[seat] = replace(player, name=taken[-1])
    return players


def read_queue(typed: str, players: Sequence[Player], auto: str | None) -> list[Player]:
    """The people of `--queue`, who wait their turn at this keyboard while `players` have the seats."""
    waiting = [Player("human", clean_name(name), auto) for name in typed.split(",") if name.strip()]
    if (people := sum(player.kind != "bot" for player in [*players, *waiting])) > MAX_PEOPLE:
        raise Failure(words.CROWDED.format(most=MAX_PEOPLE, people=people))
    return waiting


def read_format(args: argparse.Namespace, attended: bool) -> Format:
    """How the evening is to run.

    Nobody closes a script's room, so unless it is told otherwise it lasts one turn at the table.
    """
    if args.matches or attended or vars(args).get("tournament"):
        return Format(args.matches, args.rotate, args.best_of)
    if args.best_of > 1:
        return Format(None, args.rotate, args.best_of, one_series=True)
    return Format(1, args.rotate)


def read_tournament(args: argparse.Namespace, players: Sequence[Player], attended: bool) -> Tournament | None:
    """The tournament that `--tournament`, `--players` and `--rounds` ask for, if any."""
    if not args.tournament:
        if args.players or args.rounds:
            raise Failure(words.NEEDS_TOURNAMENT.format(option="--players" if args.players else "--rounds"))
        return None
    if args.matches:
        raise Failure(words.NO_MATCHES)
    if args.rounds and args.tournament != "mixer":
        raise Failure(words.ROUNDS_OF_A_MIXER)
    if args.best_of > MAX_BEST_OF:
        raise Failure(words.SERIES_TOO_LONG.format(most=MAX_BEST_OF))
    if not (attended or args.players):
        raise Failure(words.NEEDS_PLAYERS)
    refuse_bots(players)
    return Tournament(args.tournament, args.players, args.rounds)


def refuse_bots(players: Sequence[Player]) -> None:
    """Raise `Failure` if a bot is among a tournament's players."""
    if any(player.kind == "bot" for player in players):
        raise Failure(words.PEOPLE_ONLY)


def read_invitation(typed: Sequence[str], at: str | None) -> tuple[Address | None, Code | None]:
    """The address and the code in a typed code or link. `--at` overrules the link's address."""
    address, code = parse_invitation(" ".join(typed)) if typed else (None, None)
    return parse_address(at) if at else address, code


def record_copy(typed: str | None) -> Path | None:
    """The path of `--record`. It may replace an earlier record, and nothing else."""
    if typed is None:
        return None
    path = Path(typed).expanduser().resolve()
    if not path.parent.is_dir():
        raise Failure(words.NO_FOLDER.format(typed=typed, folder=path.parent))
    if path.exists() and not (path.is_file() and _is_record_or_empty(path)):
        raise Failure(words.NOT_A_RECORD.format(typed=typed))
    return path


def _is_record_or_empty(path: Path) -> bool:
    with path.open("rb") as file:
        return b"fourhand record ".startswith(file.read(16))


def _player(typed: str, seat: int, name: str, auto: str | None, numbered: bool) -> Player:
    """Read one item of `--seats`. A phone with no name is called after its seat, if `numbered`."""
    kind, _, called = (part.strip() for part in typed.partition(":"))
    match kind.lower():
        case "me":
            return Player("human", clean_name(called or name), auto)
        case "human":
            return Player("human", clean_name(called or default_name("human", seat)), auto)
        case "phone":
            return Player("phone", clean_name(called or default_name("phone", seat if numbered else None)))
        case "open":
            return Player("open", "open")
    try:
        return Player("bot", default_name("bot", None), _bot(typed))
    except UnknownBot as error:
        raise Failure(words.NOT_A_PLAYER.format(why=str(error))) from error


def _bot(typed: str) -> str:
    """Read a bot's name, and check that an outside bot's program exists."""
    bot = parse_bot(typed)
    if bot.startswith("exec:") and not shutil.which(program := split_command(bot[len("exec:") :])[0]):
        raise Failure(words.NO_PROGRAM.format(program=program))
    return bot


def _switch(typed: str) -> tuple[str, str]:
    """Split the NAME=VALUE of `--rule`."""
    name, equals, value = typed.partition("=")
    if not equals:
        raise Failure(words.NOT_A_SWITCH.format(typed=typed[:40]))
    return name.strip(), value.strip()


def _interface(typed: str | None) -> str | None:
    """Read `--interface`, and check that this computer has that address."""
    if typed is None:
        return None
    try:
        address = IPv4Address(typed.strip())
        if address.is_unspecified or address.is_multicast:
            raise ValueError(address)
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind((str(address), 0))
    except (ValueError, OSError) as error:
        own = with_commas(Network().addresses())
        raise Failure(words.NOT_OUR_ADDRESS.format(typed=typed[:40], own=own)) from error
    return str(address)
