"""Writes that survive a power cut."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# Seconds to wait for a file that another program has open. Only on Windows does that stand in our way.
LOCKED_FILE_TIMEOUT = 10.0 if sys.platform == "win32" else 0.0


class CannotStore(Exception):
    """A file could not be written or removed."""

    def __init__(self, path: Path, cause: OSError) -> None:
        self.path, self.cause = path, cause


@contextmanager
def storing(path: Path) -> Iterator[None]:
    """Turn an `OSError` into `CannotStore` for that path."""
    try:
        yield
    except OSError as error:
        raise CannotStore(path, error) from error


def append(path: Path, data: bytes, sync: bool) -> None:
    """Add to a file that exists, and with `sync` wait until that is on the disk."""
    with storing(path):
        _write(path, data, os.O_APPEND, sync=sync)


def replace(path: Path, data: bytes, private: bool = False) -> None:
    """Write a file atomically. After a crash the file is the old one or the new one, whole."""
    draft = path.with_name(path.name + ".new")
    with storing(path):
        try:
            _write(draft, data, os.O_CREAT | os.O_TRUNC, 0o600 if private else 0o666)
            retry_if_locked(lambda: draft.replace(path))
        finally:
            remove(draft)
        _sync_folder(path.parent)


def remove(path: Path) -> None:
    with storing(path):
        retry_if_locked(lambda: path.unlink(missing_ok=True))


def discard_folder(path: Path) -> None:
    """Remove a folder, as far as possible.

    Nothing depends on it any more, so what cannot be removed is left.
    """
    try:
        retry_if_locked(lambda: shutil.rmtree(path))
    except OSError:
        shutil.rmtree(path, ignore_errors=True)


def retry_if_locked(act: Callable[[], T]) -> T:
    """Do something to a file, trying again while another program has it open.

    A virus scanner, an indexer or a backup opens each file that changes, for a moment.
    """
    deadline = time.monotonic() + LOCKED_FILE_TIMEOUT
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            return act()
        time.sleep(0.02)
    return act()


def make_folder(path: Path) -> None:
    """Make a folder that only its owner can enter, unless it exists."""
    with storing(path):
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        _sync_folder(path.parent)


def _write(path: Path, data: bytes, how: int, mode: int = 0o666, sync: bool = True) -> None:
    flags = os.O_WRONLY | getattr(os, "O_BINARY", 0) | how
    # No file object: making one costs more than the write, and there is a write for every card.
    handle = retry_if_locked(lambda: os.open(path, flags, mode))
    try:
        while data:
            data = data[os.write(handle, data) :]
        if sync:
            _sync(handle)
    finally:
        os.close(handle)


def _sync(handle: int) -> None:
    """Wait until a file's data is on the disk itself."""
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # a network volume cannot do it
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _sync_folder(folder: Path) -> None:
    """Wait until a folder's list of names is on the disk. Windows has no call for that."""
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)
