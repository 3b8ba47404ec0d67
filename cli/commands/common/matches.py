"""The one way through a match, whichever command led to it."""

import argparse
import asyncio
import gc
import sys
from collections.abc import Awaitable, Callable

from cli import concurrency
from cli.commands.common.choices import read_seats, record_copy
from cli.commands.common.front_end import Guide, guide_for
from cli.commands.common.pages import serve_match
from cli.failure import REFUSED, Failure
from cli.session.feature import Feature
from cli.session.leaving import left
from cli.settings import remembered_name
from cli.words.table import accusation
from p2p.device.events import Event
from p2p.device.match import Match
from p2p.device.players import Player
from p2p.table.events import Cheated, MatchOver
from p2p.text import clean_name


def run_matches(way_in: Callable[[argparse.Namespace], Awaitable[Match]], args: argparse.Namespace) -> int:
    args.copy = record_copy(args.record)

    async def evening() -> None:
        await sit_at(await way_in(args), args)

    concurrency.run(evening())
    return 0


async def sit_at(match: Match, args: argparse.Namespace) -> None:
    """Play a match and any rematches. Everything is closed at the end, however that comes."""
    phones = None
    try:
        guide = guide_for(args, list(match.players.values()))
        if any(player.kind == "phone" for player in match.players.values()):
            phones = await serve_match(match, args, guide.has_person)
        while await play_out(match, guide, [phones] if phones else []):
            match = await match.rematch()
            if phones:
                phones.follow(match)
    finally:
        await asyncio.gather(*(held.close() for held in (phones, match) if held))


async def play_out(match: Match, guide: Guide, features: list[Feature], *cut_off: Awaitable[bool]) -> bool:
    """True if there is to be another. `cut_off` may end it sooner."""
    gc.collect()  # an earlier match is full of cycles, and Python would let dozens of them pile up
    ending: MatchOver | Cheated | None = None

    def watch(event: Event) -> None:
        nonlocal ending
        if isinstance(event, MatchOver | Cheated):
            ending = ending or event

    match.subscribe(watch)
    try:
        again = await concurrency.first_of(guide.play(match, features), *cut_off)
    except asyncio.CancelledError:
        if match.record and not ending:
            raise left(match) from None
        raise
    if isinstance(ending, Cheated) and not again:
        raise Failure(
            accusation(match, ending.seats, ending.what, ending.winner is not None), REFUSED, ending.seats
        )
    return again


def players_of(args: argparse.Namespace) -> list[Player]:
    return read_seats(args.seats, args.command, own_name(args), args.auto)


def own_name(args: argparse.Namespace) -> str:
    return clean_name(args.name or remembered_name())


def note(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
