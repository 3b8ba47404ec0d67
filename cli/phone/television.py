"""`watch --page`: the room and one match, for any browser that has the link, with no hand and no say."""

from __future__ import annotations

import asyncio
import time
from dataclasses import replace

from msgspec import UNSET

from cli.menus.web_page import SAVED_TELEVISION
from cli.phone import messages
from cli.phone.camera import Camera
from cli.phone.guest import Guest
from cli.phone.http_listener import HttpListener
from cli.phone.links import VERSION, GuestLink, LinkFile, SavedLinks, is_secret, new_secret
from cli.phone.overview import overview, way_in
from cli.phone.page_socket import Goodbye, Json, PageSocket
from cli.phone.site import Site
from cli.session.feature import Feature
from cli.session.in_room import InRoom
from cli.session.picture import News, PhoneLink, Picture
from cli.words import phones as words
from cli.words.room import HOST_AWAY
from p2p.device.fair_match import FairMatch
from p2p.device.match import Match
from p2p.net.network import Address, Network
from p2p.net.tasks import Tasks
from p2p.room.room import Room, RoomTalk
from p2p.room.state import MAX_PEOPLE

SECRET_LENGTH = 8  # 40 bits: it is typed with a remote control, and guards only what any onlooker sees
MAX_PAGES = 16
LOOK_EVERY = 2.0  # seconds, since the camera may turn though nothing has happened
NEARLY_FULL = MAX_PEOPLE - 8  # people, at which a television gives up its own place in the room


