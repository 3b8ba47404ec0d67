"""Step through a past match with all hands face up and the costly moves marked."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cli import concurrency, plain
from cli.commands.common.front_end import FrontEnd, front_end_for, has_terminal
from cli.commands.common.options import add_record
from cli.commands.common.records import finished_deals
from cli.failure import Failure
from cli.menus.past_matches import PastMatches
from cli.session.replay import Replay
from cli.settings import load_settings, remembered_name
from cli.words.errors import NO_RECORD
from p2p.device.home import Home

EXAMPLE = "match.fourhand"


def arguments(parser: ArgumentParser) -> None:
    add_record(parser)


def run(args: Namespace) -> int:
    # A replay asks nothing that must be answered, so without a terminal it is simply printed.
    front_end: FrontEnd = front_end_for(args) if has_terminal() else plain
    records = [Path(args.file)] if args.file else Home().records()
    if not records:
        raise Failure(NO_RECORD)
    record: Path | None = records[0]
    if len(records) > 1 and has_terminal():
        record = concurrency.run(front_end.choose(PastMatches(load_settings(), records)))
    if record:
        concurrency.run(front_end.step_through(_open(record), load_settings()))
    return 0


def _open(record: Path) -> Replay:
    charter, deals = finished_deals(record, "replay")
    people = [number for number, seat in enumerate(charter.text.seats) if seat.kind != "bot"]
    own = [seat for seat in people if charter.names[seat] == remembered_name()]
    return Replay(charter.rules, charter.names, deals, bottom=[*own, *people, 0][0])
