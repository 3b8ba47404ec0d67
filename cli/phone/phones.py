"""The phones of this device, as its command and the person at it meet them."""

from __future__ import annotations

import asyncio
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from cli.menus.web_page import SAVED_PHONES, at_the_door
from cli.phone.admission import Admission
from cli.phone.attendance import take_attendance
from cli.phone.guest import Guest
from cli.phone.guest_list import GuestList
from cli.phone.links import SavedLinks, new_secret
from cli.phone.page_socket import Goodbye
from cli.phone.site import Site
from cli.session.feature import Feature
from cli.session.picture import Action, Alert, News, PhoneLink, Picture
from cli.words import phones as words
from p2p.device.match import Match
from p2p.net.network import Network
from p2p.net.tasks import Tasks
from p2p.room.room import Room

LINGER = 20.0  # seconds for which an unattended laptop keeps the result for a phone that has just gone quiet


@dataclass(frozen=True)
class Laptop:
    """How the program that serves the phones is being run."""

    attended: bool = True  # a person at it can see that a phone is missing, and say what is to be done
    drop_after: float | None = None


class Phones(Feature):
    """The server of this device's phones.

    To the laptop's session it adds the links, whoever is at the door, and any phone that is awaited.
    """

    def __init__(
        self, folder: Path, saved: SavedLinks | None, network: Network, laptop: Laptop, room: Room | None
    ) -> None:
        self._laptop, self._room, self._tasks = laptop, room, Tasks()
        self._list = GuestList(folder, saved, network, room, self._changed)
        self._guests = self._list.guests
        asks_first = laptop.attended and not (room and room.networked and not room.code)
        self.admission = Admission(self._list, asks_first, self._changed)
        self._site = Site(self.admission.visit, self.admission.converse)
        self._unsubscribe = room.subscribe(self._look) if room else lambda: None
        self._knocking: list[str] = []
        self._on_show: object = None  # what a lobby has of the phones
        self._closed = False

    @classmethod
    async def serve(cls, match: Match, network: Network, laptop: Laptop | None = None) -> Phones:
        """Start serving the phones of an open deal, which has no room."""
        saved = await asyncio.to_thread(SavedLinks.load, match.private / SAVED_PHONES)
        phones = cls(match.private, saved, network, laptop or Laptop(), None)
        phones.follow(match)
        await phones._open()
        return phones

    @classmethod
    async def serve_room(cls, room: Room, network: Network, laptop: Laptop, for_all: bool = False) -> Phones:
        """Start serving a room's phones, `for_all` by one link. Raises `Failure` for a damaged file."""
        saved = await asyncio.to_thread(SavedLinks.load, room.folder / SAVED_PHONES)
        phones = cls(room.folder, saved, network, laptop, room)
        if for_all:
            phones._open_to_all()
        phones._look()
        phones._tasks.start(take_attendance(phones._list, room, laptop.attended, laptop.drop_after))
        await phones._open()
        return phones

    def _open_to_all(self) -> None:
        self._list.links.room = self._list.links.room or new_secret()
        self._list.save()

    def _look(self) -> None:
        """Follow a change in the room. One that has had a link for all phones keeps one, whoever hosts."""
        assert self._room
        if self._room.hosting and self._room.state.phones and not self._list.links.room:
            self._open_to_all()
        if self._room.hosting and (link := self.invitation) and link.url != self._room.state.page:
            self._room.order(lambda state: state.but(phones=True, page=link.url))
        self._list.refresh()

    async def _open(self) -> None:
        await self._site.open(self._list.listener)
        self._list.listener.on_change = self._changed
        await self._list.file.flush()  # a link that has been shown outlives a crash

    def follow(self, match: Match) -> None:
        """Go on to the next open deal, with the same links and the same phones."""
        self._list.follow(match)

    @property
    def invitation(self) -> PhoneLink | None:
        """The one link by which any phone enters the room."""
        if not (secret := self._list.links.room):
            return None
        link = self._list.listener.invite(secret, words.FOR_EVERY_PHONE, words.INVITATION_TO_ALL)
        return replace(link, about=words.TRUST_OF_ALL)

    @property
    def own_links(self) -> dict[int, PhoneLink]:
        """The links that are each for one guest, by the guest's number."""
        guests = self._guests.values()
        return {each.number: self._own_link(each, each.link.secret) for each in guests if each.link.secret}

    @property
    def links(self) -> dict[int, str]:
        return self.links_at(self._list.match) if self._list.match else {}

    def links_at(self, match: Match) -> dict[int, str]:
        urls = {self._guests[number].name: link.url for number, link in self.own_links.items()}
        return {seat: url for name, url in urls.items() if name and (seat := match.seat_of(name)) is not None}

    def connected(self, number: int) -> bool:
        return self._guests[number].connected

    def awaited(self, number: int) -> bool:
        return self._guests[number].awaited

    def new_link(self, number: int) -> None:
        self._list.new_link(self._guests[number])

    def give_to_bot(self, number: int) -> None:
        self._list.give_to_bot(self._guests[number])

    def add_to(self, picture: Picture) -> Picture:
        links = (*picture.links, *self.own_links.values(), *filter(None, [self.invitation]))
        awaited = [guest for guest in self._guests.values() if guest.awaited and not picture.ending]
        alerts = [
            *map(self._missing, awaited[:1]),
            *(at_the_door(self.admission, name) for name in self.admission.knocking[:1]),
        ]
        return replace(picture, links=links).adding(alerts)

    def _missing(self, guest: Guest) -> Alert:
        sentence = words.GONE_QUIET if guest.link.claim else words.AWAITED
        return Alert(sentence.format(name=guest.name), self._remedies(guest))

    def _remedies(self, guest: Guest) -> tuple[Action, ...]:
        renew = Action("w", f"link {guest.seat}", words.NEW_LINK, partial(self._list.new_link, guest))
        give_up = Action("x", f"bot {guest.seat}", words.TO_A_BOT, partial(self._list.give_to_bot, guest))
        return () if guest.seat is None else (renew, give_up)

    def _own_link(self, guest: Guest, secret: str) -> PhoneLink:
        title, paragraph = words.TITLE.format(name=guest.name), words.invitation(guest.name, guest.seat)
        link = self._list.listener.invite(secret, title, paragraph, *self._remedies(guest))
        return replace(link, connected=guest.connected, awaited=guest.awaited)

    def _changed(self) -> None:
        if self._closed:
            return
        knocks, self._knocking = self._knocking, self.admission.knocking
        self.tell(News(bell=any(name not in knocks for name in self._knocking)))
        # Every phone is redrawn with the room, which is too much to do whenever one of 64 locks or wakes.
        before, self._on_show = self._on_show, (self._knocking, self.own_links, self.invitation)
        if self._room and self._on_show != before:
            self._room.redraw()

    async def close(self) -> None:
        """Stop listening. A page that has a match or a room to come back to keeps calling, for `resume`."""
        if self._closed:
            return
        self._closed, guests = True, list(self._guests.values())
        self._unsubscribe()
        await self._tasks.stop()
        kept = self._room and self._room.saved
        done = [guest for guest in guests if not (kept or guest.plays)]
        for guest in done:
            if guest.lobby:
                guest.lobby.close(guest.finished)
        try:
            if not self._laptop.attended:
                with suppress(TimeoutError):
                    async with asyncio.timeout(LINGER):
                        await asyncio.gather(*map(_see_off, done))
        finally:
            for guest in guests:
                guest.hang_up(Goodbye.MATCH_OVER if guest in done else Goodbye.AWAY)
                guest.stop()
            await self._site.close()
            await self._list.file.flush()


async def _see_off(guest: Guest) -> None:
    """Wait until the result is on a player's phone, unless that has been away too long to be expected.

    Only a ping's echo tells that, so it pings again and again.
    """
    told = False
    while guest.sockets and guest.finished and guest.seat is not None and guest.away_for < LINGER:
        if await guest.sockets[-1].has_arrived():
            return
        if not told:
            print(words.KEEPING_THE_RESULT.format(name=guest.name), file=sys.stderr, flush=True)
        told = True
        await asyncio.sleep(0.2)
