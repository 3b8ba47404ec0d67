"""Finding the records among whatever else a folder holds."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from p2p.device.home import SUFFIX

_START = b"fourhand record "
_MAC_SIDECAR = "._"  # what macOS leaves beside each file on a memory stick


def search(paths: Iterable[Path]) -> tuple[list[Path], dict[Path, OSError]]:
    """Each record once, and the folders that could not be listed. Raises `OSError` for a missing path."""
    records: dict[Path, Path] = {}
    closed: list[OSError] = []
    for path in paths:
        path.stat()
        for record in sorted(_below(path, closed)) if path.is_dir() else [path]:
            records.setdefault(record.resolve(), record)
    return list(records.values()), {Path(error.filename): error for error in closed}


def _below(folder: Path, closed: list[OSError]) -> Iterator[Path]:
    """The records in a folder, at any depth. Any folder that cannot be listed is added to `closed`.

    A link to a folder is not followed, since it may lead in a circle.
    """
    for parent, _, names in os.walk(folder, onerror=closed.append):
        yield from filter(_is_record, (Path(parent, name) for name in names))


def _is_record(path: Path) -> bool:
    """Whether a file is a record, by its name or else by how it starts, since `--record` takes any name."""
    with suppress(OSError):
        if path.is_file() and not path.name.startswith(_MAC_SIDECAR):
            if path.suffix.lower() == SUFFIX:
                return True
            with path.open("rb") as file:
                return file.read(len(_START)) == _START
    return False
