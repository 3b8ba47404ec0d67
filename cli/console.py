"""Lines out and lines in, with nothing that moves the cursor."""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from types import FrameType

from cli.settings import Settings
from cli.terminal import allow_escapes, encoding_for, is_terminal
from cli.words.glyphs import Glyphs
from p2p.text import clean

MAX_LINE = 1024  # bytes; the rest of a longer line is dropped

# The alternate screen has no scrollback, and is wiped as well for terminals that lack one.
_DRAW_CURTAIN, _LIFT_CURTAIN = "\x1b[?1049h\x1b[2J\x1b[H", "\x1b[2J\x1b[3J\x1b[H\x1b[?1049l"


class _Input:
    """Standard input, read on demand. A read cannot be called off, so its line goes to the next asker."""

    def __init__(self) -> None:
        self._pending: Future[bytes] | None = None

    async def line(self) -> bytes:
        """The next line, or no bytes at the end of the input."""
        if self._pending is None:
            self._pending = Future()
            threading.Thread(target=self._read, args=(self._pending,), daemon=True).start()
        line = await asyncio.shield(asyncio.wrap_future(self._pending))
        self._pending = None
        return line

    @staticmethod
    def _read(into: Future[bytes]) -> None:
        """Read one line into a future, dropping whatever is beyond `MAX_LINE`."""
        # Unbuffered, since a thread that is blocked inside `sys.stdin` aborts the interpreter at exit.
        try:
            with open(0, "rb", buffering=0, closefd=False) as stdin:
                line = rest = stdin.readline(MAX_LINE)
                while rest and not rest.endswith(b"\n"):
                    rest = stdin.readline(MAX_LINE)
        except OSError:
            line = b""
        into.set_result(line)


_input = cache(_Input)


def attended() -> bool:
    """Whether a person is typing, as against a script or a file."""
    return is_terminal(sys.__stdin__)


@contextmanager
def second_thoughts(ask: Callable[[], None], asked: Callable[[], bool]) -> Iterator[None]:
    """Inside this, have Ctrl-C call `ask`, and interrupt as usual only once `asked` is true."""
    loop, usual = asyncio.get_running_loop(), signal.getsignal(signal.SIGINT)
    # On Windows Ctrl-C also ends the read of the keyboard, so no answer could be heard.
    if sys.platform == "win32" or not attended() or not callable(usual):
        yield
        return

    def interrupted(number: int, frame: FrameType | None) -> None:
        if asked():
            usual(number, frame)
        else:
            loop.call_soon_threadsafe(ask)

    signal.signal(signal.SIGINT, interrupted)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


class Console:
    """The terminal as `--plain` uses it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.can_hide = allow_escapes(sys.stdout)
        self._private = False

    def say(self, *lines: str) -> None:
        glyphs = Glyphs(sys.stdout.encoding, self._settings.suit_letters)
        for line in lines:
            print(glyphs.line(line), flush=True)

    async def listen(self) -> str | None:
        """The next line, or None at the end of the input."""
        line = await _input().line()
        text = line.decode(encoding_for(sys.stdin), "replace") if line else None
        return None if text is None else clean(text, MAX_LINE)

    def ring_bell(self) -> None:
        if self._settings.bell and is_terminal(sys.stdout):
            print("\a", end="", flush=True)

    def keep_private(self, private: bool) -> None:
        """Turn privacy on or off. Whatever is said while it is on is wiped when it goes off."""
        if self.can_hide and private != self._private:
            print(_DRAW_CURTAIN if private else _LIFT_CURTAIN, end="", flush=True)
        self._private = private
