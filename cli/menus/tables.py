"""Picking a table on this network, and giving its code."""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from cli.failure import Left
from cli.menus.menu import Button, Entry, Menu, Row, T
from cli.settings import Settings
from cli.words import menus as words
from cli.words.errors import explain
from cli.words.network import other_versions, seats_free
from p2p.device.nearby import Nearby, TableInfo
from p2p.engine import GAMES
from p2p.net.code import BadCode, parse_invitation
from p2p.net.network import BadAddress, Network

PATIENCE = 3.0  # seconds, after which an empty list probably means that multicast is blocked
MAX_CODE = 120  # the host's whole line fits, with a link in it
_COMMAND = re.compile(r"^.*?fourhand\s+join\b", re.IGNORECASE)


class Invitation(NamedTuple):
    address: str
    code: str | None  # None at an open table


class NearbyTables:
    """Rows for `menu` to list. `join` is told of the table that is picked, once it has its code."""

    def __init__(self, menu: Menu[Any], network: Network, join: Callable[[Invitation], None]) -> None:
        self._menu, self._join, self._nearby = menu, join, Nearby(network)
        self._nearby.on_change = lambda *_: menu.changed()
        self._searched = False
        self.picked: TableInfo | None = None

    async def look_until(self, outcome: asyncio.Future[T]) -> T:
        async with self._nearby:
            await asyncio.wait([outcome], timeout=PATIENCE)
            self._searched = True
            self._menu.changed()
            return await outcome

    @property
    def none_found(self) -> bool:
        return self._searched and not self._nearby.tables

    def rows(self) -> list[Row]:
        rows: list[Row] = [
            Button(_caption(table), partial(self.pick, table)) for table in self._nearby.tables
        ]
        rows += other_versions(self._nearby.other_versions)
        return rows or [words.NONE_YET if self._searched else words.LOOKING]

    def pick(self, table: TableInfo) -> None:
        self.picked = table
        if table.needs_code:
            self._menu.open(CodeBox(self._menu.settings, table, self._join))
        else:
            self._join(Invitation(table.address, None))


class CodeBox(Menu[None]):
    def __init__(self, settings: Settings, table: TableInfo, join: Callable[[Invitation], None]) -> None:
        super().__init__(settings)
        self._table, self._join = table, join
        self.heading = _caption(table).label, words.TYPE_THE_CODE

    def rows(self) -> list[Row]:
        return [Entry(words.CODE, "", self._enter, MAX_CODE)]

    def _enter(self, typed: str) -> None:
        try:
            _, code = parse_invitation(_COMMAND.sub("", typed))
        except (BadCode, BadAddress) as mistake:
            self.notice = str(explain(mistake))
        else:
            self._join(Invitation(self._table.address, str(code) if code else None))


class TablePicker(Menu[Invitation]):
    heading = (words.TABLES,)

    def __init__(self, settings: Settings, network: Network) -> None:
        super().__init__(settings)
        self._tables = NearbyTables(self, network, self.finish)

    async def run(self) -> Invitation:
        return await self._tables.look_until(self.outcome)

    def intro(self) -> Sequence[str]:
        return words.HIDDEN_TABLES if self._tables.none_found else ()

    def rows(self) -> list[Row]:
        return self._tables.rows()

    def back(self) -> None:
        raise Left(words.NONE_PICKED)


def _caption(table: TableInfo) -> words.Caption:
    game = next((game.title for game in GAMES if game.name == table.game), table.game)
    return words.TABLE.format(host=table.name, game=game, preset=table.rules, seats=seats_free(table))
