"""The small versioned files that the program writes and people may edit."""

import json
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from cli.failure import Failure

T = TypeVar("T")


def load(path: Path, limit: int, read: Callable[[bytes], T]) -> T:
    """What `read` makes of the file. One that is not there counts as empty."""
    try:
        with path.open("rb") as file:
            return read(file.read(limit + 1))
    except (FileNotFoundError, NotADirectoryError):
        return read(b"")
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError as error:
        raise Failure(f"Cannot use {path}. {str(error).rstrip('.')}. Fix the file, or delete it.") from None


def parse(content: bytes, limit: int, newest: int) -> dict[str, Any]:
    """Every key but `version`. Raises `ValueError`, saying what is wrong."""
    if len(content) > limit:
        raise ValueError(f"It is larger than {limit // 1024} kB")
    try:
        values = by_key(tomllib.loads(content.decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise ValueError("It is not saved as UTF-8") from None
    except RecursionError:
        raise ValueError("It is nested too deeply") from None
    version = values.pop("version", newest)
    if type(version) is not int or version < 1:
        raise ValueError(f"version must be a number without quotes, such as {newest}")
    if version > newest:
        raise ValueError(f"A newer fourhand wrote it (version {version}; this one reads {newest})")
    return values


def by_key(table: dict[str, Any]) -> dict[str, Any]:
    """Keys match in any case, and with hyphens or underscores."""
    return {key.lower().replace("-", "_"): value for key, value in table.items()}


def as_toml(value: object) -> str:
    """Clean text, a whole number or a truth value, all of which JSON writes as TOML does."""
    return json.dumps(value, ensure_ascii=False)
