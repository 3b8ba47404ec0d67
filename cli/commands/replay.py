"""`replay`: step through a record, or through one picked from this device's past matches."""

from argparse import Namespace
from pathlib import Path

from cli import concurrency, plain
from cli.commands.common.front_end import FrontEnd, front_end_for, has_terminal
from cli.commands.common.records import finished_deals, own_records
from cli.failure import Failure
from cli.menus.past_matches import PastMatches
from cli.session.replay import Replay
from cli.settings import load_settings, remembered_name
from cli.words.errors import explain
from p2p.table.record import NewerFormat
from p2p.table.verify import TooLarge


def run(args: Namespace) -> None:
    # A replay asks nothing that must be answered, so without a terminal it is simply printed.
    front_end: FrontEnd = front_end_for(args) if has_terminal() else plain
    records = [] if args.record or not has_terminal() else own_records()
    replay = _pick(front_end, records) if len(records) > 1 else _open(args.record)
    if replay:
        concurrency.run(front_end.step_through(replay, load_settings()))


def _pick(front_end: FrontEnd, records: list[Path]) -> Replay | None:
    """One that cannot be replayed leads back to the list, which says why."""
    notice = ""
    while True:
        menu = PastMatches(load_settings(), records)
        menu.notice = notice
        if not (record := concurrency.run(front_end.choose(menu))):
            return None
        try:
            return _open(record)
        except (Failure, OSError, NewerFormat, TooLarge) as refusal:
            notice = str(explain(refusal))


def _open(record: Path | str | None) -> Replay:
    charter, deals = finished_deals(record, "replay")
    people = [number for number, seat in enumerate(charter.seats) if seat.kind != "bot"]
    own = [seat for seat in people if charter.names[seat] == remembered_name()]
    return Replay(charter.rules, charter.names, deals, bottom=[*own, *people, 0][0])
