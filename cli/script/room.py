"""What a script is told of its room: the way in, its place in the queue, and the close."""

import asyncio
from collections.abc import Callable

from cli.concurrency import alongside
from cli.failure import REFUSED, Failure
from cli.menus.web_page import in_words
from cli.session.picture import PhoneLink
from cli.words import room as words
from cli.words.errors import CODE_SPENT
from cli.words.network import how_to_join
from cli.words.phrases import joined
from p2p.device.match import Match
from p2p.room.hosting import HostRoom
from p2p.room.room import Room


class RoomReporter:
    """`tell` takes a line for a person to read, and then any event that says the same, with its fields."""

    def __init__(self, room: Room, tell: Callable[..., None], page: PhoneLink | None) -> None:
        self._room, self._tell, self._page = room, tell, page
        self._places: dict[str, int] = {}
        self._between_matches = True
        self._to_let_in = not room.players and not isinstance(room, HostRoom)
        self._code_spent = asyncio.Event()
        room.subscribe(self._look)
        # The one match of a resumed table has no seat to offer.
        offers_seats = room.evening.several or page or not room.resumed
        if isinstance(room, HostRoom) and room.networked and offers_seats:
            code, links = str(room.code) if room.code else None, room.links
            fields = {"code": code, "link": links[0], "links": links, "port": room.port}
            invitation = "\n".join(how_to_join(room.network, room.code, links))
            tell(invitation, "hosting", **fields, **({"page": page.url} if page else {}))
        if page:
            tell("\n".join(in_words(page)))

    async def next_match(self) -> Match | None:
        room, self._between_matches = self._room, True
        self._look()
        match = await alongside(room.next_match(), self._give_up_on_the_code())
        self._look()
        self._between_matches = False
        if match is None and room.evening.several:
            farewell = joined(words.CLOSED, words.tally(room.evening.tally))
            self._tell(farewell, "closed", matches=room.evening.played)
        return match

    def _look(self) -> None:
        room, evening = self._room, self._room.evening
        if isinstance(room, HostRoom) and room.code_spent and not (evening.played or evening.playing):
            self._code_spent.set()
        if self._to_let_in and room.mine:
            self._to_let_in = False
            self._tell(words.WATCHING, "watching", **({"url": self._page.url} if self._page else {}))
        # What the end of a match does to the queue is told after its `match-over`.
        if (self._between_matches or room.is_at_latest) and not evening.done:
            self._tell_places()

    def _tell_places(self) -> None:
        room, before = self._room, self._places
        # A host's phones are guests of the room, and are told on their own pages.
        own = [p for p in room.mine if p.kind != "phone" or not isinstance(room, HostRoom)]
        self._places = {p.name: place for p in own if (place := room.evening.place_of(p.name))}
        for name, place in self._places.items():
            if place != before.get(name):
                line = words.in_line(place) if len(own) == 1 else words.in_line_by_name(name, place)
                self._tell(line, "queued", place=place, name=name)

    async def _give_up_on_the_code(self) -> None:
        await self._code_spent.wait()
        raise Failure(CODE_SPENT, REFUSED)
