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

    return await Phones.serve(match, args.network, Laptop(attended))


class RoomPages:
    """Nothing is served until it is needed, since a host may seat a phone between any two matches."""

    def __init__(self, room: Room, args: Namespace) -> None:
        self._room, self._args = room, args
        self._served: Phones | Television | None = None

    async def serve(self) -> Phones | Television | None:
        room, args = self._room, self._args
        for_television, for_all = vars(args).get("page", False), vars(args).get("phones", False)
        if self._served or not (for_television or for_all or self._has_phones()):
            return self._served
        from cli.phone import Laptop, Phones, Television

        if for_television:
            self._served = Television(room, args.network)
            await self._served.open()
        else:
            laptop = Laptop(room.attended, args.drop_after)
            self._served = await Phones.serve_room(room, args.network, laptop, for_all)
        return self._served

    async def close(self) -> None:
        if self._served:
            await self._served.close()

    def _has_phones(self) -> bool:
        seated = any(player.kind == "phone" for player in self._room.players)
        return seated or (self._room.folder / SAVED_PHONES).exists()
