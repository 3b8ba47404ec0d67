"""Picking one of this device's records."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from cli.menus.menu import Button, Menu, Row
from cli.settings import Settings
from cli.words.phrases import versus
from p2p.table.charter import Charter
from p2p.table.record import NewerFormat, Record
from p2p.wire import Malformed

MOST = 200  # records listed; any other can be named on the command line
_CHARTER_WITHIN = 4096  # bytes from the start of a record


class PastMatches(Menu[Path | None]):
    def __init__(self, settings: Settings, records: Sequence[Path]) -> None:
        super().__init__(settings)
        self._rows: list[Row] = [self._row(record) for record in records[:MOST]]

    def title(self) -> str:
        return "Past matches"

    def intro(self) -> list[str]:
        return ["Pick one to step through it with every hand face up."]

    def rows(self) -> list[Row]:
        return self._rows

    def back(self) -> None:
        self.finish(None)

    def _row(self, record: Path) -> Button:
        pick = partial(self.finish, record)
        try:
            with record.open("rb") as file:
                charter = Charter.read(next(Record(file.read(_CHARTER_WITHIN)).frames(), b""))
            when = datetime.fromtimestamp(record.stat().st_mtime)
        except (OSError, Malformed, NewerFormat):
            return Button(record.name, pick, "cannot be read; pick it to see why")
        return Button(f"{when:%Y-%m-%d %H:%M}", pick, f"{charter.rules.preset.name}: {versus(charter.names)}")
