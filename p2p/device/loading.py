"""Making a table and its files ready: to begin, to watch, or to resume. All of it waits on the disk."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from p2p.device.disk import CannotStore, storing
from p2p.device.home import Home
from p2p.device.players import Player, PlayerKind
from p2p.device.saved import Saved, read_saved
from p2p.device.storage import Storage, read_items
from p2p.i18n import _
from p2p.table.charter import Charter
from p2p.table.events import TableEvent
from p2p.table.messages import Item, SignedEntry
from p2p.table.record import NewerFormat, Record
from p2p.table.secrets import Secrets
from p2p.table.table import Table
from p2p.table.verify import TooLarge, load
from p2p.wire import Malformed, unpack


class Damaged(Exception):
    """An unfinished match cannot be resumed from its files."""

    def __init__(self, record: Path, why: str) -> None:
        self.record, self.why = record, why


@dataclass
class Loaded:
    """A table that has yet to run. With no `storage` it only serves a record to others."""

    table: Table
    record: Path
    saved: Saved
    storage: Storage | None
    so_far: list[TableEvent]
    resumed: bool = False
    mended: bool = False  # some of the record was lost, as by a torn last write
    lost_copy: str | None = None  # where an earlier `--record` can no longer be written


def begin(charter: Charter, secrets: Secrets, players: Mapping[int, Player], copy: Path | None) -> Loaded:
    """Load a table for a new match, or go on with it if it was begun before a crash.

    A record whose secrets have gone is only watched.
    """
    if secrets.id not in charter.devices:
        raise Malformed(_("it does not list this device"))
    record = Home().record_of(charter, secrets.id.key)
    if Home().is_unfinished(record):
        return resume(record, copy)
    if record.exists():
        return watch(charter, secrets.identity, copy)
    saved = Saved(charter.data, b"", saved_players(players), str(copy) if copy else None)
    storage, table = Storage(record, charter, saved), _table(charter, secrets)
    output = table.take()
    output.afresh = True
    try:
        storage.write(output)
    except BaseException:
        storage.close()
        raise
    return Loaded(table, record, saved, storage, output.events)


def watch(charter: Charter, identity: bytes, copy: Path | None) -> Loaded:
    """Load a table for an onlooker, from as much of the record as it already has, if that is sound."""
    secrets, home = Secrets.new(identity), Home()
    record = home.record_of(charter, secrets.id.key)
    if home.is_unfinished(record):
        return resume(record, copy)
    table = _table(charter, secrets)
    try:
        table = _restore(charter, secrets, record)[0]
    except (Malformed, TooLarge):  # it is fetched again, and nothing is lost if that cannot be done
        with storing(record):
            record.replace(record.with_suffix(".damaged"))
    storage = Storage(record, charter, Saved(charter.data, b"", [], str(copy) if copy else None))
    storage.rewrite(table.log.items)
    return Loaded(table, record, storage.saved, storage, table.take().events)


def resume(record: Path, copy: Path | None) -> Loaded:
    """Load an unfinished match from its files, and lock them.

    Raises `AlreadyRunning`, `Damaged`, `NewerFormat` or `CannotStore`.
    """
    storage = None
    try:
        try:
            saved = read_saved(Home().private(record))
            charter, secrets = Charter.read(saved.charter), unpack(saved.secrets, Secrets)
            storage = Storage(record, charter, saved)
            storage.lock()
            journal = storage.read_journal(secrets.id.key)
            table, mended = _restore(charter, secrets, record, journal)
        except (Malformed, TooLarge) as fault:
            raise Damaged(record, str(fault)) from fault
        storage.rewrite_journal(journal)
        lost_copy, saved.copy = None, str(copy) if copy else saved.copy
        try:
            storage.rewrite(table.log.items)
        except CannotStore:
            if copy or not saved.copy:
                raise
            lost_copy, saved.copy = saved.copy, None
            storage.rewrite(table.log.items)
        output = table.take()
        storage.write(output)
        return Loaded(table, record, saved, storage, output.events, True, mended, lost_copy)
    except BaseException:
        if storage:
            storage.close()
        raise


def serve(match: bytes, identity: bytes) -> Loaded | None:
    """This device's record of a match that it no longer has open, for someone who comes back late."""
    secrets, home = Secrets.new(identity), Home()
    for record in home.records_of(match):
        with suppress(OSError, Malformed, NewerFormat, TooLarge):
            charter = Charter.read(next(Record(load(record)).frames(), b""))
            is_own = charter.id == match and record == home.record_of(charter, secrets.id.key)
            if is_own and not home.is_unfinished(record):
                table = _restore(charter, secrets, record)[0]
                return Loaded(table, record, Saved(charter.data, b"", []), None, table.take().events)
    return None


def saved_players(players: Mapping[int, Player]) -> list[tuple[int, PlayerKind, str | None]]:
    """The players as they are stored: without the bot of `--auto`, which each run is given afresh."""
    return [(seat, who.kind, who.bot if who.kind == "bot" else None) for seat, who in players.items()]


def _restore(
    charter: Charter, secrets: Secrets, record: Path, journal: list[SignedEntry] | None = None
) -> tuple[Table, bool]:
    """The table as its record has it, and whether some of that was lost. With a `journal` it resumes."""
    items, mended = read_items(record, charter)
    try:
        return _table(charter, secrets, items, journal), mended
    except Malformed:  # a power cut can leave a last frame of the right length, whose end was never written
        return _table(charter, secrets, items[:-1], journal), True


def _table(
    charter: Charter, secrets: Secrets, items: Sequence[Item] = (), journal: list[SignedEntry] | None = None
) -> Table:
    """A table that holds these items, for a new run of this device. With a `journal` it resumes."""
    secrets.start_run(time.time())
    return Table(charter, secrets, list(items), time.monotonic(), journal or (), resumed=journal is not None)
