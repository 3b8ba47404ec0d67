"""Offering "Was it fair?" at the end of a match."""

import asyncio
from dataclasses import replace

from cli.session.feature import Feature
from cli.session.picture import Action, News, Picture, Reading, Stage
from cli.words import fairness as words
from p2p.device.match import Match
from p2p.net.tasks import start_task
from p2p.table.events import MatchOver
from p2p.table.verify import Report, check, load


def as_reading(report: Report, provenance: words.Provenance = "own") -> Reading:
    """A checked record's report, as a page to read."""
    lines = (line for paragraph in words.answer(report, provenance) for line in ("", *paragraph))
    return Reading(words.TITLE, tuple(lines)[1:])


class Fairness(Feature):
    """The feature that offers the report on a match's fairness.

    It answers from this device's own record, whose every proof the device checked as it came.
    """

    def __init__(self, match: Match, on_phone: bool) -> None:
        self._match, self._record = match, match.record
        self._provenance: words.Provenance = "served" if on_phone else "own"
        self._reading: asyncio.Task[None] | None = None

    def add_to(self, picture: Picture) -> Picture:
        if picture.stage is not Stage.END or not self._record:
            return picture
        ask = Action("f", "fair", words.ASK, self._ask, for_phones=True, guarded=False)
        return replace(picture, thinking=picture.thinking or self._reading is not None).adding(actions=[ask])

    def stop(self) -> None:
        if self._reading:
            self._reading.cancel()

    def _ask(self) -> None:
        """Begin checking the record, unless that is under way."""
        self._reading = self._reading or start_task(self._read())

    async def _read(self) -> None:
        """Check the record in a thread, and show the answer."""
        reading = await asyncio.to_thread(self._answer)
        self._reading = None
        self.tell(News(reading=reading))

    def _answer(self) -> Reading:
        """The report on the record, or why it cannot be read. It waits on the disk."""
        assert self._record
        try:
            # The entry that convicts a cheat is in the record too, and must fail again.
            report = check(load(self._record), proved=isinstance(self._match.ending, MatchOver))
            return as_reading(report, self._provenance)
        except OSError as error:
            return Reading(words.TITLE, (words.UNREADABLE.format(why=error.strerror),))
