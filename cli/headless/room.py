"""What a script is told of its room: the way in, its place in the queue, a change of host, and the close."""

import asyncio
from collections.abc import Callable

from cli.concurrency import alongside
from cli.failure import REFUSED, Failure
from cli.headless.tournament import TournamentReporter
from cli.menus.web_page import WebPage, in_words
from cli.words import room as words
from cli.words.errors import CODE_SPENT
from cli.words.network import how_to_join
from p2p.device.fair_match import FairMatch
from p2p.room.draft import exposed_at
from p2p.room.room import Room


class RoomReporter:
    """A watcher of a room, which tells a script what has changed.

    `tell` takes a line for a person to read, and then any event that says the same, with its fields.
    """

    def __init__(self, room: Room, tell: Callable[..., None], page: WebPage | None) -> None:
        self._room, self._tell, self._page = room, tell, page
        self._places: dict[str, int] = {}
        self._remarks: set[str] = set()
        self._host, self._link = room.state.host.key, page.invitation if page else None
        self._to_let_in = not room.players and not room.hosting
        self._code_spent = asyncio.Event()
        room.subscribe(self.look)
        # The one match of a resumed table has no seat to offer.
        if (
            room.hosting
            and room.networked
            and (room.state.has_several_matches or self._link or not room.resumed)
        ):
            self._tell_the_way_in()
        elif self._link and room.players:
            tell("", "serving", page=self._link.url)
        if self._link:
            tell("\n".join(in_words(self._link)))
        self._tournament = TournamentReporter(room, tell)

    async def next_match(self) -> FairMatch | None:
        """Wait for this device's next match. If there is to be none, tell of the room's close."""
        room = self._room
        self.look()
        match = await alongside(room.next_match(), self._give_up_on_the_code())
        self.look()
        if match is None:
            self._tournament.look(for_the_last_time=True)
        if match is None and room.state.has_several_matches and room.member.ending != "left":
            closed = words.DESERTED if room.member.ending == "deserted" else words.CLOSED
            self._tell(
                "\n".join([closed, *(() if room.state.tournament else words.tally(room.state.tally))]),
                "closed",
                matches=room.state.played,
            )
        return match

    def _tell_the_way_in(self) -> None:
        room, links = self._room, self._room.invitations
        fields = {
            "code": str(room.code) if room.code else None,
            "link": links[0],
            "links": links,
            "port": room.port,
        }
        invitation = "\n".join(how_to_join(room.network, room.code, links))
        self._tell(invitation, "hosting", **fields, **({"page": self._link.url} if self._link else {}))

    def look(self) -> None:
        """Tell whatever is new."""
        room, state = self._room, self._room.state
        if room.hosting and room.code_spent and not (state.played or state.under_way):
            self._code_spent.set()
        if self._to_let_in and state.device(room.key):
            self._to_let_in = False
            self._tell(words.WATCHING, "watching", **({"url": self._link.url} if self._link else {}))
        if state.host.key != self._host:
            self._host = state.host.key
            self._tell(words.new_host(state.host.name, room.hosting), "host-changed", name=state.host.name)
            if room.hosting:
                self._tell_the_way_in()
        if self._page and (link := self._page.invitation) and not self._link:
            self._link = link
            self._tell("\n".join(in_words(link)), "serving", page=link.url)
        self._tell_remarks()
        # What the end of a match does to the queue is told after its `match-over`.
        if not room.member.agenda.is_behind and not state.closed:
            self._tell_places()

    def _tell_remarks(self) -> None:
        """Say, once, what a person would see on their screen. These lines have no event."""
        room, state = self._room, self._room.state
        remarks = [words.NOTICES[person.notice] for person in room.mine if person.notice in words.NOTICES]
        if room.host_away and room.member.hostless_for:
            remarks.append(words.HOST_AWAY.format(host=state.host.name))
        exposed = (exposed_at(state, table) for table in state.tables)
        remarks += [words.exposed(person.name) for person in exposed if person and person.device == room.key]
        for remark in remarks:
            if remark not in self._remarks:
                self._tell(remark)
        self._remarks = set(remarks)

    def _tell_places(self) -> None:
        """Tell each change in the queue's places of this device's people."""
        room, before = self._room, self._places
        # A host's phones are guests of the room, and are told on their own pages.
        own = [person for person in room.mine if person.kind != "phone" or not (room.hosting or self._link)]
        self._places = {p.name: place for p in own if (place := room.state.place_in_queue(p.id))}
        for name, place in self._places.items():
            if place != before.get(name):
                line = words.in_line(place) if len(own) == 1 else words.in_line_by_name(name, place)
                self._tell(line, "queued", place=place, name=name)

    async def _give_up_on_the_code(self) -> None:
        """Raise `Failure` if wrong guesses use up the code before any match has begun."""
        await self._code_spent.wait()
        raise Failure(CODE_SPENT, REFUSED)
