"""The standard streams, made to behave on Windows as they do elsewhere."""

import ctypes
import errno
import io
import os
import sys
from typing import TextIO

SMALLEST = (80, 24)  # columns and rows, for the full screen
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


def prepare_output() -> None:
    """Set the encoding of standard output and error, and have them replace what it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding_for(stream), errors="replace")


def encoding_for(stream: TextIO) -> str:
    """The encoding to use on a stream: its own, or UTF-8 on Windows.

    Windows gives a pipe or a file its old code page, which has no suits and few people's names.
    """
    return "utf-8" if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING") else stream.encoding


def is_terminal(stream: TextIO | None) -> bool:
    """Whether a stream is a terminal. On Windows `isatty` is true even of `NUL`."""
    if not stream or not stream.isatty():
        return False
    return sys.platform != "win32" or _console_mode(stream) is not None


def allow_escapes(stream: TextIO) -> bool:
    """Turn on escape sequences, and say whether they work. The classic Windows console starts without."""
    if not is_terminal(stream) or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        mode = (_console_mode(stream) or 0) | _ENABLE_VIRTUAL_TERMINAL_PROCESSING
        return bool(ctypes.windll.kernel32.SetConsoleMode(_handle(stream), mode))
    return True


def is_closed_pipe(error: BaseException) -> bool:
    """Whether an error is a write to a pipe that nobody reads. Windows calls that an invalid argument."""
    if sys.platform == "win32" and type(error) is OSError:
        return error.errno == errno.EINVAL and not error.filename and not error.winerror
    return isinstance(error, BrokenPipeError)


if sys.platform == "win32":
    import msvcrt

    def _handle(stream: TextIO) -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))

    def _console_mode(stream: TextIO) -> int | None:
        """The flags of the stream's console, or None if it is not one."""
        mode = ctypes.c_ulong()
        return (
            mode.value if ctypes.windll.kernel32.GetConsoleMode(_handle(stream), ctypes.byref(mode)) else None
        )
