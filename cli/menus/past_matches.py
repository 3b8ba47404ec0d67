"""Picking one of this device's records. A result is shown once its record has been verified."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from cli.concurrency import alongside
from cli.menus.checking import check_each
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
        self._openings = {record: _opening(record) for record in records[:MOST]}
        self._checked = Memory().recall(records[:MOST])
        self._taken_over = {opening[0].opening.continues for opening in self._openings.values() if opening}

    async def run(self) -> Path | None:
        return await alongside(self.outcome, self.fill_in())

    def picture(self) -> MenuPicture:
        return MenuPicture(PAST_MATCHES, [PICK_A_MATCH], self.rows(self.finish))

    def back(self) -> None:
        self.finish(None)

    def rows(self, pick: Callable[[Path], object]) -> list[Button]:
        return [Button(self._caption(record), partial(pick, record)) for record in self._openings]

    async def fill_in(self) -> None:
        """Verify the records whose results are not known, and put each in its row as it comes."""
        await check_each([record for record in self._openings if record not in self._checked], self._show)

    def _show(self, record: Path, result: Checked) -> None:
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
