"""Opening a record in order to look back over it."""

import sys
from pathlib import Path

from cli.failure import REFUSED, Failure
from cli.terminal import is_terminal
from cli.words import files as words
from p2p.device.home import Home
from p2p.table.charter import Charter
from p2p.table.deal import Deal
from p2p.table.verify import verify


def own_records() -> list[Path]:
    """The latest first. Raises `Failure` if there is none."""
    if not (records := Home().records()):
        raise Failure(words.NO_RECORD)
    return records


def finished_deals(record: Path, command: str) -> tuple[Charter, list[Deal]]:
    """Raises `Failure` unless it is sound, and has at least one."""
    if is_terminal(sys.stderr):
        print(words.CHECKING, file=sys.stderr)
    report = verify(record)
    if report.problem:
        raise Failure(words.UNSOUND.format(record=record), REFUSED)
    deals = [deal for deal in report.deals if deal.how]
    if not (report.charter and deals):
        raise Failure(words.NO_FINISHED_DEAL[command].format(record=record), REFUSED)
    return report.charter, deals
