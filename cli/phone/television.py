"""`watch --page`: the room and its table for any browser that has the link, with no hand and no say."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from msgspec import UNSET

from cli.menus.web_page import SAVED_TELEVISION
from cli.phone.entrance import Entrance
from cli.phone.guest import Guest
from cli.phone.guest_list import show_match
from cli.phone.line import Goodbye, Line
from cli.phone.links import VERSION, Link, LinkFile, Links, is_secret, new_secret
from cli.phone.site import Site
from cli.session.feature import Feature
from cli.session.in_room import A_LAST_LOOK
from cli.session.picture import News, PhoneLink, Picture
from cli.words import phones as words
from p2p.device.match import Match
from p2p.net.network import Address, Network
from p2p.net.tasks import Tasks
from p2p.room.room import Room

SECRET_LENGTH = 8  # 40 bits: it is typed with a remote control, and guards only what any onlooker sees
MAX_PAGES = 16


class Television(Feature):
    """The page of an onlooker's device. Its link outlives `resume`."""

    door = None

    def __init__(self, room: Room, network: Network, saved: Links | None) -> None:
        self._room, self._tasks = room, Tasks()
        self._entrance = Entrance(network, Address(saved.address, saved.port) if saved else None)
        self._secret = (
            saved.television if saved and saved.television is not UNSET else new_secret(SECRET_LENGTH)
        )
        self._site = Site(lambda typed, caller: is_secret(typed, self._secret), self._converse)
        self._audience = Guest(0, None, Link(None), self._changed)
        self._file = LinkFile(room.folder / SAVED_TELEVISION)
        self._unsubscribe = room.subscribe(self._look)

    @classmethod
    async def serve(cls, room: Room, network: Network) -> Television:
        """Raises `CannotListen`, or `Failure` for a damaged file."""
        television = cls(room, network, await asyncio.to_thread(Links.load, room.folder / SAVED_TELEVISION))
        await television._open()
        return television

    @property
    def invitation(self) -> PhoneLink:
        link = self._entrance.invite(self._secret, words.TELEVISION, words.FOR_A_TELEVISION)
        return replace(link, about=words.FOR_ANY_BROWSER, awaited=not self._audience.lines)

    def links_at(self, match: Match) -> dict[int, str]:
        return {}

    def add_to(self, picture: Picture) -> Picture:
        return replace(picture, links=(*picture.links, self.invitation))

    async def close(self) -> None:
        """The page is left showing the tally, or calling back if the room is kept for `resume`."""
        self._unsubscribe()
        await self._tasks.stop()
        await self._file.flush()
        if self._audience.lobby and not self._room.saved:
            self._audience.lobby.close(self._audience.finished)
        self._audience.hang_up(Goodbye.AWAY if self._room.saved else Goodbye.MATCH_OVER)
        self._audience.stop()
        await self._site.close()

    async def _open(self) -> None:
        await self._site.open(self._entrance)
        self._file.save(Links(VERSION, *self._entrance.address, television=self._secret))
        self._audience.enter(self._room, None)
        self._entrance.on_change = self._changed
        self._tasks.start(self._keep_looking())

    async def _keep_looking(self) -> None:
        """A result gives way to another table's match even if nothing else happens."""
        while True:
            self._look()
            await asyncio.sleep(A_LAST_LOOK / 2)

    def _look(self) -> None:
        if self._audience.lobby:
            self._audience.lobby.at = self._room.table_followed(next(iter(self._room.mine), None))
            self._audience.lobby.refresh()
            show_match(self._room, self._audience, None, self._audience.lobby.at)

    def _changed(self) -> None:
        self.tell(News())
        self._room.redraw()

    async def _converse(self, secret: str, line: Line) -> None:
        if await line.hello():
            self._audience.connect(line)
            for oldest in self._audience.lines[:-MAX_PAGES]:
                oldest.hang_up(Goodbye.OPENED_ELSEWHERE)
            await self._audience.listen(line, await line.receive())
        line.hang_up(Goodbye.BAD_MESSAGE)
