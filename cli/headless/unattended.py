"""The `Driver` of a script: it asks nothing, and takes the only choice or fails."""

import asyncio
import sys
from collections.abc import Sequence

from cli import plain
from cli.failure import REFUSED, Failure
from cli.headless.events import emit, print_events
from cli.headless.room import RoomReporter
from cli.menus.doorstep import Party
from cli.menus.web_page import WebPage
from cli.session.feature import Feature
from cli.session.room_picture import terms_of
from cli.settings import load_settings
from cli.words import network as words
from p2p.device.fair_match import FairMatch
from p2p.device.match import Match
from p2p.device.nearby import Nearby
from p2p.i18n import joined
from p2p.net.network import Network
from p2p.room.room import Room

LOOKS, LOOK_FOR = 3, 3.0  # seconds each


class Unattended:
    """The `Driver` for `--json` and `--auto`."""

    has_person = False

    def __init__(self, json: bool, drop_after: float | None) -> None:
        self._json, self._drop_after = json, drop_after
        self._reporter: RoomReporter | None = None

    async def pick_table(self, network: Network, needs_seat: bool) -> tuple[str, list[str]]:
        """Look for tables, and take the only open one. Raises `Failure` if there is none, or a choice."""
        async with Nearby(network) as nearby:
            for _ in range(LOOKS):
                await asyncio.sleep(LOOK_FOR)
                if tables := [table for table in nearby.tables if table.free or not needs_seat]:
                    break
            why = joined(*words.other_versions(nearby.other_versions)) or words.why_none_found(network)
        if len(open_tables := [table for table in tables if not table.needs_code]) == 1:
            return open_tables[0].address, []
        if not tables:
            raise Failure(joined(words.NO_FREE_TABLE if needs_seat else words.NO_TABLE, why), REFUSED)
        raise Failure(words.WHICH_TABLE.format(tables=words.whose_tables(tables)))

    async def come_in(self, room: Room, party: Party) -> None:
        """Enter the room, as an earlier person of the same name only if that one has left for good."""
        self._tell(terms_of(room.state) + ".")
        namesake = party.namesake(room)
        party.enter(room, namesake if namesake and namesake.presence == "gone" else None)

    async def lobby(self, room: Room, page: WebPage | None = None) -> FairMatch | None:
        """Wait for the next match. Each that the device plays or watches is taken up as it opens."""
        if not self._reporter:
            self._reporter = RoomReporter(room, self._tell, page)
            room.matches.listeners.append(
                lambda match: self._take_up(match, page.links_at(match) if page else {}, room.table_of(match))
            )
        return await self._reporter.next_match()

    async def play(self, match: Match, features: Sequence[Feature]) -> bool:
        if not self._reporter:  # an open deal
            self._take_up(
                match, {seat: url for feature in features for seat, url in feature.links.items()}, 1
            )
        if not self._json:
            return await plain.play(match, load_settings(), features, played_for=True)
        await match.run()
        return False

    def _take_up(self, match: Match, phone_links: dict[int, str], at: int) -> None:
        """Have a match answer its own questions, and under `--json` print its events."""
        if self._reporter:
            self._reporter.look()  # so that `watching` and `queued` come before `started`
        match.leave_unattended(self._drop_after)
        if self._json:
            print_events(match, phone_links, at)

    def _tell(self, line: str, event: str | None = None, **fields: object) -> None:
        """A line for a person to read, and under `--json` the same as an event."""
        if event and self._json:
            emit(event, **fields)
        if line:
            print(line, file=sys.stderr if self._json else sys.stdout, flush=True)
