"""The `Guide` of a script: it asks nothing, and takes the only choice or fails."""

import asyncio
import sys
from collections.abc import Sequence

from cli import plain
from cli.concurrency import alongside
from cli.failure import REFUSED, Failure
from cli.games import differences
from cli.script.events import emit, print_events
from cli.session.feature import Feature
from cli.settings import load_settings
from cli.words.network import how_to_join, why_none_found
from cli.words.phrases import titled
from p2p.device.hosting import HostLobby
from p2p.device.joining import GuestLobby
from p2p.device.match import Match
from p2p.device.nearby import Nearby
from p2p.device.players import Player
from p2p.net.network import Network

LOOKS, LOOK_FOR = 3, 3.0  # seconds each


class Unattended:
    def __init__(self, json: bool, drop_after: float | None) -> None:
        self._json, self._drop_after = json, drop_after

    async def pick_table(self, network: Network) -> tuple[str, str | None]:
        """Only one open table leaves nothing to choose."""
        async with Nearby(network) as nearby:
            for _ in range(LOOKS):
                await asyncio.sleep(LOOK_FOR)
                if tables := [table for table in nearby.tables if table.free]:
                    break
        if len(open_tables := [table for table in tables if not table.needs_code]) == 1:
            return open_tables[0].address, None
        if not tables:
            raise Failure(f"No table with a free seat was found. {why_none_found(network)}", REFUSED)
        found = ", ".join(f"{table.name}'s at {table.address}" for table in tables)
        raise Failure(f"Say which table to join, with its code or with --at. On this network: {found}.")

    async def host_lobby(self, lobby: HostLobby) -> Match:
        code = str(lobby.code) if lobby.code else None
        if self._json:
            emit("hosting", code=code, link=lobby.link, links=lobby.links, port=lobby.port)
        self._say("\n".join(how_to_join(lobby.network, lobby.code, lobby.links)))
        spent = asyncio.Event()

        def look() -> None:
            if lobby.code_spent:
                spent.set()

        lobby.on_change = look
        return await alongside(lobby.match(), _fail_when(spent))

    async def guest_lobby(self, lobby: GuestLobby, players: Sequence[Player], seat: int | None) -> Match:
        rules = lobby.plan.rules
        self._say("; ".join([titled(rules), *differences(rules)]) + ".")
        await lobby.sit(players, seat)
        return await lobby.match()

    async def play(self, match: Match, features: Sequence[Feature]) -> bool:
        match.leave_unattended(self._drop_after)
        if not self._json:
            return await plain.play(match, load_settings(), features)
        print_events(match, {seat: url for feature in features for seat, url in feature.links.items()})
        await match.run()
        return False

    def _say(self, line: str) -> None:
        print(line, file=sys.stderr if self._json else sys.stdout, flush=True)


async def _fail_when(spent: asyncio.Event) -> None:
    await spent.wait()
    raise Failure("There were too many wrong guesses at the code. Host again for a new code.", REFUSED)