class Television(Feature):
    """The page of an onlooker's device. Its link outlives `resume`.

    The link travels in the clear, so the way into the room is shown only on this computer and at the first
    other address to ask for it. Whoever overhears the link can only be later.
    """

    admission = None

    def __init__(self, room: Room, network: Network, saved: SavedLinks | None) -> None:
        self._room, self._tasks = room, Tasks()
        self._listener = HttpListener(network, Address(saved.address, saved.port) if saved else None)
        self._secret = (saved and saved.television) or new_secret(SECRET_LENGTH)
        self._first_viewer = (saved and saved.first_viewer) or None
        self._site = Site(self._visit, self._converse)
        self._file = LinkFile(room.folder / SAVED_TELEVISION)
        self._audience, self._camera = Guest(0, None, GuestLink(None), self._changed), Camera()
        self._match: FairMatch | None = None  # the latest that it has shown
        self._last_heard: RoomTalk | None = None
        self._overview: Json = {}
        self._way_in: Json = {}
        self._unsubscribe = room.subscribe(self._look)

    @classmethod
    async def serve(cls, room: Room, network: Network) -> Television:
        """Start serving the page. Raises `CannotListen`, or `Failure` for a damaged file."""
        television = cls(
            room, network, await asyncio.to_thread(SavedLinks.load, room.folder / SAVED_TELEVISION)
        )
        await television._open()
        return television

    @property
    def invitation(self) -> PhoneLink:
        link = self._listener.invite(self._secret, words.TELEVISION, words.FOR_A_TELEVISION)
        return replace(link, about=words.FOR_ANY_BROWSER, awaited=not self._audience.sockets)

    def links_at(self, match: Match) -> dict[int, str]:
        return {}

    def add_to(self, picture: Picture) -> Picture:
        return replace(picture, links=(*picture.links, self.invitation))

    async def close(self) -> None:
        """Stop serving.

        The page is left showing the standings, or calling back if the room is kept for `resume`.
        """
        self._unsubscribe()
        await self._tasks.stop()
        await self._file.flush()
        if not (room := self._room).saved:
            gone = "" if room.state.closed else words.LAPTOP_HAS_LEFT
            self._send(overview(room.state, None, gone), way_in(None))
        self._audience.hang_up(Goodbye.AWAY if room.saved else Goodbye.MATCH_OVER)
        self._audience.stop()
        await self._site.close()

    async def _open(self) -> None:
        self._look()
        await self._site.open(self._listener)
        self._save()
        self._listener.on_change = self._changed
        self._tasks.start(self._keep_looking())

    def _save(self) -> None:
        links = SavedLinks(VERSION, *self._listener.address, television=self._secret)
        links.first_viewer = self._first_viewer or UNSET
        self._file.save(links)

    async def _keep_looking(self) -> None:
        """Give the camera its clock. A change in the room is seen at once, without this."""
        while True:
            await asyncio.sleep(LOOK_EVERY)
            self._look()

    def _look(self) -> None:
        """Bring the pages up to date with the room."""
        room, state = self._room, self._room.state
        self._make_way()
        self._follow_the_camera()
        self._pass_on_talk()
        on_show = room.table_of(self._match) if self._match and self._is_worth_showing(self._match) else None
        trouble = HOST_AWAY.format(host=state.host.name) if room.host_away else ""
        self._send(overview(state, on_show, trouble), way_in(None if trouble or state.closed else state))

    def _make_way(self) -> None:
        """Give up the television's place in a room that is nearly full.

        It is listed as an onlooker, so that the host can remove it, but never at the cost of a player.
        """
        room = self._room
        if len(room.state.crowd) >= NEARLY_FULL:
            for person in [person for person in room.mine if person in room.state.onlookers]:
                room.send_home(person.tag)

    def _follow_the_camera(self) -> None:
        """Show the match that the camera is on, once any match that is ending has been seen out.

        The camera keeps to any table that was chosen at this computer.
        """
        room, shown = self._room, self._match
        chosen = set(filter(None, room.member.saved.follows.values()))
        played = [each for each in room.state.under_way if not each.abandoned]
        self._camera.aim([each for each in played if each.at in chosen or not chosen], time.monotonic())
        if not (wanted := self._camera.match):
            return
        room.televise(wanted.at)
        is_ending = shown and not room.is_under_way(shown) and self._goes_on(shown)
        if not is_ending and (match := room.match_for(None, wanted.at)) and match is not shown:
            self._match = match
            self._audience.follow(match, None, [InRoom(room, match, None, on_phone=True)])

    def _goes_on(self, match: FairMatch) -> bool:
        return not match.ending and not self._room.is_left_behind(match)

    def _is_worth_showing(self, match: FairMatch) -> bool:
        """Whether the match is still being played, or is to stay up while another table's is fetched."""
        return self._goes_on(match) or self._camera.match is not None

    def _pass_on_talk(self) -> None:
        for talk in self._room.talk_since(self._last_heard):
            self._last_heard = talk
            self._audience.send(messages.said(talk.name, talk.text, yours=False))

    def _send(self, board: Json, invitation: Json) -> None:
        if board != self._overview:
            self._audience.send(board)
        if invitation != self._way_in:
            for socket in filter(self._may_see_the_way_in, self._audience.sockets):
                socket.send(invitation)
        self._overview, self._way_in = board, invitation

    def _may_see_the_way_in(self, socket: PageSocket) -> bool:
        return socket.caller in (self._first_viewer, *self._listener.network.addresses())

    def _changed(self) -> None:
        self.tell(News())
        self._room.redraw()

    def _visit(self, typed: str, caller: str) -> bool:
        """Whether `typed` is the link's secret. The first other computer to use it is remembered."""
        is_right = is_secret(typed, self._secret)
        if is_right and not self._first_viewer and caller not in self._listener.network.addresses():
            self._first_viewer = caller
            self._save()
        return is_right

    async def _converse(self, secret: str, socket: PageSocket) -> None:
        """Serve one page until its socket closes. Past `MAX_PAGES`, the oldest is hung up on."""
        if await socket.hello():
            self._audience.connect(socket)
            socket.send(self._overview, self._way_in if self._may_see_the_way_in(socket) else way_in(None))
            for oldest in self._audience.sockets[:-MAX_PAGES]:
                oldest.hang_up(Goodbye.OPENED_ELSEWHERE)
            await self._audience.listen(socket, await socket.receive())
        socket.hang_up(Goodbye.BAD_MESSAGE)
