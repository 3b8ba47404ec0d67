"""Checking a record: every item goes through the same `Log` as in live play, and no proof is skipped."""

from dataclasses import dataclass, field
from pathlib import Path

from p2p.table import events
from p2p.table.charter import Charter
from p2p.table.deal import Deal
from p2p.table.log import Log
from p2p.table.messages import Item, Left, SignedNote
from p2p.table.record import MAX_RECORD, Record, is_bare_header, read_frame
from p2p.table.script import STACKED
from p2p.wire import Malformed


class TooLarge(Exception):
    """No match leaves a record of this size."""


@dataclass(frozen=True)
class Problem:
    entry: int  # its place in the file; the charter is 0
    seats: tuple[int, ...]  # empty if the file is damaged and no signature proves a cheat
    what: str


@dataclass
class Report:
    log: Log | None = None  # as far as it is sound; None if not even the charter is
    problem: Problem | None = None
    torn: bool = False
    left_by: tuple[int, ...] = ()  # if it is a side game: the seats of the device that gave it up
    verdict: events.Cheated | None = None
    changes: list[events.Dropped | events.Returned] = field(default_factory=list)

    @property
    def charter(self) -> Charter | None:
        return self.log.charter if self.log else None

    @property
    def _is_whole(self) -> bool:
        return self.log is not None and not self.torn and not self.problem

    @property
    def finished(self) -> bool:
        return self._is_whole and self.winner is not None

    @property
    def is_unplayed(self) -> bool:
        """It is sound, and stops before a trick was won, a deal was scored or anyone was dropped."""
        is_begun = self.changes or any(deal.how or deal.state.tricks for deal in self.deals)
        return self._is_whole and not is_begun

    @property
    def winner(self) -> int | None:
        if self.log is None:
            return None
        return self.verdict.winner if self.verdict else self.log.script.winner

    @property
    def agreed(self) -> bool:
        """Every device has signed the result."""
        return self.finished and self.log is not None and self.log.script.signed_by_all

    @property
    def side_game(self) -> bool:
        """Its device left it for another game of the same table, so it counts for nothing."""
        return bool(self.left_by)

    @property
    def voided_by(self) -> tuple[int, ...]:
        """The seats of the devices that say that they gave up a game to come back to this one."""
        return self.log.charter.seats_of(*self.log.script.voided) if self.log else ()

    @property
    def phones(self) -> list[int]:
        seats = self.log.charter.text.seats if self.log else ()
        return [number for number, seat in enumerate(seats) if seat.kind == "phone"]

    @property
    def deals(self) -> list[Deal]:
        """Thrown-in and abandoned ones too, but not the cut."""
        return [deal for deal in self.log.script.deals if deal.number] if self.log else []

    def _note(self, event: events.TableEvent) -> None:
        if isinstance(event, events.Dropped | events.Returned):
            self.changes.append(event)


def load(path: Path) -> bytes:
    """Raises `OSError` or `TooLarge`."""
    if path.stat().st_size <= MAX_RECORD:
        with path.open("rb") as file:
            data = file.read(MAX_RECORD + 1)  # a pipe or a device has no size to go by
        if len(data) <= MAX_RECORD:
            return data
    raise TooLarge(f"{path} is over {MAX_RECORD >> 20} MB")


def verify(path: Path) -> Report:
    """Raises `OSError`, `TooLarge` or `NewerFormat`. Any other fault is in the report."""
    return check(load(path))


def check(data: bytes) -> Report:
    report, entry = Report(), 0
    if data and is_bare_header(data):
        return report
    try:
        record = Record(data)
        for frame in record.frames():
            if report.log is None:
                report.log = Log(_read_charter(frame, record), report._note)
            else:
                _add(report, report.log, read_frame(frame), record)
            if verdict := _verdict(report.log):
                report.verdict, report.problem = verdict, Problem(entry, verdict.seats, verdict.what)
                return report
            entry += 1
        report.torn = record.torn
        if record.tail and not record.torn:
            raise Malformed("no entry has such a length")
    except Malformed as fault:
        report.problem = Problem(entry, (), str(fault))
    return report


def _read_charter(frame: bytes, record: Record) -> Charter:
    charter = Charter.read(frame)
    if charter.version > record.version:
        raise Malformed("its charter is of a later version than its format")
    return charter


def _add(report: Report, log: Log, item: Item | SignedNote, record: Record) -> None:
    if report.side_game:
        raise Malformed("it comes after the game was left")
    if not isinstance(item, SignedNote):
        log.add(item)
        return
    note = item.open(log.charter)
    if note.body != Left(log.head) or log.ended or not log.drops or record.version < 2:
        raise Malformed("it does not close a side game")
    report.left_by = log.charter.seats_of(note.author)


def _verdict(log: Log) -> events.Cheated | None:
    # Live play passes over a stacked deck after a drop, since some device may lack the seed that shows it.
    stacked_by = log.script.deals[-1].stacked_by if log.script.deals else None
    return log.verdict or (None if stacked_by is None else log.blame(stacked_by, STACKED))
