"""The one way through an evening: from the room to a match, and back."""

import argparse
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from cli import concurrency
from cli.commands.common.choices import record_copy
from cli.commands.common.front_end import guide_for
from cli.commands.common.matches import note, play_out
from cli.session.in_room import InRoom
from cli.words import room as words
from p2p.room.room import Room


def run_room(way_in: Callable[[argparse.Namespace], Awaitable[Room]], args: argparse.Namespace) -> int:
    args.copy = record_copy(args.record)

    async def evening() -> None:
        await spend_evening(await way_in(args), args)

    concurrency.run(evening())
    return 0


async def spend_evening(room: Room, args: argparse.Namespace) -> None:
    """The room is closed at the end, however that comes, and for good unless that was by a failure."""
    for_good = False
    try:
        await _play_matches(room, args)
        for_good = True
    finally:
        await room.close(for_good)
        if room.saved and not room.evening.playing:
            note(words.SAVED)
    if room.attended and room.evening.played > 1:
        print(words.tally(room.evening.tally), flush=True)


async def _play_matches(room: Room, args: argparse.Namespace) -> None:
    guide, phones = guide_for(args, room.players), None
    async with AsyncExitStack() as closing:
        while match := await guide.lobby(room):
            if phones:
                phones.follow(match)
            elif any(player.kind == "phone" for player in match.players.values()):
                from cli.phone import Phones  # a web server is slow to import, and most matches need none

                phones = await Phones.serve(match, args.network)
                closing.push_async_callback(phones.close)
            in_room = InRoom(room, next((p.name for p in room.mine if p.kind == "human"), None))
            try:
                goes_on = await play_out(match, guide, [in_room, *filter(None, [phones])], in_room.move_on())
            finally:
                in_room.stop()
            if (room.attended and not goes_on) or (room.once and in_room.decided):
                return
