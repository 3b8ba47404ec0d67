"""`watch --page`: the room and its table for any browser that has the link, with no hand and no say."""

from dataclasses import replace

from cli.phone.entrance import Entrance
from cli.phone.guest import Guest
from cli.phone.line import Goodbye, Line
from cli.phone.links import Link, is_secret, new_secret
from cli.phone.site import Site
from cli.session.feature import Feature
from cli.session.in_room import InRoom
from cli.session.picture import News, PhoneLink, Picture
from cli.words import phones as words
from p2p.device.match import Match
from p2p.net.network import Network
from p2p.room.room import Room

SECRET_LENGTH = 8  # 40 bits: it is typed with a remote control, and guards only what any onlooker sees
MAX_PAGES = 16


class Television(Feature):
    """Raises `CannotListen`."""

    door = None

    def __init__(self, room: Room, network: Network) -> None:
        self._room, self._entrance, self._secret = room, Entrance(network), new_secret(SECRET_LENGTH)
        self._site = Site(lambda typed, caller: is_secret(typed, self._secret), self._converse)
        self._audience = Guest(0, None, Link(None), self._changed)

    async def open(self) -> None:
        await self._site.open(self._entrance)
        self._audience.enter(self._room)
        assert self._audience.lobby
        self._unsubscribe = self._room.subscribe(self._audience.lobby.refresh)
        self._entrance.on_change = self._changed

    def _changed(self) -> None:
        self.tell(News())
        self._room.redraw()

    @property
    def invitation(self) -> PhoneLink:
        link = self._entrance.invite(self._secret, words.TELEVISION, words.FOR_A_TELEVISION)
        return replace(link, about=words.FOR_ANY_BROWSER, awaited=not self._audience.lines)

    def add_to(self, picture: Picture) -> Picture:
        return replace(picture, links=(*picture.links, self.invitation))

    def follow(self, match: Match) -> None:
        self._audience.follow(match, None, [InRoom(self._room, None, guest=True)])

    async def close(self) -> None:
        """The page is left showing the tally."""
        self._unsubscribe()
        if self._audience.lobby:
            self._audience.lobby.close(self._audience.finished)
        self._audience.hang_up(Goodbye.MATCH_OVER)
        self._audience.stop()
        await self._site.close()

    async def _converse(self, secret: str, line: Line) -> None:
        if await line.hello():
            self._audience.connect(line)
            for oldest in self._audience.lines[:-MAX_PAGES]:
                oldest.hang_up(Goodbye.OPENED_ELSEWHERE)
            await self._audience.listen(line, await line.receive())
        line.hang_up(Goodbye.BAD_MESSAGE)
