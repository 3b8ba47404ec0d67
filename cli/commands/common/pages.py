"""Serving browsers, where a command needs it. A web server is slow to import, and most need none."""

from __future__ import annotations

import asyncio
import shutil
from argparse import Namespace
from typing import TYPE_CHECKING

from cli.menus.web_page import SAVED_PHONES, SAVED_TELEVISION, AdmissionControl
from cli.session.feature import Feature
from cli.session.picture import PhoneLink, Picture
from p2p.device.match import Match
from p2p.net.tasks import Tasks
from p2p.room.room import Room

if TYPE_CHECKING:
    from cli.phone import Phones, Television


async def serve_match(match: Match, args: Namespace, attended: bool) -> Phones:
    from cli.phone import Laptop, Phones

    return await Phones.serve(match, args.network, Laptop(attended))


class RoomPages(Feature):
    """The page that this device serves in a room, from the moment that a phone or a television needs one."""

    def __init__(self, room: Room, args: Namespace) -> None:
        self._room, self._args, self._tasks = room, args, Tasks()
        self._served: Phones | Television | None = None
        self._is_wanted = False

    async def open(self) -> None:
        """Serve what was asked for, and what was being served before `resume`."""
        stored = await asyncio.to_thread(self._stored)
        if vars(self._args).get("page") or SAVED_TELEVISION in stored:
            from cli.phone import Television

            self._is_wanted, self._served = True, await Television.serve(self._room, self._args.network)
        elif self._is_for_all() or self._has_phones() or SAVED_PHONES in stored:
            self._is_wanted = True
            await self._serve_phones()
        if self._served:
            self._served.tell = lambda news: self.tell(news)
        self._room.subscribe(self._look)

    @property
    def invitation(self) -> PhoneLink | None:
        return self._served.invitation if self._served else None

    @property
    def admission(self) -> AdmissionControl | None:
        return self._served.admission if self._served and self.invitation else None

    def links_at(self, match: Match) -> dict[int, str]:
        return self._served.links_at(match) if self._served else {}

    def add_to(self, picture: Picture) -> Picture:
        return self._served.add_to(picture) if self._served else picture

    async def close(self) -> None:
        await self._tasks.stop()
        if self._served:
            await self._served.close()

    def _stored(self) -> set[str]:
        """The names of the room's files. A match that was stored with no room brings its phones' links."""
        folder = self._room.folder
        for match in self._room.resumed:
            if (match.private / SAVED_PHONES).exists() and not (folder / SAVED_PHONES).exists():
                shutil.copy(match.private / SAVED_PHONES, folder)
        return {path.name for path in folder.iterdir()}

    def _is_for_all(self) -> bool:
        return bool(vars(self._args).get("phones")) or (self._room.hosting and self._room.state.phones)

    def _has_phones(self) -> bool:
        return any(own.kind == "phone" for own in self._room.member.saved.party)

    def _look(self) -> None:
        if not self._is_wanted and (self._is_for_all() or self._has_phones()):
            self._is_wanted = True
            self._tasks.start(self._serve_phones())

    async def _serve_phones(self) -> None:
        from cli.phone import Laptop, Phones

        laptop = Laptop(self._room.attended, self._args.drop_after)
        self._served = await Phones.serve_room(self._room, self._args.network, laptop, self._is_for_all())
        self._served.tell = lambda news: self.tell(news)
        self._room.redraw()
