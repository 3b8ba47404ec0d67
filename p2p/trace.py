"""A trace that a bug report can attach: what the program did, and never a key, a seed, a card or a code.

Any module adds a line with `logging.getLogger("fourhand.NAME").info("dialled %s", address)`. The file takes
the template, and those arguments that are numbers, words or collections of them. Of any other value it takes
only the type, and of an exception only the type and the place, since its text may quote anything. So the one
rule for a caller is to put no secret in a `str` or an `int`.
"""

import logging
import platform
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path

from p2p.text import clean

FILE = "trace.log"
MAX_TRACE = 4 * 2**20  # bytes, after which the file begins again and one older part is kept
MAX_LINE = 400

_log = logging.getLogger("fourhand")


@contextmanager
def tracing(path: Path) -> Iterator[None]:
    """Write the trace to this file for the length of the block. Raises `OSError`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(path, maxBytes=MAX_TRACE, backupCount=1, encoding="utf-8")
    handler.setFormatter(_Discreet())
    logging.root.addHandler(handler)
    _log.setLevel(logging.DEBUG)
    _log.info("Python %s on %s", platform.python_version(), platform.platform())
    try:
        yield
    finally:
        _log.setLevel(logging.NOTSET)
        logging.root.removeHandler(handler)
        handler.close()


class _Discreet(logging.Formatter):
    """A log formatter that leaves out whatever could be a secret."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name.partition(".")[0] == _log.name and isinstance(record.args, tuple):
            words = str(record.msg) % tuple(map(_harmless, record.args)) if record.args else str(record.msg)
        else:  # a library may quote what it was sent, such as a phone's secret link
            words = f"{record.levelname} at {_place(record.pathname, record.lineno)}"
        lines = [f"{self.formatTime(record)} {record.name}: {clean(words, MAX_LINE)}"]
        if record.exc_info:
            lines += _where(record.exc_info[1])
        return "\n".join(lines)


def _harmless(value: object) -> object:
    """The value if it is a number, a word or a collection of them, and otherwise only its type."""
    match value:
        case None | int() | float() | str():
            return value
        case tuple() | list() | set() | frozenset():
            return "(" + ", ".join(str(_harmless(each)) for each in value) + ")"
        case OSError(errno=int(number)):
            return f"<{type(value).__name__} {number}>"
    return f"<{type(value).__name__}>"


def _where(fault: BaseException | None) -> Iterator[str]:
    """The lines of a traceback, with its causes, and with no exception's text."""
    seen: set[int] = set()
    while fault and id(fault) not in seen:
        yield f"  {'after ' if seen else ''}{_harmless(fault)}"
        seen.add(id(fault))
        for frame in reversed(traceback.extract_tb(fault.__traceback__)):
            yield f"    in {frame.name} at {_place(frame.filename, frame.lineno)}"
        fault = fault.__cause__ or fault.__context__


def _place(file: str, line: int | None) -> str:
    """A file's last two parts and a line number. The start of a path would name the user."""
    return f"{'/'.join(Path(file).parts[-2:])}:{line}"
