"""What a command can ask of a front end, and which one it gets."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import Protocol, TypeVar

from cli import plain
from cli.failure import Failure
from cli.menus.guest_lobby import GuestMenu
from cli.menus.host_lobby import HostMenu
from cli.menus.menu import Menu
from cli.menus.tables import TablePicker
from cli.script.unattended import Unattended
from cli.session.feature import Feature
from cli.session.replay import Replay
from cli.settings import Settings, load_settings
from cli.terminal import is_terminal
from cli.words.errors import NO_TERMINAL, NOBODY_TO_ASK
from p2p.device.hosting import HostLobby
from p2p.device.joining import GuestLobby
from p2p.device.match import Match
from p2p.device.players import Player
from p2p.net.network import Network

T = TypeVar("T")


class FrontEnd(Protocol):
    """`cli.screen` or `cli.plain`. Each call takes the terminal, and gives it back as it was."""

    async def choose(self, menu: Menu[T]) -> T: ...

    async def play(self, match: Match, settings: Settings, features: Sequence[Feature] = ()) -> bool:
        """True if the player goes on: to a rematch, or from a lesson."""

    async def step_through(self, replay: Replay, settings: Settings) -> None: ...


class Guide(Protocol):
    """Whatever takes a person, or a script, to a table and through a match."""

    async def pick_table(self, network: Network) -> tuple[str, str | None]: ...
    async def host_lobby(self, lobby: HostLobby) -> Match: ...
    async def guest_lobby(self, lobby: GuestLobby, players: Sequence[Player], seat: int | None) -> Match: ...
    async def play(self, match: Match, features: Sequence[Feature]) -> bool: ...


class Attended:
    """The `Guide` of a person, by menus."""

    def __init__(self, front_end: FrontEnd) -> None:
        self._front_end = front_end

    async def pick_table(self, network: Network) -> tuple[str, str | None]:
        return await self._front_end.choose(TablePicker(load_settings(), network))

    async def host_lobby(self, lobby: HostLobby) -> Match:
        return await self._front_end.choose(HostMenu(load_settings(), lobby))

    async def guest_lobby(self, lobby: GuestLobby, players: Sequence[Player], seat: int | None) -> Match:
        return await self._front_end.choose(GuestMenu(load_settings(), lobby, players, seat))

    async def play(self, match: Match, features: Sequence[Feature]) -> bool:
        return await self._front_end.play(match, load_settings(), features)


def has_terminal() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def front_end_for(args: argparse.Namespace) -> FrontEnd:
    if not args.plain and not has_terminal():
        raise Failure(NO_TERMINAL)
    if args.plain or os.environ.get("TERM") == "dumb":
        return plain
    from cli import screen  # prompt_toolkit is slow to import, and a script never needs it

    return screen


def guide_for(args: argparse.Namespace, players: Sequence[Player]) -> Guide:
    """Raises `Failure` if a person has a seat and no way to play it."""
    people = any(player.at_keyboard for player in players)
    if args.json and people:
        raise Failure(NOBODY_TO_ASK)
    if args.json or args.auto or not (people or has_terminal()):
        return Unattended(args.json, args.drop_after)
    return Attended(front_end_for(args))
