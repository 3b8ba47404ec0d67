"""The phone seats of this device: their links, and which phone may sit in each."""

from __future__ import annotations

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial
from ipaddress import ip_address
from urllib.parse import urlsplit

from cli.phone.entrance import Entrance
from cli.phone.guest import Guest
from cli.phone.line import Goodbye, Hello, Line
from cli.phone.links import VERSION, Link, Links
from cli.phone.site import Site
from cli.session.feature import Feature
from cli.session.picture import Action, Alert, News, PhoneLink, Picture
from cli.words import phones as words
from p2p.device.disk import CannotStore
from p2p.device.match import Match
from p2p.net.network import Address, Network
from p2p.rate import Allowance

HELLO_WITHIN = 10.0  # seconds


class Phones(Feature):
    """To the session of whoever is at the laptop, it adds the links and any phone that is waited for."""

    def __init__(self, match: Match, links: Links, entrance: Entrance) -> None:
        self._links, self._entrance = links, entrance
        self._guests: dict[int, Guest] = {}
        self._allowances: dict[int, Allowance] = defaultdict(lambda: Allowance(per_second=10, burst=60))
        self._site = Site(lambda secret: self._seat_of(secret) is not None, self._converse)
        self.follow(match)

    @classmethod
    async def serve(cls, match: Match, network: Network) -> Phones:
        """A browser keeps its claim by address and port, so saved links hold only if both are the same."""
        links = Links.load(match.private)
        entrance = Entrance(network, Address(links.address, links.port) if links else None)
        if not links or entrance.address != (links.address, links.port):
            links = Links(VERSION, *entrance.address, {})
        phones = cls(match, links, entrance)
        await phones._site.open(entrance)
        entrance.on_change = phones._changed
        return phones

    @property
    def links(self) -> dict[int, str]:
        """The link of each seat that a phone still plays."""
        origin, seats = self._entrance.origin, self._links.seats
        return {seat: f"{origin}/{seats[seat].secret}" for seat, guest in self._guests.items() if guest.plays}

    def add_to(self, picture: Picture) -> Picture:
        links = {seat: self._link(seat, url) for seat, url in self.links.items()}
        awaited = [seat for seat, link in links.items() if link.awaited and not picture.ending]
        alerts = [Alert(words.awaited(self._match.names[seat]), links[seat].actions) for seat in awaited[:1]]
        return replace(picture, links=(*picture.links, *links.values())).adding(alerts)

    def _link(self, seat: int, url: str) -> PhoneLink:
        name, reachable = self._match.names[seat], not ip_address(urlsplit(url).hostname or "").is_loopback
        actions: tuple[Action, ...] = (
            Action("w", f"link {seat}", words.NEW_LINK, partial(self.new_link, seat)),
            Action("x", f"bot {seat}", words.TO_A_BOT, partial(self._match.give_to_bot, seat)),
        )
        others = [origin + urlsplit(url).path for origin in self._entrance.origins[1:]]
        if others:
            actions += (Action("a", "address", words.NEXT_ADDRESS, self._entrance.switch, guarded=False),)
        invitation = words.invitation(name, seat, " or ".join([url, *others]))
        return PhoneLink(
            words.title(name), url, invitation, reachable, self.connected(seat), self.awaited(seat), actions
        )

    def connected(self, seat: int) -> bool:
        return self._guests[seat].connected

    def awaited(self, seat: int) -> bool:
        """Nobody has sat down yet, or the phone is away at its turn. Between turns it is not missed."""
        guest = self._guests[seat]
        return not guest.connected and (guest.to_move or self._links.seats[seat].claim is None)

    def new_link(self, seat: int) -> None:
        """Shut out whoever has the old link, and let the next phone claim the seat."""
        self._guests[seat].hang_up(Goodbye.LINK_WITHDRAWN)
        self._links.seats[seat] = Link.new()
        self._save()

    def follow(self, match: Match) -> None:
        """Go on to a rematch, with the same links and the same phones."""
        self._match, earlier, self._guests = match, self._guests, {}
        for guest in earlier.values():
            guest.stop()
        for seat, player in match.players.items():
            if player.kind == "phone":
                self._links.seats.setdefault(seat, Link.new())
                self._guests[seat] = Guest(
                    match, seat, self._changed, earlier.pop(seat).line if seat in earlier else None
                )
        for guest in earlier.values():
            guest.hang_up(Goodbye.LINK_WITHDRAWN)
        self._save()

    async def close(self) -> None:
        """Stop listening. A page whose match is unfinished keeps calling, ready for `resume`."""
        for guest in self._guests.values():
            guest.hang_up(Goodbye.MATCH_OVER if guest.finished else Goodbye.AWAY)
            guest.stop()
        await self._site.close()

    def _save(self) -> None:
        # The folder goes when the match ends, and without the file a `resume` only shows new links.
        self._links.address = self._entrance.address.host
        with suppress(CannotStore):
            self._links.save(self._match.private)

    def _seat_of(self, secret: str) -> int | None:
        return next((seat for seat in self.links if self._links.seats[seat].has_secret(secret)), None)

    async def _converse(self, secret: str, line: Line) -> None:
        hello = None
        with suppress(TimeoutError):
            hello = await asyncio.wait_for(line.receive(), HELLO_WITHIN)
        seat = self._seat_of(secret)  # only now, since the link may have been replaced meanwhile
        if seat is None:
            line.hang_up(Goodbye.LINK_WITHDRAWN)
        elif isinstance(hello, Hello) and self._admit(seat, hello, line):
            self._changed()
            while (request := await line.receive()) and not isinstance(request, Hello):
                if self._allows(seat, line):
                    self._guests[seat].answer(request)
        line.hang_up(Goodbye.BAD_MESSAGE)
        self._changed()

    def _changed(self) -> None:
        self.tell(News())

    def _allows(self, seat: int, line: Line) -> bool:
        """The allowance is the seat's, so calling again gains nothing and no stranger can spend it."""
        if not self._allowances[seat].take(time.monotonic()):
            line.hang_up(Goodbye.TOO_FAST)
        return line.open

    def _admit(self, seat: int, hello: Hello, line: Line) -> bool:
        link, guest = self._links.seats[seat], self._guests[seat]
        if link.claim is None and hello.sit:
            link.claim_for(hello.token)
            self._save()
        if link.claim is None:
            line.send({"type": "door", **guest.door()})
            line.hang_up(Goodbye.NOT_SEATED)
        elif not link.is_claimed_by(hello.token):
            line.hang_up(Goodbye.SEAT_TAKEN)
        elif self._allows(seat, line):
            guest.seat_phone(line)
        return line.open
