"""Who comes in: the first browser to claim a guest's own link, and whoever the host admits by the room's."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from msgspec import UNSET

from cli.phone import messages
from cli.phone.guest import Guest
from cli.phone.guest_list import GuestList
from cli.phone.links import digest, is_secret
from cli.phone.page_socket import Goodbye, Json, PageHello, PageSocket
from cli.phone.reservations import AT_THE_DOOR, WHILE_LOADING, Reservations
from cli.words import phones as words
from cli.words.room import NOTICES
from p2p.net.link import Refused
from p2p.rate import TokenBucket
from p2p.room.state import MAX_PEOPLE, Person
from p2p.text import clean_name, unique_name


@dataclass(frozen=True)
class Knock:
    """Someone who has given a name, and waits for the host's answer for as long as their socket is open."""

    name: str
    claim: str
    plays: bool
    socket: PageSocket
    claims: int | None  # the person whom they say that they are
    to_host: bool = False  # the room's host is asked about that claim here, so one yes settles both


class Admission:
    """The gatekeeper of the phones' page, which turns a new socket into a guest or turns it away."""

    def __init__(self, guests: GuestList, asks_first: bool, on_change: Callable[[], None]) -> None:
        self._list, self._asks_by_default, self._on_change = guests, asks_first, on_change
        self._knocks: list[Knock] = []
        self._arrivals = TokenBucket(per_second=0.5, burst=2 * MAX_PEOPLE)
        self._reservations = Reservations()
        self._warned: dict[int, str] = {}  # for each link, the token last told that it holds another seat

    @property
    def asks_first(self) -> bool:
        """Whether the host is asked about each newcomer.

        Otherwise anyone who has the room's link comes straight in, unless they claim someone's place.
        """
        chosen = self._list.links.asks_first
        return self._asks_by_default if chosen is UNSET else chosen and self._is_attended

    @asks_first.setter
    def asks_first(self, asks: bool) -> None:
        self._list.links.asks_first = asks
        self._list.save()
        for name in [] if asks else [knock.name for knock in self._knocks if not knock.to_host]:
            self.let_in(name)

    @property
    def _is_attended(self) -> bool:
        return self._list.room is not None and self._list.room.attended

    @property
    def knocking(self) -> list[str]:
        return [knock.name for knock in self._knocks]

    @property
    def claims(self) -> dict[str, Person]:
        room, put = self._list.room, [knock for knock in self._knocks if knock.to_host]
        return {knock.name: claimed for knock in put if room and (claimed := room.state.find(knock.claims))}

    def let_in(self, name: str) -> None:
        if knock := self._take_knock(name):
            self._admit(knock)

    def turn_away(self, name: str) -> None:
        if knock := self._take_knock(name):
            knock.socket.hang_up(Goodbye.TURNED_AWAY)

    def visit(self, secret: str, caller: str) -> bool:
        """Note that an address has asked for a link, and say whether the link is in use."""
        self._reserve(secret, caller, WHILE_LOADING)
        return self._knows(secret)

    async def converse(self, secret: str, socket: PageSocket) -> None:
        hello = await socket.hello()
        if hello and hello.sit and 0 < (wait := self._reserve(secret, socket.caller, 0)) <= WHILE_LOADING:
            await asyncio.sleep(wait)  # to see whether the fetch before this one was only a preview
        if not self._knows(secret):  # the link may have been replaced meanwhile
            socket.hang_up(Goodbye.LINK_WITHDRAWN)
        elif hello and (owner := self._list.owner_of(secret)):
            self._open_own_link(owner, hello, socket, self._reserve(secret, socket.caller, AT_THE_DOOR) > 0)
        elif hello:
            self._open_room_link(hello, socket)
        first = await socket.receive() if hello and socket.open else None
        for knock in [knock for knock in self._knocks if knock.socket is socket]:
            self._take_knock(knock.name)
        if guest := next((guest for guest in self._list.guests.values() if socket in guest.sockets), None):
            await guest.listen(socket, first)
        socket.hang_up(Goodbye.BAD_MESSAGE)

    def _knows(self, secret: str) -> bool:
        return is_secret(secret, self._list.links.room) or self._list.owner_of(secret) is not None

    def _reserve(self, secret: str, caller: str, seconds: float) -> float:
        """The seconds for which this link is kept for another address. Only an unclaimed one ever is."""
        owner = self._list.owner_of(secret)
        if not owner or owner.link.claim:
            return 0
        return self._reservations.reserve(secret.lower(), caller, seconds, time.monotonic())

    def _open_own_link(
        self, guest: Guest, hello: PageHello, socket: PageSocket, kept_for_another: bool
    ) -> None:
        link, other = guest.link, self._list.claimed_by(hello.token)
        warned = not other or self._warned.get(guest.number) == hello.token
        if link.claim is None and hello.sit and warned and not kept_for_another:
            link.claim = digest(hello.token)
            self._list.save()
        if link.claim == digest(hello.token):
            guest.connect(socket)
        elif link.claim:
            socket.hang_up(Goodbye.SEAT_TAKEN)
        else:
            if other:
                self._warned[guest.number] = hello.token
            trouble = words.OPENED_BY_ANOTHER if hello.sit and kept_for_another else ""
            _show_door(socket, self._own_door(guest, other, trouble))

    def _own_door(self, guest: Guest, other: Guest | None, trouble: str) -> Json:
        room, match = self._list.room, self._list.match
        rules = room.state.rules if room else match and match.rules
        assert rules and guest.name
        voice = guest.session.picture.voice if guest.session and guest.seat is not None else None
        return messages.own_door(rules, guest.name, voice, other.name if other else None, trouble)

    def _open_room_link(self, hello: PageHello, socket: PageSocket) -> None:
        if guest := self._list.claimed_by(hello.token):
            guest.connect(socket)
        elif not (hello.sit and hello.name.strip()):
            self._show_room_door(socket, NOTICES.get(self._list.notices.get(digest(hello.token)), ""))
        elif (namesake := self._namesake(hello)) and hello.same is None:
            assert self._list.room
            _show_door(
                socket, messages.who_are_you(self._list.room.state, namesake.name, hello.name, hello.watch)
            )
        elif len(self._knocks) >= MAX_PEOPLE or not self._arrivals.take(time.monotonic()):
            self._show_room_door(socket, words.CROWD_AT_THE_DOOR)
        elif self.asks_first or self._is_for_the_host(hello):
            self._knock(hello, socket)
        else:
            self._admit(Knock(hello.name, digest(hello.token), not hello.watch, socket, self._claim(hello)))

    def _namesake(self, hello: PageHello) -> Person | None:
        return self._list.room.state.named(clean_name(hello.name)) if self._list.room else None

    def _claim(self, hello: PageHello) -> int | None:
        return namesake.id if hello.same and (namesake := self._namesake(hello)) else None

    def _is_for_the_host(self, hello: PageHello) -> bool:
        """Whether this is a claim, and the person who must answer it is at this door."""
        room = self._list.room
        return room is not None and room.hosting and room.attended and self._claim(hello) is not None

    def _knock(self, hello: PageHello, socket: PageSocket) -> None:
        assert self._list.room
        claim = digest(hello.token)
        for earlier in [knock for knock in self._knocks if knock.claim == claim]:
            self._knocks.remove(earlier)
            earlier.socket.hang_up(Goodbye.OPENED_ELSEWHERE)
        name = unique_name(hello.name, self.knocking)
        claims, to_host = self._claim(hello), self._is_for_the_host(hello)
        self._knocks.append(Knock(name, claim, not hello.watch, socket, claims, to_host))
        socket.seated = True
        socket.send(messages.doorstep(self._list.room.state))
        self._on_change()

    def _take_knock(self, name: str) -> Knock | None:
        knock = next((knock for knock in self._knocks if knock.name == name), None)
        if knock:
            self._knocks.remove(knock)
            self._on_change()
        return knock

    def _admit(self, knock: Knock) -> None:
        try:
            guest = self._list.walk_in(knock.name, knock.claim, knock.plays, knock.claims, knock.to_host)
            guest.connect(knock.socket)
        except Refused:
            self._show_room_door(knock.socket, words.ROOM_FULL)

    def _show_room_door(self, socket: PageSocket, trouble: str = "") -> None:
        assert self._list.room
        _show_door(socket, messages.room_door(self._list.room.state, trouble))


def _show_door(socket: PageSocket, door: Json) -> None:
    socket.send(door)
    socket.hang_up(Goodbye.NOT_SEATED)
