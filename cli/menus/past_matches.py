"""Picking one of this device's records. A result is shown once its record has been verified."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from threading import Thread

from cli.menus.menu import Button, Menu, MenuPicture
from cli.settings import Settings
from cli.words.menus import PAST_MATCHES, PICK_A_MATCH, UNREADABLE, Caption
from cli.words.standings import past_match
from p2p.standings.memory import Checked, Memory
from p2p.table.charter import Charter
from p2p.table.outcome import Outcome
from p2p.table.record import NewerFormat, Record
from p2p.wire import Malformed

MOST = 200  # records listed; any other can be named on the command line
_CHARTER_WITHIN = 4096  # bytes from the start of a record


class PastMatches(Menu[Path | None]):
    """The list of this device's records. It comes to the one that is picked, or to None."""

    def __init__(self, settings: Settings, records: Sequence[Path]) -> None:
        super().__init__(settings)
        self._memory, self._openings = Memory(), {record: _opening(record) for record in records[:MOST]}
        self._checked = self._memory.recall(records[:MOST])
        self._taken_over = {opening[0].opening.continues for opening in self._openings.values() if opening}

    async def run(self) -> Path | None:
        # A daemon, so that leaving does not wait for the record in hand.
        Thread(target=self._verify, args=(asyncio.get_running_loop(), self.outcome), daemon=True).start()
        return await self.outcome

    def picture(self) -> MenuPicture:
        rows = [Button(self._caption(record), partial(self.finish, record)) for record in self._openings]
        return MenuPicture(PAST_MATCHES, [PICK_A_MATCH], rows)

    def back(self) -> None:
        self.finish(None)

    def _verify(self, loop: asyncio.AbstractEventLoop, picked: asyncio.Future[Path | None]) -> None:
        """Verify the unchecked records one by one, in a thread, until one is picked."""
        with suppress(RuntimeError):  # the loop has closed
            for record, result in self._memory.verify([r for r in self._openings if r not in self._checked]):
                if picked.done():
                    return
                loop.call_soon_threadsafe(self._show, record, result)

    def _show(self, record: Path, result: Checked) -> None:
        """Put a record's result in its row."""
        self._checked[record] = result
        if not self.outcome.done():
            self.changed()

    def _caption(self, record: Path) -> Caption:
        """A record's date and teams, with its result once that is known."""
        if not (opening := self._openings[record]):
            return UNREADABLE.format(file=record.name)
        (charter, when), result = opening, self._checked.get(record)
        outcome = result if isinstance(result, Outcome) else None
        return Caption(f"{when:%Y-%m-%d %H:%M}", past_match(charter, outcome, charter.id in self._taken_over))


def _opening(record: Path) -> tuple[Charter, datetime] | None:
    """A record's charter and when it was last written, or None if it cannot be read."""
    with suppress(OSError, Malformed, NewerFormat), record.open("rb") as file:
        charter = Charter.read(next(Record(file.read(_CHARTER_WITHIN)).frames(), b""))
        return charter, datetime.fromtimestamp(record.stat().st_mtime)
    return None
