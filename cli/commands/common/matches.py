"""The one way through a match, and through an evening of them, whichever command led there."""

import argparse
import asyncio
import gc
import sys
from collections.abc import Awaitable

from cli import concurrency
from cli.commands.common.front_end import Guide, guide_for
from cli.commands.common.pages import RoomPages, serve_match
from cli.failure import INTERRUPTED, REFUSED, Failure
from cli.session.feature import Feature
from cli.session.in_room import InRoom
from cli.session.leaving import Rematch, left
from cli.words import room as words
from cli.words.phrases import joined
from cli.words.table import accusation
from p2p.device import disk
from p2p.device.match import Match
from p2p.room.joining import GuestRoom
from p2p.room.room import Room
from p2p.table.events import Cheated


async def spend_evening(room: Room, args: argparse.Namespace) -> None:
    """The room is closed at the end, however that comes, and for good unless that was by a failure."""
    for_good, pages = False, RoomPages(room, args)
    try:
        await _play_matches(room, args, pages)
        for_good = True
    finally:
        try:
            await room.close(for_good)
        finally:
            await pages.close()
        if room.saved and not room.evening.playing:
            note(words.SAVED)
    if room.attended and room.evening.played:
        closed = words.CLOSED if isinstance(room, GuestRoom) and room.closed_by_host else ""
        if parting := joined(closed, words.tally(room.evening.tally) if room.evening.played > 1 else ""):
            args.tell_parting(parting)


async def _play_matches(room: Room, args: argparse.Namespace, pages: RoomPages) -> None:
    guide = guide_for(args, room.players)
    while match := await guide.lobby(room, await pages.serve()):
        if page := await pages.serve():
            page.follow(match)
        people = [person.name for person in room.mine if person.kind == "human"]
        playing = [name for name in people if name in match.names]
        in_room = InRoom(room, next(iter(playing or people), None))
        try:
            goes_on = await play_out(match, guide, [in_room, *filter(None, [page])], in_room.move_on())
        finally:
            in_room.stop()
        if (room.attended and not goes_on) or (room.once and match.ending):
            return


async def sit_at(match: Match, args: argparse.Namespace) -> None:
    """Play a match and any rematches. Everything is closed at the end, however that comes."""
    phones = rematch = None
    try:
        guide = guide_for(args, list(match.players.values()))
        if any(player.kind == "phone" for player in match.players.values()):
            phones = await serve_match(match, args, guide.has_person)
        while await play_out(match, guide, [feature for feature in (phones, rematch) if feature]):
            match = await match.rematch()
            rematch = Rematch(match)
            if phones:
                phones.follow(match)
    finally:
        await asyncio.gather(*(held.close() for held in (phones, match) if held))
        if rematch and rematch.given_up and match.record:
            disk.discard_folder(match.private)
            disk.remove(match.record)


async def play_out(match: Match, guide: Guide, features: list[Feature], *cut_off: Awaitable[bool]) -> bool:
    """True if there is to be another. `cut_off` may end it sooner."""
    gc.collect()  # an earlier match is full of cycles, and Python would let dozens of them pile up
    try:
        again = await concurrency.first_of(guide.play(match, features), *cut_off)
    except asyncio.CancelledError:
        if match.record and not match.ending:
            raise Failure(str(left(match)), INTERRUPTED) from None  # stopped, so not back to the front door
        raise
    if isinstance(ending := match.ending, Cheated) and not again:
        charge = accusation(match, ending.seats, ending.what, ending.winner is not None)
        raise Failure(charge, REFUSED, ending.seats)
    return again


def note(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
