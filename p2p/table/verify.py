"""Checking a record: every item goes through the same `Log` as in live play, and no proof is skipped."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from p2p.i18n import _
from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.deal import Deal
from p2p.table.log import Checker, Log
from p2p.table.messages import Item, SignedClosing, SignedSequel
from p2p.table.outcome import Outcome
from p2p.table.record import MAX_RECORD, Record, is_bare_header, read_frame
from p2p.table.signing import open_signed
from p2p.table.steps import Step, Turn
from p2p.wire import Malformed

_READ_AHEAD = 200  # batches of entries: some five deals of four devices

SeatChange = events.Dropped | events.Returned | events.Left | events.Seated


class TooLarge(Exception):
    """No match leaves a record of this size."""


@dataclass(frozen=True)
class Problem:
    """The first frame of a record that fails a check."""

    entry: int  # its place in the file; the charter is 0
    seats: tuple[int, ...]  # empty if the file is damaged and no signature proves a cheat
    what: str


@dataclass
class Report:
    """What a record proves."""

    log: Log | None = None  # as far as it is sound; None if not even the charter is
    problem: Problem | None = None
    torn: bool = False
    left_by: tuple[int, ...] = ()  # if it is a side game: the seats of the device that gave it up
    verdict: events.Cheated | None = None
    changes: list[SeatChange] = field(default_factory=list)

    @property
    def charter(self) -> Charter | None:
        return self.log.charter if self.log else None

    @cached_property
    def outcome(self) -> Outcome:
        """What the standings need to know of it."""
        outcome = Outcome.of(self.log) if self.log else Outcome("unfinished")
        if self.problem and not self.problem.seats:
            return replace(outcome, status="damaged")
        return replace(outcome, status="side game") if self.side_game else outcome

    @property
    def _is_whole(self) -> bool:
        """Whether every frame is complete and has passed its checks."""
        return self.log is not None and not self.torn and not self.problem

    @property
    def finished(self) -> bool:
        """Whether it is sound, and holds a real match that has a winner."""
        return self._is_whole and self.winner is not None and not self.side_game

    @property
    def is_unplayed(self) -> bool:
        """Whether it is sound, and stops before any trick, score or change of players."""
        is_begun = self.changes or any(deal.how or deal.state.tricks for deal in self.deals)
        return self._is_whole and not is_begun

    @property
    def winner(self) -> int | None:
        """The team that won, by play or by the other's cheating, if either has."""
        if self.log is None:
            return None
        return self.verdict.winner if self.verdict else self.log.flow.winner

    @property
    def agreed(self) -> bool:
        """Whether every device has signed the result, or signed its seat away."""
        return self.finished and self.outcome.agreed

    @property
    def side_game(self) -> bool:
        """Whether its device left it for another game of the same match, so that it counts for nothing."""
        return bool(self.left_by)

    @property
    def voided_by(self) -> tuple[int, ...]:
        """The seats of the devices that say that they gave up a game to come back to this one."""
        return self.log.lineup.seats_of(*self.log.flow.voided) if self.log else ()

    @property
    def devices(self) -> list[tuple[int, ...]]:
        """The seats of each device, by its number, when it first sat down."""
        slots = self.log.slots if self.log else []
        first = {device: slot.lineup for slot in reversed(slots) for device in slot.lineup.present}
        return [first[device].seats_of(device) for device in sorted(first)]

    @property
    def phones(self) -> list[int]:
        """The seats that were ever played by phone."""
        lineups = [self.log.slots[span.step].lineup for span in self.log.tables] if self.log else []
        return sorted({at for each in lineups for at, seat in enumerate(each.seats) if seat.kind == "phone"})

    @property
    def deals(self) -> list[Deal]:
        """The match's deals: thrown-in and abandoned ones too, but not the cut."""
        return [deal for deal in self.log.flow.deals if deal.number] if self.log else []

    def _note(self, event: events.TableEvent) -> None:
        """Keep an event of the log if it is a change of players."""
        if isinstance(event, SeatChange):
            self.changes.append(event)


