"""A progress bar on a terminal's standard error, which leaves nothing behind."""

import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from cli.terminal import is_terminal
from cli.words.reports import TIME_LEFT

T = TypeVar("T")

BAR = 24
REDRAW = 0.1  # seconds


def with_progress(
    steps: Iterable[T], total: int, unit: str, note: Callable[[T], str] | None = None
) -> Iterator[T]:
    """`steps`, unchanged. `note` says how things stand after one."""
    if not total or not is_terminal(sys.stderr):
        yield from steps
        return
    width = min(shutil.get_terminal_size().columns - 1, 79)
    began = drawn = time.monotonic()

    def draw(*parts: str) -> None:
        line = "  ".join(filter(None, parts))
        print(f"\r{line[:width]:<{width}}\r", end="", file=sys.stderr, flush=True)

    def bar(done: int) -> str:
        return f"[{'#' * (BAR * done // total):-<{BAR}}] {done}/{total} {unit}"

    draw(bar(0))
    try:
        for done, step in enumerate(steps, start=1):
            if (now := time.monotonic()) - drawn >= REDRAW:
                drawn = now
                minutes, seconds = divmod(round((now - began) * (total - done) / done), 60)
                draw(
                    bar(done), note(step) if note else "", TIME_LEFT.format(minutes=minutes, seconds=seconds)
                )
            yield step
    finally:
        draw()
