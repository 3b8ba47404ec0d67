"""The one way through an evening: from the room to a match, and back."""

import argparse
from collections.abc import Awaitable, Callable

from cli import concurrency
from cli.commands.common.choices import record_copy
from cli.commands.common.front_end import guide_for
from cli.commands.common.matches import note, play_out
from cli.commands.common.pages import RoomPages
from cli.session.in_room import InRoom
from cli.words import room as words
from cli.words.phrases import joined
from p2p.room.joining import GuestRoom
from p2p.room.room import Room


def run_room(way_in: Callable[[argparse.Namespace], Awaitable[Room]], args: argparse.Namespace) -> int:
    args.copy = record_copy(args.record)

    async def evening() -> None:
        await spend_evening(await way_in(args), args)

    concurrency.run(evening())
    return 0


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
            print(parting, flush=True)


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
        if (room.attended and not goes_on) or (room.once and in_room.decided):
            return
