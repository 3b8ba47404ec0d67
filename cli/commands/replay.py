"""`replay`: step through a record, or through one picked from this device's past matches."""

from argparse import Namespace
from pathlib import Path

from cli import concurrency, plain
from cli.commands.common.front_end import FrontEnd, front_end_for, has_terminal
from cli.commands.common.records import RecordReader, own_records
from cli.failure import INTERRUPTED, Failure
from cli.menus.past_matches import PastMatches
from cli.session.replay import Replay
from cli.settings import load_settings, remembered_name
from cli.words.errors import explain
from p2p.bots.judge_pool import JudgePool
from p2p.table.record import NewerFormat
from p2p.table.verify import TooLarge


def run(args: Namespace) -> None:
    # A replay asks nothing that must be answered, so without a terminal it is simply printed.
    front_end: FrontEnd = front_end_for(args) if has_terminal() else plain
    records = [] if args.record or not has_terminal() else own_records()
    if len(records) > 1:
        _pick_and_show(front_end, records)
    else:
        concurrency.run(_show(front_end, args.record))


def _pick_and_show(front_end: FrontEnd, records: list[Path]) -> None:
    """Replay a record picked from a list. One that cannot be opened leads back there, with why."""
    notice = ""
    while True:
        menu = PastMatches(load_settings(), records)
        menu.notice = notice
        if not (record := concurrency.run(front_end.choose(menu))):
            return None
        try:
            return concurrency.run(_show(front_end, record))
        except (Failure, OSError, NewerFormat, TooLarge) as refusal:
            if isinstance(refusal, Failure) and refusal.exit_code == INTERRUPTED:
                raise
            notice = str(explain(refusal))


async def _show(front_end: FrontEnd, record: Path | str | None) -> None:
    """Replay a record, or for None the latest.

    A person sees the first deal while the rest is read and checked. A pipe waits for the check.
    """
    reader = RecordReader(record, "replay")
    charter = reader.charter
    people = [number for number, seat in enumerate(charter.seats) if seat.kind != "bot"]
    own = [seat for seat in people if charter.names[seat] == remembered_name()]
    with JudgePool() as pool:
        replay = Replay(charter.rules, charter.names, [reader.first_deal], [*own, *people, 0][0], pool)
        reading = replay.read_on(reader.later_deals(), reader.start_checking)
        if has_terminal():
            await concurrency.alongside(front_end.step_through(replay, load_settings()), reading)
        else:
            await reading
            await front_end.step_through(replay, load_settings())
