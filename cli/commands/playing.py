"""`play`, `host`, `join`, `watch` and `resume`: five ways to a table."""

import asyncio
from argparse import Namespace
from typing import Any

from cli.commands.common.choices import (
    own_name,
    players_of,
    read_format,
    read_invitation,
    read_queue,
    record_copy,
)
from cli.commands.common.deal_file import read_deals
from cli.commands.common.front_end import guide_for
from cli.commands.common.matches import note, sit_at, spend_evening
from cli.failure import Failure
from cli.menus.doorstep import Party
from cli.session.open_match import OpenMatch
from cli.words import usage
from cli.words.errors import COPY_LOST, MENDED, NO_ANSWER_YET, NO_TABLE_YET
from cli.words.network import why_none_found
from p2p.device import start
from p2p.device.players import STAND_IN, Player
from p2p.net.network import parse_address
from p2p.room.hosting import HostRoom
from p2p.room.joining import GuestRoom
from p2p.room.returning import resume_room

SLOW_SEARCH = 3.0  # seconds


async def play(args: Namespace) -> None:
    players = players_of(args)
    waiting = read_queue(args.queue or "", players, args.auto)
    attended = guide_for(args, [*players, *waiting]).has_person  # which may refuse, before anything is stored
    several = args.matches or args.best_of > 1 or args.queue
    if args.deal is not None:
        if several or any(args.score):
            raise Failure(usage.DEAL_ALONE)
        await sit_at(_open_deal(args, players), args)
    elif several or (attended and sum(p.at_keyboard or p.kind == "phone" for p in players) > 1):
        # A room with no network keeps the tally, the series and the queue of this one computer.
        room = _open_room(args, players, attended, network=None, hints=True)
        for person in waiting:
            room.admit(person)
        room.start(STAND_IN)
        await spend_evening(room, args)
    else:
        await sit_at(start.play_here(args.rules, players, record_copy(args.copy), args.score), args)


async def host(args: Namespace) -> None:
    players = players_of(args)
    attended = guide_for(args, players).has_person
    door = {"network": args.network, "port": args.port, "needs_code": not args.open}
    room = _open_room(args, players, attended, hints=args.hints, **door)
    if attended and _sits_out(players):
        room.admit(Player("human", own_name(args)), plays=False)
    await spend_evening(room, args)


async def join(args: Namespace) -> None:
    await _visit(args, Party(players_of(args), args.seat, args.queue))


async def watch(args: Namespace) -> None:
    await _visit(args, Party([Player("human", own_name(args))], plays=False))


async def resume(args: Namespace) -> None:
    at = parse_address(args.at) if args.at else None
    how: dict[str, Any] = {"at": at, "auto": args.auto, "name": args.name, "copy": record_copy(args.copy)}
    if room := await resume_room(args.table, args.network, attended=guide_for(args, []).has_person, **how):
        _report(room.resumed)
        await spend_evening(room, args)
    else:
        resumed = await start.resume(args.table, args.network, **how)
        _report(resumed)
        await sit_at(resumed.match, args)


def _open_deal(args: Namespace, players: list[Player]) -> OpenMatch:
    if args.copy is not None:
        raise Failure(usage.DEAL_UNRECORDED)
    written = next(read_deals(args.deal))
    if (args.game_given and args.rules.game is not written.rules.game) or args.preset or args.rule:
        raise Failure(usage.DEAL_HAS_RULES.format(file=args.deal))
    return OpenMatch(written, players)


def _sits_out(players: list[Player]) -> bool:
    return not any(player.kind == "human" for player in players)


def _open_room(args: Namespace, players: list[Player], attended: bool, **how: Any) -> HostRoom:
    name = own_name(args) if _sits_out(players) else None
    format, copy = read_format(args, attended), record_copy(args.copy)
    return HostRoom.open(
        args.rules, players, name=name, format=format, score=args.score, attended=attended, copy=copy, **how
    )


async def _visit(args: Namespace, party: Party) -> None:
    """From a code, a link or a list of tables to a friend's room."""
    (address, code), copy = read_invitation(args.code, args.at), record_copy(args.copy)
    guide = guide_for(args, party.players if party.plays else [])
    if not address and not code:
        picked, typed = await guide.pick_table(args.network, needs_seat=party.plays and not party.queues)
        address, code = read_invitation(typed, picked)
    slow = NO_ANSWER_YET if address else f"{NO_TABLE_YET} {why_none_found(args.network)}"
    hint = asyncio.get_running_loop().call_later(SLOW_SEARCH, note, slow)
    name = party.players[0].name if party.plays else None  # whose earlier place to take again
    try:
        room = await GuestRoom.find(
            args.network, code, address, name=name, attended=guide.has_person, auto=args.auto, copy=copy
        )
    finally:
        hint.cancel()
    try:
        if not room.entered:
            await guide.come_in(room, party)
    except BaseException:
        await room.close()
        raise
    await spend_evening(room, args)


def _report(resumed: start.Resumed | None) -> None:
    if resumed and resumed.mended:
        note(MENDED)
    if resumed and resumed.lost_copy:
        note(COPY_LOST.format(copy=resumed.lost_copy, record=resumed.match.record))
