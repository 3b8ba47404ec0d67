"""`play`, `host`, `join`, `watch` and `resume`: five ways into a room."""

import asyncio
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from typing import Any

from cli.commands.common.choices import (
    own_name,
    players_of,
    read_format,
    read_invitation,
    read_queue,
    read_tournament,
    record_copy,
    refuse_bots,
)
from cli.commands.common.deal_file import read_deals
from cli.commands.common.front_end import driver_for
from cli.commands.common.matches import note, run_open_deal, run_room
from cli.failure import Failure
from cli.menus.doorstep import Party
from cli.session.open_match import OpenMatch
from cli.words import usage
from cli.words.errors import COPY_LOST, MENDED, NO_ANSWER_YET, NO_TABLE_YET
from cli.words.network import why_none_found
from p2p.device.players import STAND_IN, Player
from p2p.i18n import joined
from p2p.net.network import parse_address
from p2p.room import orders
from p2p.room.opening import RunOptions, find_room, open_room, resume_room
from p2p.room.room import Room
from p2p.table.terms import Terms
from p2p.text import MAX_NAME, clean

SLOW_SEARCH = 3.0  # seconds


async def play(args: Namespace) -> None:
    """Play on this device alone: in a room that is not on the network, or one open deal."""
    players = players_of(args)
    waiting = read_queue(args.queue or "", players, args.auto)
    run = _run_of(args, [*players, *waiting])
    if args.deal is not None:
        if args.matches or args.best_of > 1 or args.queue or any(args.score):
            raise Failure(usage.DEAL_ALONE)
        return await run_open_deal(_open_deal(args, players), args)
    room = await _open_room(args, run, players, hints=True, networked=False)
    for person in waiting:
        room.enter([person])
    room.order(partial(orders.start, level=STAND_IN))
    return await run_room(room, args)


async def host(args: Namespace) -> None:
    """Open a room on the network. A host who takes no seat is in it as an onlooker."""
    players = players_of(args)
    run, door = _run_of(args, players), {"port": args.port, "needs_code": not args.open}
    night = {"tables": args.tables, "tournament": read_tournament(args, players, run.attended)}
    room = await _open_room(args, run, players, args.hints, **night, **door)
    if run.attended and not any(player.kind == "human" for player in players):
        room.enter([Player("human", own_name(args))], plays=False)
    await run_room(room, args)


async def join(args: Namespace) -> None:
    partner = clean(args.partner or "", MAX_NAME) or None
    await _visit(args, Party(players_of(args), args.seat, args.queue or args.phones, partner=partner))


async def watch(args: Namespace) -> None:
    onlooker = Player("human", own_name(args))
    await _visit(args, Party([onlooker], plays=False, follows=args.table, is_television=args.page))


async def resume(args: Namespace) -> None:
    """Go back to a saved room or an unfinished match."""
    room = await resume_room(
        _run_of(args, []), args.table, args.name, parse_address(args.at) if args.at else None
    )
    await run_room(_with_its_troubles_told(room), args)


def _run_of(args: Namespace, players: Sequence[Player]) -> RunOptions:
    """How this device is to run its room. It may raise `Failure`, before anything is stored."""
    attended = driver_for(args, players).has_person
    return RunOptions(
        args.network, attended, args.auto, None if attended else args.drop_after, record_copy(args.copy)
    )


def _open_deal(args: Namespace, players: list[Player]) -> OpenMatch:
    """The match for `--deal`. Raises `Failure` if another option contradicts its file."""
    if args.copy is not None:
        raise Failure(usage.DEAL_UNRECORDED)
    written = next(read_deals(args.deal))
    if (args.game_given and args.rules.game is not written.rules.game) or args.preset or args.rule:
        raise Failure(usage.DEAL_HAS_RULES.format(file=args.deal))
    return OpenMatch(written, players)


async def _open_room(
    args: Namespace, run: RunOptions, players: list[Player], hints: bool, **how: Any
) -> Room:
    """Open a room by the command's rules, format and score, in the name of its first person."""
    name = next((player.name for player in players if player.kind == "human"), None) or own_name(args)
    format = read_format(args, run.attended)
    return await open_room(
        run, name, Terms.of(args.rules, hints), players, format=format, score=args.score, **how
    )


async def _visit(args: Namespace, party: Party) -> None:
    """Find a friend's room by a code, a link or a list of tables, go in, and stay for its matches."""
    players = party.players if party.plays else []
    (address, code), run = read_invitation(args.code, args.at), _run_of(args, players)
    driver = driver_for(args, players)
    if not address and not code:
        picked, typed = await driver.pick_table(args.network, needs_seat=party.plays and not party.queues)
        address, code = read_invitation(typed, picked)
    slow = NO_ANSWER_YET if address else joined(NO_TABLE_YET, why_none_found(args.network))
    hint = asyncio.get_running_loop().call_later(SLOW_SEARCH, note, slow)
    try:
        room = await find_room(run, code, address, party.players[0].name)
    finally:
        hint.cancel()
    try:
        if room.state.tournament:
            refuse_bots(players)
        if not room.resumed:
            await driver.come_in(room, party)
    except BaseException:
        await room.close(leaving=not room.member.entered)
        raise
    await run_room(_with_its_troubles_told(room), args)


def _with_its_troubles_told(room: Room) -> Room:
    """The same room, after telling of any record that was mended or has lost its copy."""
    for match in room.resumed:
        if match.mended:
            note(MENDED)
        if match.lost_copy:
            note(COPY_LOST.format(copy=match.lost_copy, record=match.record))
    return room
