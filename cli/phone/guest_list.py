"""Everyone whose phone this device serves, kept in step with its room and its match."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from cli.phone.entrance import Entrance
from cli.phone.guest import Guest
from cli.phone.line import Goodbye
from cli.phone.links import VERSION, Link, Links, LinksWriter, digest, is_secret, new_secret
from cli.phone.seat_back import SeatBack
from cli.session.feature import Feature
from cli.session.in_room import InRoom
from p2p.device.match import Match
from p2p.device.players import Player
from p2p.net.network import Address, Network
from p2p.room.hosting import HostRoom
from p2p.room.room import Room
from p2p.text import clean_name


class GuestList:
    """Guests go by the numbers of their `links`. Raises `CannotListen`."""

    def __init__(
        self,
        folder: Path,
        saved: Links | None,
        network: Network,
        room: Room | None,
        on_change: Callable[[], None],
    ) -> None:
        self.entrance = Entrance(network, Address(saved.address, saved.port) if saved else None)
        self.links = saved or Links(VERSION, *self.entrance.address)
        if self.entrance.address != (self.links.address, self.links.port):
            # A browser keeps its claim by address and port, so everyone needs a new link.
            self.links.port, self.links.room = self.entrance.address.port, self.links.room and new_secret()
            for link in self.links.guests.values():
                link.renew()
        self.room = room
        self.match: Match | None = None
        self.guests: dict[int, Guest] = {}
        self._folder, self._on_change = folder, on_change
        self.writer = LinksWriter()
        self._gone: set[int] = set()  # a guest's device may go on hearing of them for a moment

    def follow(self, match: Match) -> None:
        self.match = match
        self._folder = self.room.folder if self.room else match.private
        self.refresh()
        for guest in self.guests.values():
            if not guest.session or guest.session.match is not match:
                self._show_match(match, guest)
        self.save()

    def refresh(self) -> None:
        """Take in whoever has come, and let go of whoever has gone."""
        names = self._names()
        # A guest's device keeps its phones, which the room may forget before they have seen the result.
        if isinstance(self.room, HostRoom) or not self.room:
            for number in set(self.links.guests) - set(names):
                self._dismiss(number)
        for number, name in names.items():
            if number not in self.guests and number not in self._gone:
                self._receive(number, name)
        for guest in self.guests.values():
            if guest.lobby:
                guest.lobby.refresh()

    def owner_of(self, secret: str) -> Guest | None:
        return next((guest for guest in self.guests.values() if is_secret(secret, guest.link.secret)), None)

    def claimed_by(self, token: str) -> Guest | None:
        return next((guest for guest in self.guests.values() if guest.link.claim == digest(token)), None)

    def walk_in(self, name: str, claim: str, plays: bool) -> Guest:
        """Someone who came by the room's link. Raises `Refused` if the room is full."""
        assert isinstance(self.room, HostRoom)
        self._forget_absent(name)
        name = self.room.admit(Player("phone", name), plays)
        number = self.room.evening.person(name).tag
        assert number is not None
        self.links.guests[number] = Link(None, claim, walked_in=True)
        return self._receive(number, name)

    def new_link(self, guest: Guest) -> None:
        """Shut out whoever has this guest's place, and let the next phone claim it."""
        guest.hang_up(Goodbye.LINK_WITHDRAWN)
        guest.link.renew()
        self.save()

    def give_to_bot(self, guest: Guest) -> None:
        """Someone who came by the room's link may take the seat back. Anyone else has left."""
        if guest.link.walked_in:
            self._call_bot(guest)
        else:
            self.remove(guest)
        self._on_change()

    def remove(self, guest: Guest) -> None:
        self._dismiss(guest.number)
        if self.room and guest.name:
            self.room.leave(guest.name)

    def save(self) -> None:
        self.links.address = self.entrance.address.host
        self.writer.save(self.links, self._folder)

    def _forget_absent(self, name: str) -> None:
        """Someone who comes back on another phone has their own name again, and their line of the tally."""
        assert self.room
        for person in self.room.mine:
            in_play = self.room.evening.playing and person.name in self.room.evening.seats
            gone = not (person.here or in_play)
            if gone and person.tag in self.guests and person.name.casefold() == clean_name(name).casefold():
                self.remove(self.guests[person.tag])

    def _names(self) -> dict[int, str]:
        if not self.room:
            players = self.match.players if self.match else {}
            return {seat: player.name for seat, player in players.items() if player.kind == "phone"}
        staying = [person for person in self.room.mine if person.here or not person.once]
        return {p.tag: p.name for p in staying if p.kind == "phone" and p.tag is not None}

    def _receive(self, number: int, name: str) -> Guest:
        link = self.links.guests.setdefault(number, Link(new_secret()))
        guest = self.guests[number] = Guest(number, name, link, self._on_change)
        if self.room:
            guest.enter(self.room, partial(self.remove, guest) if link.walked_in else None)
        if self.match and (not self.room or self.room.evening.playing):
            self._show_match(self.match, guest)
        self.save()
        return guest

    def _show_match(self, match: Match, guest: Guest) -> None:
        if not self.room:
            return guest.follow(match, guest.number)
        seat = next((seat for seat in match.players if match.names[seat] == guest.name), None)
        features: list[Feature] = [InRoom(self.room, guest.name, guest=True)]
        if seat is not None:
            features.append(SeatBack(match, seat))
        return guest.follow(match, seat, features)

    def _call_bot(self, guest: Guest) -> None:
        if self.match and guest.seat is not None and guest.plays:
            self.match.give_to_bot(guest.seat)

    def _dismiss(self, number: int) -> None:
        del self.links.guests[number]
        if guest := self.guests.pop(number, None):
            self._call_bot(guest)
            self._gone.add(number)
            guest.hang_up(Goodbye.OUT_OF_THE_ROOM if guest.link.walked_in else Goodbye.LINK_WITHDRAWN)
            guest.stop()
        self.save()
