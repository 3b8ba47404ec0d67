"""Finding a table's record among this home's."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from p2p.device.home import SUFFIX, Home
from p2p.device.saved import FILE
from p2p.table.charter import Charter
from p2p.table.record import NewerFormat, Record
from p2p.table.verify import TooLarge, load
from p2p.wire import Malformed


def own_record(charter: Charter, key: bytes) -> Path | None:
    return _find(f"{charter.fingerprint}_{charter.text.devices.index(key)}{SUFFIX}")


def unfinished_record(charter: Charter, key: bytes) -> Path | None:
    """It is known by its secrets, since the record itself can be had again from the other players."""
    home, device = Home(), charter.text.devices.index(key)
    secrets = next(home.path.glob(f"unfinished/*_{charter.fingerprint}_{device}/{FILE}"), None)
    return home.path / "records" / f"{secrets.parent.name}{SUFFIX}" if secrets else None


def onlookers_record(charter: Charter, key: bytes) -> Path:
    name = f"{charter.fingerprint}_w{key[:2].hex()}{SUFFIX}"
    return _find(name) or Home().path / "records" / f"{date.today()}_{name}"


def any_record(table: bytes) -> Path | None:
    return _find(f"{table[:6].hex('-', 2)}_*{SUFFIX}")


def stored_frames(record: Path) -> list[bytes]:
    """All but the charter, unchecked. None from a file that cannot be read."""
    with suppress(OSError, Malformed, NewerFormat, TooLarge):
        return list(Record(load(record)).frames())[1:]
    return []


def _find(name: str) -> Path | None:
    return next(Home().path.glob(f"records/*_{name}"), None)
