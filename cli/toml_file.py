"""The small versioned files that the program writes and people may edit."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

from tomlkit import TOMLDocument

from cli import toml_edit
from cli.failure import REFUSED, Failure
from cli.words import files as words
from p2p.device import disk

T = TypeVar("T")

MAX_DOTS = 200  # on one line: the memory that `tomllib` takes grows with the square of a dotted key's parts


class TomlFile(Generic[T]):
    """One kind of file. `interpret` gets every key but `version`, and raises `ValueError` at a mistake."""

    def __init__(self, version: int, max_bytes: int, interpret: Callable[[dict[str, Any]], T]) -> None:
        self._version, self._max_bytes, self._interpret = version, max_bytes, interpret

    def read(self, content: bytes) -> T:
        """What the content means. Raises `ValueError`, saying what is wrong."""
        if len(content) > self._max_bytes:
            raise ValueError(words.TOO_LARGE.format(kb=self._max_bytes // 1024))
        if any(line.count(b".") > MAX_DOTS for line in content.split(b"\n")):
            raise ValueError(words.TOO_MANY_DOTS.format(most=MAX_DOTS))
        try:
            values = by_key(tomllib.loads(content.decode("utf-8-sig")))
        except UnicodeDecodeError:
            raise ValueError(words.NOT_UTF8) from None
        except RecursionError:
            raise ValueError(words.TOO_DEEP) from None
        version = values.pop("version", self._version)
        if type(version) is not int or version < 1:
            raise ValueError(words.BAD_VERSION.format(newest=self._version))
        if version > self._version:
            raise ValueError(words.NEWER.format(version=version, newest=self._version))
        return self._interpret(values)

    def load(self, path: Path) -> T:
        """What the file means. One that is not there counts as empty. Raises `Failure`."""
        return self._open(path)[1]

    @contextmanager
    def editing(self, path: Path) -> Iterator[tuple[T, TOMLDocument]]:
        """The file as it is now, and its text to change in place. Raises `Failure`.

        A file that cannot be read is never written over, and nothing is written that would not read back.
        """
        before, meaning = self._open(path)
        document = toml_edit.parse(before.decode("utf-8-sig").replace("\r\n", "\n"))
        toml_edit.put(document, spelling(document, "version"), self._version)
        yield meaning, document
        after = document.as_string().replace("\n", "\r\n" if b"\r\n" in before else "\n").encode()
        if len(after) > self._max_bytes:
            raise Failure(words.WOULD_BE_TOO_LARGE.format(path=path, kb=self._max_bytes // 1024))
        try:
            self.read(after)
        except ValueError:
            raise Failure(words.CANNOT_EDIT.format(path=path)) from None
        if after != before:
            _save(path, after)

    def _open(self, path: Path) -> tuple[bytes, T]:
        """The file's bytes, and what they mean. Raises `Failure`."""
        try:
            with path.open("rb") as file:
                content = file.read(self._max_bytes + 1)
            return content, self.read(content)
        except (FileNotFoundError, NotADirectoryError):
            return b"", self.read(b"")
        except OSError as error:
            raise Failure(words.CANNOT_READ.format(path=path, why=error.strerror)) from None
        except ValueError as error:
            raise Failure(words.CANNOT_USE.format(path=path, why=str(error).rstrip("."))) from None


def plain_key(key: str) -> str:
    """A key as it is matched: in any case, and with hyphens or underscores."""
    return key.lower().replace("-", "_")


def by_key(table: Mapping[str, Any]) -> dict[str, Any]:
    """The table under its plain keys."""
    return {plain_key(key): value for key, value in table.items()}


def spelling(table: Mapping[str, Any], key: str) -> str:
    """The key as the table has it written, or else as given."""
    return {plain_key(written): written for written in table}.get(plain_key(key), key)


def _save(path: Path, content: bytes) -> None:
    """Replace the file that a symbolic link leads to, and keep a private file private."""
    target = path.resolve()
    try:
        disk.make_folder(target.parent)
        disk.replace(target, content, private=target.exists() and not target.stat().st_mode & 0o077)
    except disk.CannotStore as error:
        raise Failure(words.CANNOT_WRITE.format(path=path, why=error.cause.strerror), REFUSED) from None
