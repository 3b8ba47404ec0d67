"""Opening a record in order to look back over it."""

import sys
from pathlib import Path

from cli.failure import REFUSED, Failure
from cli.terminal import is_terminal
from p2p.table.charter import Charter
from p2p.table.deal import Deal
from p2p.table.verify import verify


def finished_deals(record: Path, verb: str) -> tuple[Charter, list[Deal]]:
    """Raises `Failure` unless it is sound, and has at least one. `verb` is what is to be done with it."""
    if is_terminal(sys.stderr):
        print("Checking the record…", file=sys.stderr)
    report = verify(record)
    if report.problem:
        raise Failure(
            f"{record} fails its checks, so it cannot be {verb}ed. fourhand verify says why.", REFUSED
        )
    deals = [deal for deal in report.deals if deal.how]
    if not (report.charter and deals):
        raise Failure(f"No deal in {record} was finished, so there is nothing to {verb}.", REFUSED)
    return report.charter, deals
