"""Serving browsers, where a command needs it. A web server is slow to import, and most need none."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from cli.menus.web_page import SAVED_PHONES
from p2p.device.match import Match
from p2p.room.room import Room

if TYPE_CHECKING:
    from cli.phone import Phones, Television


async def serve_match(match: Match, args: Namespace, attended: bool) -> Phones:
    from cli.phone import Laptop, Phones

    return await Phones.serve(match, args.network, Laptop(args.json, attended))


async def serve_room(room: Room, args: Namespace) -> Phones | Television | None:
    for_television, for_all = vars(args).get("page", False), vars(args).get("phones", False)
    has_phones = (
        any(player.kind == "phone" for player in room.players) or (room.folder / SAVED_PHONES).exists()
    )
    if not (for_television or for_all or has_phones):
        return None
    from cli.phone import Laptop, Phones, Television

    if for_television:
        television = Television(room, args.network)
        await television.open()
        return television
    laptop = Laptop(args.json, room.attended, args.drop_after)
    return await Phones.serve_room(room, args.network, laptop, for_all)
