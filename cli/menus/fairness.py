"""The front door's "Was it fair?": the past matches, with the answer for whichever is picked."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from cli import background
from cli.concurrency import alongside
from cli.menus.menu import MenuPicture
from cli.menus.past_matches import PastMatches
from cli.session.fairness import as_reading
from cli.session.picture import Reading
from cli.settings import Settings
from cli.words import fairness as words
from cli.words.errors import explain
from p2p.table.record import NewerFormat
from p2p.table.verify import TooLarge, verify


class FairnessMenu(PastMatches):
    """The list of this device's records. Picking one checks it, and opens the report that the table gives."""

    def __init__(self, settings: Settings, records: Sequence[Path]) -> None:
        super().__init__(settings, records)
        self._picked: asyncio.Queue[Path] = asyncio.Queue()

    async def run(self) -> Path | None:
        return await alongside(self.outcome, self._answer_each())

    def picture(self) -> MenuPicture:
        if self.busy:
            return MenuPicture(words.TITLE, [words.CHECKING], [])
        return MenuPicture(words.TITLE, [words.PICK_A_MATCH], self.rows(self._pick))

    def _pick(self, record: Path) -> None:
        self.busy = True
        self._picked.put_nowait(record)

    async def _answer_each(self) -> NoReturn:
        """Check each record that is picked. Meanwhile the list's own checks stop, and leave it every core."""
        while True:
            record = await alongside(self._picked.get(), self.fill_in())
            self.read(await asyncio.wrap_future(background.start(partial(_answer, record))))
            self.busy = False
            self.changed()


def _answer(record: Path) -> Reading:
    """The report on a record, or why it cannot be read."""
    try:
        return as_reading(verify(record))
    except (OSError, NewerFormat, TooLarge) as refusal:
        return Reading(words.TITLE, (str(explain(refusal)),))
