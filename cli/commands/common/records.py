"""Opening a record in order to look back over it."""

import sys
from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path

from cli import background
from cli.failure import REFUSED, Failure
from cli.terminal import is_terminal
from cli.words import files as words
from p2p.device.home import Home
from p2p.table.charter import Charter
from p2p.table.deal import Deal
from p2p.table.log import Log
from p2p.table.messages import SignedClosing
from p2p.table.record import Record, is_bare_header, read_frame
from p2p.table.verify import check_on_every_core, load, verify


def own_records() -> list[Path]:
    """This device's records, the latest first. Raises `Failure` if there is none."""
    if not (records := Home().records()):
        raise Failure(words.NO_RECORD)
    return records


def latest_record() -> Path:
    """The record that is meant when none is named.

    A person is not after one that was left before its first trick. A script has the latest of all.
    """
    latest, *earlier = own_records()
    if is_terminal(sys.stdout) and _is_unplayed(latest):
        for record in earlier:
            if not _is_unplayed(record):
                print(words.PASSED_OVER.format(record=latest), file=sys.stderr)
                return record
    return latest


class RecordReader:
    """A record whose deals can be shown at once, while its proofs, which take far longer, are checked.

    `named` is None for the latest. Raises `Failure` unless it has a finished deal.
    """

    def __init__(self, named: Path | str | None, command: str) -> None:
        self._name = named or latest_record()
        self._data = load(Path(self._name))
        self._unread = self._read()
        if not (opening := next(self._unread, None)):
            self._check()
            raise Failure(words.NO_FINISHED_DEAL[command].format(record=self._name), REFUSED)
        self.charter, self.first_deal = opening

    def later_deals(self) -> Iterator[Deal]:
        """The finished deals after the first, unchecked. Raises `Failure` on reaching any damage."""
        return (deal for _, deal in self._unread)

    def start_checking(self) -> Future[None]:
        """Verify the record in a thread that nothing has to wait for. Its future raises `Failure`."""
        return background.start(self._check)

    def _check(self) -> None:
        """Verify the whole record. Raises `Failure` unless it is sound."""
        if check_on_every_core(self._data).problem:
            raise Failure(words.UNSOUND.format(record=self._name), REFUSED)

    def _read(self) -> Iterator[tuple[Charter, Deal]]:
        """Each finished deal, unchecked. If reading fails, the record is verified to say why."""
        try:
            yield from _without_proofs(self._data)
        except Exception:  # an entry that has not been checked may hold anything
            self._check()
            raise


def _without_proofs(data: bytes) -> Iterator[tuple[Charter, Deal]]:
    """Each finished deal of a record, as soon as it has been read. No signature or proof is checked."""
    frames = iter(()) if data and is_bare_header(data) else Record(data).frames()
    if opening := next(frames, None):
        log, told = Log(Charter.read(opening), lambda event: None), 0
        for item in map(read_frame, frames):
            if not isinstance(item, SignedClosing):
                log.add(item, proved=True)
            yield from ((log.charter, deal) for deal in log.flow.deals[told:-1] if deal.number and deal.how)
            told = max(told, len(log.flow.deals) - 1)
        yield from ((log.charter, deal) for deal in log.flow.deals[told:] if deal.number and deal.how)


def _is_unplayed(record: Path) -> bool:
    """Whether a record stops before its first trick. Only one with no finished deal needs verifying."""
    try:
        RecordReader(record, "review")
    except Failure:
        return verify(record).is_unplayed
    return False