def load(path: Path, limit: int = MAX_RECORD) -> bytes:
    """Read a file of at most `limit` bytes. Raises `OSError` or `TooLarge`."""
    if path.stat().st_size <= limit:
        with path.open("rb") as file:
            data = file.read(limit + 1)  # a pipe or a device has no size to go by
        if len(data) <= limit:
            return data
    raise TooLarge(_("{path} is over {size} MB").format(path=path, size=limit >> 20))


def verify(path: Path) -> Report:
    """Check the record at `path`.

    Raises `OSError`, `TooLarge` or `NewerFormat`. Any other fault is in the report.
    """
    return check_on_every_core(load(path))


def check_on_every_core(data: bytes) -> Report:
    """Give the same report as `check`, sooner, by reading on while threads check the proofs.

    Only a record that passes is reported so. After any fault it is read again in order, to say whose that is.
    """
    pending: deque[Future[None]] = deque()
    batch: list[Callable[[], None]] = []

    def check_later(step: Step[Any], *arguments: Any) -> None:
        if deal := getattr(step, "deal", None):
            step = copy(step)
            vars(step)["deal"] = deal.snapshot()
        batch.append(partial(step.check, *arguments))
        if not isinstance(step, Turn):  # a move's proof is too small to be worth waking a thread for
            pending.append(pool.submit(_call_each, batch.copy()))
            batch.clear()
        if len(pending) > _READ_AHEAD:
            pending.popleft().result()

    with ThreadPoolExecutor(os.cpu_count()) as pool, suppress(Exception):  # an unchecked entry can raise any
        report = check(data, checker=check_later)
        _call_each(batch)
        if not report.problem and not any(proof.exception() for proof in pending):
            return report
    return check(data)


def check(data: bytes, proved: bool = False, checker: Checker | None = None) -> Report:
    """Verify a record's bytes. `proved` is for one just played by this program. Raises `NewerFormat`."""
    report, entry = Report(), 0
    if data and is_bare_header(data):
        return report
    try:
        record = Record(data)
        for frame in record.frames():
            if report.log is None:
                report.log = Log(_read_charter(frame, record), report._note)
                report.log.checker = checker or report.log.checker
            else:
                _add(report, report.log, read_frame(frame), record, proved)
            if cheat := report.log.proved_cheat():
                verdict = report.verdict = cheat[1]
                report.problem = Problem(entry, verdict.seats, verdict.what)
                return report
            entry += 1
        report.torn = record.torn
        if record.tail and not record.torn:
            raise Malformed(_("no entry has such a length"))
    except Malformed as fault:
        report.problem = Problem(entry, (), str(fault))
    return report


def _call_each(checks: list[Callable[[], None]]) -> None:
    for each in checks:
        each()


def _read_charter(frame: bytes, record: Record) -> Charter:
    """A record's first frame, as a charter. Raises `Malformed`."""
    charter = Charter.read(frame)
    if charter.version > record.version:
        raise Malformed(_("its charter is of a later version than its format"))
    return charter


def _add(report: Report, log: Log, item: Item | SignedClosing, record: Record, proved: bool) -> None:
    """Put an item into the log, or a side game's closing into the report. Raises `Malformed`."""
    if report.side_game:
        raise Malformed(_("it comes after the game was left"))
    if isinstance(item, SignedSequel) and record.version < 3:
        raise Malformed(_("it is of a later version than its format"))
    if not isinstance(item, SignedClosing):
        log.add(item, proved)
        return
    closing = open_signed(item, log.charter.id, log.devices)
    if closing.body.head != log.head or len(log.tables) == 1 or record.version < 2:
        raise Malformed(_("it does not close a side game"))
    lineup = next(slot.lineup for slot in reversed(log.slots) if closing.author in slot.lineup.present)
    report.left_by = lineup.seats_of(closing.author)
