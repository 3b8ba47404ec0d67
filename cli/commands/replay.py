"""`replay`: step through a record, or through one picked from this device's past matches."""

from argparse import Namespace
from pathlib import Path

from cli import concurrency, plain
from cli.commands.common.front_end import FrontEnd, front_end_for, has_terminal
from cli.commands.common.records import finished_deals, own_records
from cli.menus.past_matches import PastMatches
from cli.session.replay import Replay
from cli.settings import load_settings, remembered_name


def run(args: Namespace) -> None:
    # A replay asks nothing that must be answered, so without a terminal it is simply printed.
    front_end: FrontEnd = front_end_for(args) if has_terminal() else plain
    records = [Path(args.record)] if args.record else own_records()
    record: Path | None = records[0]
    if len(records) > 1 and has_terminal():
        record = concurrency.run(front_end.choose(PastMatches(load_settings(), records)))
    if record:
        concurrency.run(front_end.step_through(_open(record), load_settings()))


def _open(record: Path) -> Replay:
    charter, deals = finished_deals(record, "replay")
    people = [number for number, seat in enumerate(charter.text.seats) if seat.kind != "bot"]
    own = [seat for seat in people if charter.names[seat] == remembered_name()]
    return Replay(charter.rules, charter.names, deals, bottom=[*own, *people, 0][0])
