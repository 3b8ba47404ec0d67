"""The one way through a room and its matches, whichever command led there."""

import argparse
import asyncio
import gc
import sys
from collections.abc import Awaitable

from cli import concurrency
from cli.commands.common.front_end import Driver, driver_for
from cli.commands.common.pages import RoomPages, serve_match
from cli.failure import INTERRUPTED, REFUSED, Failure
from cli.session.feature import Feature
from cli.session.in_room import InRoom
from cli.session.leaving import Rematch, left
from cli.session.open_match import OpenMatch
from cli.words import room as words
from cli.words.table import accusation
from cli.words.tournament import winners
from p2p.device import disk
from p2p.device.fair_match import FairMatch
from p2p.device.match import Match
from p2p.device.players import STAND_IN
from p2p.room import orders
from p2p.room.room import Room
from p2p.room.state import Format
from p2p.table.events import Cheated


async def run_room(room: Room, args: argparse.Namespace) -> None:
    """Play a room's matches, one after another.

    The room is left at the end. After a fault this device keeps its place there, as after a crash.
    """
    pages, empty = RoomPages(room, args), list[Match]()
    try:
        await _play_matches(room, args, pages, empty)
    except BaseException as stop:
        is_chosen = isinstance(stop, Failure | asyncio.CancelledError | KeyboardInterrupt)
        await _close(room, pages, empty, leaving=is_chosen)
        raise
    if room.attended and not (room.member.successor or room.state.under_way):
        room.dismiss()
    await _close(room, pages, empty, leaving=True)
    if room.attended and room.state.played and not _is_solo(room):
        closed = words.CLOSED if room.state.closed and not room.hosting else ""
        tally = words.tally(room.state.tally) if room.state.played > 1 else []
        standing = winners(room.state.tournament) if room.state.tournament else tally
        if parting := "\n".join(filter(None, [closed, *standing])):
            args.tell_parting(parting)


async def run_open_deal(match: OpenMatch, args: argparse.Namespace) -> None:
    """Play a deal that has no room, as often as is wanted."""
    phones = None
    try:
        driver = driver_for(args, list(match.players.values()))
        if any(player.kind == "phone" for player in match.players.values()):
            phones = await serve_match(match, args, driver.has_person)
        while await run_match(match, driver, [phones] if phones else []):
            match = await match.rematch()
            if phones:
                phones.follow(match)
    finally:
        await asyncio.gather(*(held.close() for held in (phones, match) if held))


async def run_match(match: Match, driver: Driver, features: list[Feature], *cut_off: Awaitable[bool]) -> bool:
    """Play one match through its driver. True if there is more to come. `cut_off` may end it sooner."""
    gc.collect()  # an earlier match is full of cycles, and Python would let dozens of them pile up
    try:
        again = await concurrency.first_of(driver.play(match, features), *cut_off)
    except asyncio.CancelledError:
        if match.record and not match.ending:
            raise Failure(str(left(match)), INTERRUPTED) from None  # stopped, so not back to the front door
        raise
    if isinstance(ending := match.ending, Cheated) and not again:
        charge = accusation(match, ending.seats, ending.what, ending.winner is not None)
        raise Failure(charge, REFUSED, ending.seats)
    return again


def note(line: str) -> None:
    """Tell the person something on standard error, where it does not disturb a script."""
    print(line, file=sys.stderr, flush=True)


async def _play_matches(room: Room, args: argparse.Namespace, pages: RoomPages, empty: list[Match]) -> None:
    """Go between the lobby and the table until the room closes or is left.

    A rematch that is left before any person has moved is put in `empty`.
    """
    driver, once = driver_for(args, room.players), any(own.once for own in room.member.saved.party)
    await pages.open()
    while match := await driver.lobby(room, pages):
        if _is_solo(room):
            rematch = [Rematch(match)] if room.state.played and not match.resumed else []
            try:
                goes_on = await run_match(match, driver, [*rematch, pages])
            finally:
                empty += [match for feature in rematch if feature.given_up]
            if not goes_on:
                return
            await room.until(lambda: not room.state.under_way)
            room.order(lambda state: orders.start(state, STAND_IN))
        else:
            in_room = InRoom(room, match, _viewer(room, match))
            try:
                goes_on = await run_match(match, driver, [in_room, pages], in_room.move_on())
            finally:
                in_room.stop()
        # A script that finished alone has no result to count, and in a room of one match nothing to wait for.
        is_alone = (
            match.outcome is not None and not match.outcome.stands and not room.state.has_several_matches
        )
        if (room.attended and not goes_on) or (match.ending and not room.attended and (once or is_alone)):
            return


def _is_solo(room: Room) -> bool:
    """Whether the room is one person and bots, who need no lobby between their matches."""
    format = room.state.format
    return not room.networked and len(room.state.crowd) < 2 and format in (Format(), Format(1))


def _viewer(room: Room, match: FairMatch) -> int | None:
    """The tag of the person here to whom the room is shown: one in this match, or with a seat, or any."""
    people = [person for person in room.mine if person.kind == "human"]
    seated = [person for person in people if person.id in room.state.places]
    return next(
        (
            person.tag
            for person in (*(p for p in people if match.seat_of(p.name) is not None), *seated, *people)
        ),
        None,
    )


async def _close(room: Room, pages: RoomPages, empty: list[Match], leaving: bool) -> None:
    """Close the room and its pages, and delete the files of the `empty` matches."""
    try:
        await room.close(leaving)
    finally:
        await pages.close()
    for match in empty:
        assert match.record
        await asyncio.to_thread(disk.discard_folder, match.private)
        await asyncio.to_thread(disk.remove, match.record)
    if room.saved and room.hosting and not room.state.under_way:
        note(words.SAVED)
