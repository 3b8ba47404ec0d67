"""Picking one of this device's records. A result is shown once its record has been verified."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from threading import Thread

from cli.menus.menu import Button, Menu, Row
from cli.settings import Settings
from cli.words.standings import past_match
from p2p.standings.memory import Checked, Memory
from p2p.standings.outcome import Outcome
from p2p.table.charter import Charter
from p2p.table.record import NewerFormat, Record
from p2p.wire import Malformed

MOST = 200  # records listed; any other can be named on the command line
_CHARTER_WITHIN = 4096  # bytes from the start of a record


class PastMatches(Menu[Path | None]):
    def __init__(self, settings: Settings, records: Sequence[Path]) -> None:
        super().__init__(settings)
        self._memory = Memory()
        known = self._memory.recall(records[:MOST])
        self._rows = {record: self._row(record, known.get(record)) for record in records[:MOST]}
        self._unverified = [record for record in self._rows if record not in known]

    async def run(self) -> Path | None:
        # A daemon, so that leaving does not wait for the record in hand.
        Thread(target=self._verify, args=(asyncio.get_running_loop(), self.outcome), daemon=True).start()
        return await self.outcome

    def title(self) -> str:
        return "Past matches"

    def intro(self) -> list[str]:
        return ["Pick one to step through it with every hand face up."]

    def rows(self) -> list[Row]:
        return list(self._rows.values())

    def back(self) -> None:
        self.finish(None)

    def _verify(self, loop: asyncio.AbstractEventLoop, picked: asyncio.Future[Path | None]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            for record, result in self._memory.verify(self._unverified):
                if picked.done():
                    return
                loop.call_soon_threadsafe(self._show, record, result)

    def _show(self, record: Path, result: Checked) -> None:
        self._rows[record] = self._row(record, result)
        if not self.outcome.done():
            self.changed()

    def _row(self, record: Path, result: Checked | None) -> Button:
        pick = partial(self.finish, record)
        try:
            with record.open("rb") as file:
                charter = Charter.read(next(Record(file.read(_CHARTER_WITHIN)).frames(), b""))
            when = datetime.fromtimestamp(record.stat().st_mtime)
        except (OSError, Malformed, NewerFormat):
            return Button(record.name, pick, "cannot be read; pick it to see why")
        outcome = result if isinstance(result, Outcome) else None
        return Button(f"{when:%Y-%m-%d %H:%M}", pick, past_match(charter, outcome))
