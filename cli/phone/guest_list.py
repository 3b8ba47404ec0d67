"""Everyone whose phone this device serves, kept in step with its room and its matches."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cli.menus.web_page import SAVED_PHONES
from cli.phone.guest import Guest
from cli.phone.http_listener import HttpListener
from cli.phone.links import VERSION, GuestLink, LinkFile, SavedLinks, digest, is_secret, new_secret
from cli.phone.page_socket import Goodbye
from cli.phone.seat_back import SeatBack
from cli.session.feature import Feature
from cli.session.in_room import A_LAST_LOOK, InRoom
from p2p.device.match import Match
from p2p.device.players import Player
from p2p.net.network import Address, Network
from p2p.room import roster
from p2p.room.room import Room
from p2p.room.state import MAX_PEOPLE, Notice, RoomState


class GuestList:
    """The guests of this device.

    Guests go by the numbers of their `links`, which may be `saved` ones. Raises `CannotListen`.
    """

    def __init__(
        self,
        folder: Path,
        saved: SavedLinks | None,
        network: Network,
        room: Room | None,
        on_change: Callable[[], None],
    ) -> None:
        self.listener = HttpListener(network, Address(saved.address, saved.port) if saved else None)
        self.links = saved or SavedLinks(VERSION, *self.listener.address)
        if self.listener.address != (self.links.address, self.links.port):
            # A browser keeps its claim by address and port, so everyone needs a new link.
            self.links.port, self.links.room = self.listener.address.port, self.links.room and new_secret()
            for link in self.links.guests.values():
                link.renew()
        self.room, self.file = room, LinkFile(folder / SAVED_PHONES)
        self.match: Match | None = None  # an open deal, which has no room
        self.guests: dict[int, Guest] = {}
        self.notices: dict[str, Notice] = {}  # why each browser lost its place, by its claim
        self._on_change = on_change

    def follow(self, match: Match) -> None:
        """Go on to another open deal."""
        self.match, self.file.path = match, match.private / SAVED_PHONES
        self.refresh()
        for guest in self.guests.values():
            guest.follow(match, guest.number)
        self.save()

    def refresh(self) -> None:
        """Take in whoever has come, and let go of whoever has gone."""
        names = self._names()
        for number in set(self.links.guests) - set(names):
            if not self._is_seeing_the_result(number):
                self._dismiss(number)
        for number, name in names.items():
            (self.guests.get(number) or self._receive(number, name)).name = name
        for guest in self.guests.values():
            if guest.lobby:
                guest.lobby.refresh()
        self.follow_matches()

    def follow_matches(self) -> None:
        for guest in self.guests.values() if self.room else ():
            assert self.room
            show_match(self.room, guest, guest.number)

    def owner_of(self, secret: str) -> Guest | None:
        return next((guest for guest in self.guests.values() if is_secret(secret, guest.link.secret)), None)

    def claimed_by(self, token: str) -> Guest | None:
        return next((guest for guest in self.guests.values() if guest.link.claim == digest(token)), None)

    def walk_in(self, name: str, claim: str, plays: bool, claims: int | None, confirmed: bool) -> Guest:
        """Enter someone who came by the room's link. Raises `Refused` if the room is full.

        With `confirmed`, the host has already said yes to their claim.
        """
        assert self.room
        (number,) = self.room.enter([Player("phone", name)], plays=plays, claims=claims)
        if confirmed:
            self.room.order(partial(_confirm, device=self.room.key, tag=number))
        self.links.guests[number] = GuestLink(None, claim, walked_in=True)
        self.refresh()
        return self.guests[number]

    def new_link(self, guest: Guest) -> None:
        """Shut out whoever has this guest's place, and let the next phone claim it."""
        guest.hang_up(Goodbye.LINK_WITHDRAWN)
        guest.link.renew()
        self.save()

    def give_to_bot(self, guest: Guest) -> None:
        """Have a bot play a guest's seat. Only one who came by the room's link may take it back."""
        if guest.link.walked_in:
            self._call_bot(guest)
        else:
            self.remove(guest)
        self._on_change()

    def remove(self, guest: Guest) -> None:
        self._dismiss(guest.number)
        if self.room:
            self.room.send_home(guest.number)

    def save(self) -> None:
        self.links.address = self.listener.address.host
        self.file.save(self.links)

    def _names(self) -> dict[int, str]:
        if not (room := self.room):
            players = self.match.players if self.match else {}
            return {seat: player.name for seat, player in players.items() if player.kind == "phone"}
        known = {person.tag: person.name for person in room.state.on(room.key)}
        return {
            own.tag: known.get(own.tag, own.name) for own in room.member.saved.party if own.kind == "phone"
        }

    def _is_seeing_the_result(self, number: int) -> bool:
        """Whether a guest is out of the room only because their one match has been counted."""
        is_unasked = self.room is not None and self.room.member.let_go.get(number, "removed") is None
        return is_unasked and number in self.guests

    def _receive(self, number: int, name: str) -> Guest:
        link = self.links.guests.setdefault(number, GuestLink(new_secret()))
        guest = self.guests[number] = Guest(number, name, link, self._on_change)
        if self.room:
            guest.enter(self.room, number, partial(self.remove, guest) if link.walked_in else None)
        self.save()
        return guest

    def _call_bot(self, guest: Guest) -> None:
        if guest.session and guest.seat is not None and guest.plays:
            guest.session.match.give_to_bot(guest.seat)

    def _dismiss(self, number: int) -> None:
        link = self.links.guests.pop(number)
        notice = self.room.member.let_go.get(number) if self.room else None
        if notice and link.claim:
            self.notices = dict([*self.notices.items(), (link.claim, notice)][-MAX_PEOPLE:])
        if guest := self.guests.pop(number, None):
            if notice != "replaced":  # or the seat is still theirs, in another browser
                self._give_up_seat(guest)
            walked_out = Goodbye.REMOVED if notice == "removed" else Goodbye.OUT_OF_THE_ROOM
            guest.hang_up(walked_out if link.walked_in else Goodbye.LINK_WITHDRAWN)
            guest.stop()
        self.save()

    def _give_up_seat(self, guest: Guest) -> None:
        """Have a bot finish the deal, after which whoever is waiting can have the seat."""
        if guest.session and guest.seat is not None and not guest.finished:
            self._call_bot(guest)
            if guest.link.walked_in:
                guest.session.match.leave_after_deal([guest.seat])


def _confirm(state: RoomState, device: bytes, tag: int) -> RoomState:
    """Say yes to the claim of the newcomer who has this tag."""
    newcomer = next((person for person in state.on(device) if person.tag == tag), None)
    return roster.answer_claim(state, newcomer.id, yes=True) if newcomer else state


def show_match(room: Room, guest: Guest, viewer: int) -> None:
    """Have a page follow the match that it plays in or looks at. A result stays in view for a moment."""
    person = room.person(viewer)
    if not (match := room.match_for(person)):
        if room.state.tournament and guest.session and guest.seat is None and not guest.session.match.ending:
            guest.stop()  # they have stopped watching
            guest.session = None
        return
    seat = match.seat_of(person.name) if person else None
    if guest.session and (guest.session.match, guest.seat) == (match, seat):
        return
    is_unasked = seat is None and len(room.state.tables) > 1 and not room.state.tournament
    if is_unasked and time.monotonic() - guest.finished_at < A_LAST_LOOK:
        return
    features: list[Feature] = [InRoom(room, match, viewer, on_phone=True)]
    guest.follow(match, seat, features if seat is None else [*features, SeatBack(match, seat)])
