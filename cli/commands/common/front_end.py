"""What a command can ask of a front end, and which one it gets."""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import Protocol, TypeVar

from cli import plain
from cli.console import attended
from cli.failure import Failure
from cli.headless.unattended import Unattended
from cli.menus.doorstep import Doorstep, Party
from cli.menus.lobby import Lobby
from cli.menus.menu import Menu
from cli.menus.tables import TablePicker
from cli.menus.web_page import WebPage
from cli.session.feature import Feature
from cli.session.replay import Replay
from cli.settings import Settings, load_settings
from cli.terminal import is_terminal
from cli.words.errors import NO_TERMINAL, NOBODY_TO_ASK
from p2p.device.fair_match import FairMatch
from p2p.device.match import Match
from p2p.device.players import Player
from p2p.net.network import Network
from p2p.room.room import Room

T = TypeVar("T")


class FrontEnd(Protocol):
    """What draws menus, matches and replays on a terminal.

    `cli.screen` or `cli.plain`. Each call takes the terminal, and gives it back as it was.
    """

    async def choose(self, menu: Menu[T]) -> T:
        """Show a menu until it comes to its outcome."""

    async def play(self, match: Match, settings: Settings, features: Sequence[Feature] = ()) -> bool:
        """Show a match. True if the player goes on: to a rematch, or from a lesson."""

    async def step_through(self, replay: Replay, settings: Settings) -> None:
        """Show a replay until it is left."""


class Attended:
    """The `Driver` of a person, by menus. Piped input has no `has_person`, to be asked things at any time."""

    def __init__(self, front_end: FrontEnd) -> None:
        self._front_end = front_end
        self.has_person = front_end is not plain or attended()

    async def pick_table(self, network: Network, needs_seat: bool) -> tuple[str, list[str]]:
        """Have the person pick a table nearby. Returns its address, and its code if it has one."""
        return await self._front_end.choose(TablePicker(load_settings(), network))

    async def come_in(self, room: Room, party: Party) -> None:
        """Enter a room, by way of the doorstep if there is something to ask, and wait to be admitted."""
        if not (doorstep := Doorstep(load_settings(), room, party)).try_the_door():
            await self._front_end.choose(doorstep)
        await room.admitted()

    async def lobby(self, room: Room, page: WebPage | None = None) -> FairMatch | None:
        """Show the lobby until the next match. Returns None if the room closes or is left."""
        if room.has_next:
            return await room.next_match()
        return await self._front_end.choose(Lobby(load_settings(), room, page))

    async def play(self, match: Match, features: Sequence[Feature]) -> bool:
        return await self._front_end.play(match, load_settings(), features)


Driver = Attended | Unattended  # whatever takes a person, or a script, to a table and through a match


def has_terminal() -> bool:
    """Whether both standard input and standard output are a terminal."""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def front_end_for(args: argparse.Namespace) -> FrontEnd:
    """The full screen, or lines for `--plain` or a dumb terminal.

    Raises `Failure` if there is neither a terminal nor `--plain`.
    """
    if not args.plain and not has_terminal():
        raise Failure(NO_TERMINAL)
    if args.plain or os.environ.get("TERM") == "dumb":
        return plain
    from cli import screen  # prompt_toolkit is slow to import, and a script never needs it

    return screen


def driver_for(args: argparse.Namespace, players: Sequence[Player]) -> Driver:
    """The driver that suits these options and players.

    Raises `Failure` if a person has a seat and no way to play it.
    """
    people = any(player.at_keyboard for player in players)
    if args.json and people:
        raise Failure(NOBODY_TO_ASK)
    if args.json or args.auto or not (people or has_terminal()):
        return Unattended(args.json, args.drop_after)
    return Attended(front_end_for(args))
