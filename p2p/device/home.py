"""Where this device keeps things: records/ may be shared, and unfinished/ holds secrets."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from p2p.device.saved import FILE, read_saved
from p2p.engine import Rules
from p2p.table.charter import Charter
from p2p.table.record import NewerFormat
from p2p.wire import Malformed

SUFFIX = ".fourhand"
SIDE_GAME = ".side-game-"  # and a number, after the name of the record that it was part of


@dataclass(frozen=True)
class Unfinished:
    table_id: str
    names: tuple[str, ...]
    rules: Rules


class Home:
    def __init__(self) -> None:
        chosen = os.environ.get("FOURHAND_HOME")
        self.path = Path(chosen).expanduser().absolute() if chosen else user_data_path("fourhand", False)

    def new_record(self, charter: Charter, device: int) -> Path:
        """The device's number is in the name, so that players on one computer each have their own."""
        return self.path / "records" / f"{date.today()}_{charter.fingerprint}_{device}{SUFFIX}"

    def private(self, record: Path) -> Path:
        return self.path / "unfinished" / record.stem

    def new_side_game(self, record: Path) -> Path:
        names = (record.with_name(f"{record.stem}{SIDE_GAME}{number}{SUFFIX}") for number in count(1))
        return next(path for path in names if not path.exists())

    def records(self) -> list[Path]:
        """Newest first, and no side game."""
        found = (path for path in self.path.glob(f"records/*{SUFFIX}") if SIDE_GAME not in path.name)
        return sorted(found, key=os.path.getmtime, reverse=True)

    def resumable(self, table: str | None = None) -> list[Path]:
        """The records of this computer's seats at one unfinished table: the latest whose id starts so."""
        start = (table or "").strip().lower().replace("-", "")[:12]
        found = [record for record in self._with_secrets() if _table_of(record).startswith(start)]
        return [record for record in found if _table_of(record) == _table_of(found[0])]

    def unfinished(self) -> list[Unfinished]:
        """One for each table, newest first. What cannot be read is left for `resume` to explain."""
        found: dict[str, Unfinished] = {}
        for record in self._with_secrets():
            with suppress(OSError, Malformed, NewerFormat):
                charter = Charter.read(read_saved(self.private(record)).charter)
                table = charter.id.hex()
                found.setdefault(table, Unfinished(table, charter.names, charter.rules))
        return list(found.values())

    def _with_secrets(self) -> list[Path]:
        """Newest first. The record itself may be gone."""
        kept = {
            self.path / "records" / f"{secrets.parent.name}{SUFFIX}": secrets
            for secrets in self.path.glob(f"unfinished/*/{FILE}")
        }
        return sorted(
            kept, key=lambda path: (path if path.exists() else kept[path]).stat().st_mtime, reverse=True
        )


def _table_of(record: Path) -> str:
    return record.stem.partition("_")[2].partition("_")[0].replace("-", "")
