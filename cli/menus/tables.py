"""Picking a table on this network, and giving its code."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from cli.failure import PersonLeft
from cli.menus.menu import Button, Menu, MenuPicture, Row, T, TextField
from cli.settings import Settings
from cli.words import menus as words
from cli.words.network import other_versions, seats_free
from p2p.device.nearby import Nearby, TableInfo
from p2p.engine import GAMES
from p2p.net.code import parse_invitation
from p2p.net.network import Network

DISCOVERY_WAIT = 3.0  # seconds, after which an empty list probably means that multicast is blocked
MAX_CODE = 120  # the host's whole line fits, with a link in it
_COMMAND = re.compile(r"^.*?fourhand\s+join\b", re.IGNORECASE)


class NearbyTables:
    """The tables on this network, as part of a menu.

    Rows for `menu` to list. `join` is told the picked table's address, and its code if it has one.
    """

    def __init__(self, menu: Menu[Any], network: Network, join: Callable[[str, list[str]], None]) -> None:
        self._menu, self._join, self._nearby = menu, join, Nearby(network)
        self._nearby.on_change = lambda *_: menu.changed()
        self._searched = False
        self.picked: TableInfo | None = None

    async def look_until(self, outcome: asyncio.Future[T]) -> T:
        """Keep searching for tables until the menu has its outcome."""
        async with self._nearby:
            await asyncio.wait([outcome], timeout=DISCOVERY_WAIT)
            self._searched = True
            self._menu.changed()
            return await outcome

    @property
    def none_found(self) -> bool:
        """Whether the search has had its time, and found nothing."""
        return self._searched and not self._nearby.tables

    def rows(self) -> list[Row]:
        tables = [Button(_caption(table), partial(self.pick, table)) for table in self._nearby.tables]
        rows: list[Row] = [*tables, *other_versions(self._nearby.other_versions)]
        return rows or [f"  {words.NONE_YET if self._searched else words.LOOKING}"]

    def pick(self, table: TableInfo) -> None:
        """Join a table, after asking for its code if it has one."""
        self.picked = table
        if table.needs_code:
            box = TextField(words.CODE, "", partial(self._try_code, table), MAX_CODE, words.THE_CODE_TO_TYPE)
            self._menu.show(lambda: MenuPicture(_caption(table).label, [words.TYPE_THE_CODE], [box]))
        else:
            self._join(table.address, [])

    def _try_code(self, table: TableInfo, typed: str) -> None:
        """Join with what was typed: a code, a link, or the host's whole `fourhand join` line."""
        with self._menu.trying():
            _, code = parse_invitation(_COMMAND.sub("", typed))
            self._join(table.address, [str(code)] if code else [])


class TablePicker(Menu[tuple[str, list[str]]]):
    """The menu of nearby tables. It comes to an address, and a code if the table has one."""

    def __init__(self, settings: Settings, network: Network) -> None:
        super().__init__(settings)
        self.tables = NearbyTables(self, network, lambda address, code: self.finish((address, code)))

    async def run(self) -> tuple[str, list[str]]:
        return await self.tables.look_until(self.outcome)

    def picture(self) -> MenuPicture:
        advice = words.HIDDEN_TABLES if self.tables.none_found else ()
        return MenuPicture(words.TABLES, advice, self.tables.rows())

    def back(self) -> None:
        raise PersonLeft(words.NONE_PICKED)


def _caption(table: TableInfo) -> words.Caption:
    titles = {preset.name: preset.title for game in GAMES for preset in game.presets}
    return words.TABLE.format(
        host=table.name, game=titles.get(table.rules, table.game), seats=seats_free(table)
    )
