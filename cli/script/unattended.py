"""The `Guide` of a script: it asks nothing, and takes the only choice or fails."""

import asyncio
import sys
from collections.abc import Sequence

from cli import plain
from cli.failure import REFUSED, Failure
from cli.menus.doorstep import Party
from cli.menus.web_page import WebPage
from cli.script.events import emit, print_events
from cli.script.room import RoomReporter
from cli.session.feature import Feature
from cli.session.room_picture import terms_of
from cli.settings import load_settings
from cli.words import network as words
from p2p.device.match import Match
from p2p.device.nearby import Nearby
from p2p.net.network import Network
from p2p.room.joining import GuestRoom
from p2p.room.room import Room

LOOKS, LOOK_FOR = 3, 3.0  # seconds each


class Unattended:
    has_person = False

    def __init__(self, json: bool, drop_after: float | None) -> None:
        self._json, self._drop_after = json, drop_after
        self._reporter: RoomReporter | None = None

    async def pick_table(self, network: Network, needs_seat: bool) -> tuple[str, list[str]]:
        """Only one open table leaves nothing to choose."""
        async with Nearby(network) as nearby:
            for _ in range(LOOKS):
                await asyncio.sleep(LOOK_FOR)
                if tables := [table for table in nearby.tables if table.free or not needs_seat]:
                    break
            why = " ".join(words.other_versions(nearby.other_versions)) or words.why_none_found(network)
        if len(open_tables := [table for table in tables if not table.needs_code]) == 1:
            return open_tables[0].address, []
        if not tables:
            raise Failure(f"{words.NO_FREE_TABLE if needs_seat else words.NO_TABLE} {why}", REFUSED)
        raise Failure(words.WHICH_TABLE.format(tables=words.whose_tables(tables)))

    async def come_in(self, room: GuestRoom, party: Party) -> None:
        self._tell(terms_of(room.evening) + ".")
        party.enter(room)

    async def lobby(self, room: Room, page: WebPage | None = None) -> Match | None:
        self._reporter = self._reporter or RoomReporter(room, self._tell, page.invitation if page else None)
        return await self._reporter.next_match()

    async def play(self, match: Match, features: Sequence[Feature]) -> bool:
        match.leave_unattended(self._drop_after)
        if not self._json:
            return await plain.play(match, load_settings(), features, played_for=True)
        print_events(match, {seat: url for feature in features for seat, url in feature.links.items()})
        await match.run()
        return False

    def _tell(self, line: str, event: str | None = None, **fields: object) -> None:
        """A line for a person to read, and under `--json` the same as an event."""
        if event and self._json:
            emit(event, **fields)
        print(line, file=sys.stderr if self._json else sys.stdout, flush=True)
