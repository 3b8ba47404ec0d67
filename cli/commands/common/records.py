"""Opening a record in order to look back over it."""

import sys
from pathlib import Path

from cli.failure import REFUSED, Failure
from cli.terminal import is_terminal
from cli.words import files as words
from p2p.device.home import Home
from p2p.table.charter import Charter
from p2p.table.deal import Deal
from p2p.table.verify import Report, verify


def own_records() -> list[Path]:
    """The latest first. Raises `Failure` if there is none."""
    if not (records := Home().records()):
        raise Failure(words.NO_RECORD)
    return records


def latest_match() -> tuple[Path, Report]:
    """A person is not after one that was left before its first trick. A script has the latest of all."""
    latest, *earlier = own_records()
    report = verify(latest)
    if report.is_unplayed and is_terminal(sys.stdout):
        for record in earlier:
            if not (played := verify(record)).is_unplayed:
                print(words.PASSED_OVER.format(record=latest), file=sys.stderr)
                return record, played
    return latest, report


def finished_deals(named: Path | str | None, command: str) -> tuple[Charter, list[Deal]]:
    """Of that record, or of the latest match. Raises `Failure` unless it is sound, and has at least one."""
    if is_terminal(sys.stderr):
        print(words.CHECKING, file=sys.stderr)
    record, report = (named, verify(Path(named))) if named else latest_match()
    if report.problem:
        raise Failure(words.UNSOUND.format(record=record), REFUSED)
    deals = [deal for deal in report.deals if deal.how]
    if not (report.charter and deals):
        raise Failure(words.NO_FINISHED_DEAL[command].format(record=record), REFUSED)
    return report.charter, deals
