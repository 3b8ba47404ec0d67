"""Where this device keeps things: records/ may be shared, and unfinished/ holds secrets."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from p2p.device.saved import FILE, read_saved
from p2p.engine import Rules
from p2p.table.charter import Charter, fingerprint
from p2p.table.record import NewerFormat
from p2p.table.secrets import Secrets
from p2p.wire import Malformed, unpack

SUFFIX = ".fourhand"
SIDE_GAME = ".side-game-"  # and a number, after the name of the record that it was part of


class NothingToResume(Exception):
    """No unfinished match has an id that starts with `table`."""

    def __init__(self, table: str | None) -> None:
        self.table = table


@dataclass(frozen=True)
class Unfinished:
    """A match that this computer holds the secrets of."""

    record: Path  # which may itself be gone
    charter: Charter
    identity: bytes = field(repr=False)
    port: int
    own_names: tuple[str, ...]

    @property
    def table_id(self) -> str:
        return self.charter.id.hex()

    @property
    def rules(self) -> Rules:
        return self.charter.rules


class Home:
    """The data folder."""

    def __init__(self) -> None:
        chosen = os.environ.get("FOURHAND_HOME")
        self.path = Path(chosen).expanduser().absolute() if chosen else user_data_path("fourhand", False)

    def record_of(self, charter: Charter, key: bytes) -> Path:
        """Where the device with that key has its record of that match, or will have.

        The device's number is in the name, so that players on one computer each have their own.
        """
        keys = [device.key for device in charter.devices]
        name = f"{charter.fingerprint}_{keys.index(key) if key in keys else 'w' + key[:2].hex()}"
        begun = (*self.path.glob(f"unfinished/*_{name}"), *self.path.glob(f"records/*_{name}{SUFFIX}"))
        stem = begun[0].stem if begun else f"{date.today()}_{name}"
        return self.path / "records" / f"{stem}{SUFFIX}"

    def records_of(self, match: bytes) -> list[Path]:
        """The records of one match: any device's, but no side game."""
        found = self.path.glob(f"records/*_{fingerprint(match)}_*{SUFFIX}")
        return sorted(path for path in found if SIDE_GAME not in path.name)

    def is_unfinished(self, record: Path) -> bool:
        return (self.private(record) / FILE).exists()

    def private(self, record: Path) -> Path:
        """The folder that holds a record's secrets while its match is unfinished."""
        return self.path / "unfinished" / record.stem

    def new_side_game(self, record: Path) -> Path:
        """An unused path for a side game of that record."""
        names = (record.with_name(f"{record.stem}{SIDE_GAME}{number}{SUFFIX}") for number in count(1))
        return next(path for path in names if not path.exists())

    def records(self) -> list[Path]:
        """Every record but the side games, newest first."""
        found = (path for path in self.path.glob(f"records/*{SUFFIX}") if SIDE_GAME not in path.name)
        return sorted(found, key=os.path.getmtime, reverse=True)

    def resumable(self, table: str | None = None) -> list[Path]:
        """The records of this computer's seats at one unfinished table: the latest whose id starts so."""
        start = (table or "").strip().lower().replace("-", "")[:12]
        found = [record for record in self._with_secrets() if _table_of(record).startswith(start)]
        return [record for record in found if _table_of(record) == _table_of(found[0])]

    def unfinished(self) -> list[Unfinished]:
        """The unfinished matches, newest first, once for each device of this computer that is in one.

        What cannot be read is left for `resume` to explain.
        """
        found = []
        for record in self._with_secrets():
            with suppress(OSError, Malformed, NewerFormat):
                found.append(self.read_unfinished(record))
        return found

    def read_unfinished(self, record: Path) -> Unfinished:
        """Read what is stored of an unfinished match. Raises `OSError`, `Malformed` or `NewerFormat`."""
        saved = read_saved(self.private(record))
        charter, identity = Charter.read(saved.charter), unpack(saved.secrets, Secrets).identity
        own_names = tuple(charter.names[seat] for seat, _, _ in saved.players)
        return Unfinished(record, charter, identity, saved.port, own_names)

    def _with_secrets(self) -> list[Path]:
        """The records whose secrets are kept, newest first. A record itself may be gone."""
        kept = {
            self.path / "records" / f"{secrets.parent.name}{SUFFIX}": secrets
            for secrets in self.path.glob(f"unfinished/*/{FILE}")
        }
        return sorted(
            kept, key=lambda path: (path if path.exists() else kept[path]).stat().st_mtime, reverse=True
        )


def _table_of(record: Path) -> str:
    """The digits of the fingerprint in a record's name."""
    return record.stem.partition("_")[2].partition("_")[0].replace("-", "")
