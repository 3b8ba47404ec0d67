"""Signs of progress on a terminal's standard error, which leave nothing behind."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TypeVar

from tqdm import tqdm

from cli.terminal import is_terminal
from cli.words.glyphs import Glyphs
from cli.words.reports import PROGRESS

T = TypeVar("T")


def saying(text: str) -> AbstractContextManager[object]:
    """Show what is being done, for as long as the `with` lasts."""
    line = Glyphs(sys.stderr.encoding).line(text)
    return tqdm(desc=line, bar_format="{desc}", leave=False, disable=not is_terminal(sys.stderr))


def with_progress(
    steps: Iterable[T], total: int, unit: str, note: Callable[[T], str] = lambda step: ""
) -> Iterator[T]:
    """Yield `steps` behind a progress bar. `note` says how things stand after one."""
    hidden = not (total and is_terminal(sys.stderr))
    with tqdm(
        steps, total=total, unit=unit, bar_format=PROGRESS, ascii="-#", leave=False, disable=hidden
    ) as bar:
        for step in bar:
            bar.set_description_str(note(step), refresh=False)
            yield step
