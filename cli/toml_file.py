"""The small versioned files that the program writes and people may edit."""

import json
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from cli.failure import Failure
from cli.words import files as words
from p2p.device import disk

T = TypeVar("T")


def load(path: Path, limit: int, read: Callable[[bytes], T]) -> T:
    """What `read` makes of the file. One that is not there counts as empty."""
    try:
        with path.open("rb") as file:
            return read(file.read(limit + 1))
    except (FileNotFoundError, NotADirectoryError):
        return read(b"")
    except OSError as error:
        raise Failure(words.CANNOT_READ.format(path=path, why=error.strerror)) from None
    except ValueError as error:
        raise Failure(words.CANNOT_USE.format(path=path, why=str(error).rstrip("."))) from None


def parse(content: bytes, limit: int, newest: int) -> dict[str, Any]:
    """Every key but `version`. Raises `ValueError`, saying what is wrong."""
    if len(content) > limit:
        raise ValueError(words.TOO_LARGE.format(kb=limit // 1024))
    try:
        values = by_key(tomllib.loads(content.decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise ValueError(words.NOT_UTF8) from None
    except RecursionError:
        raise ValueError(words.TOO_DEEP) from None
    version = values.pop("version", newest)
    if type(version) is not int or version < 1:
        raise ValueError(words.BAD_VERSION.format(newest=newest))
    if version > newest:
        raise ValueError(words.NEWER.format(version=version, newest=newest))
    return values


def by_key(table: dict[str, Any]) -> dict[str, Any]:
    """Keys match in any case, and with hyphens or underscores."""
    return {key.lower().replace("-", "_"): value for key, value in table.items()}


def as_lines(values: Mapping[str, object]) -> str:
    return "".join(f"{key} = {as_toml(value)}\n" for key, value in values.items())


def save(path: Path, text: str) -> None:
    """Raises `CannotStore`."""
    disk.make_folder(path.parent)
    disk.replace(path, text.encode())


def as_toml(value: object) -> str:
    """Clean text, a whole number or a truth value, all of which JSON writes as TOML does."""
    return json.dumps(value, ensure_ascii=False)
