"""Verifying records behind a menu, which goes on taking keys."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Event

from cli import background
from p2p.standings.memory import Checked, Memory


async def check_each(records: Sequence[Path], take: Callable[[Path, Checked], None]) -> None:
    """Verify these records, and have `take` each result. Once cancelled, it stops at those in hand."""
    loop, stopped = asyncio.get_running_loop(), Event()

    def hand_over(record: Path, result: Checked) -> None:
        if not stopped.is_set():
            take(record, result)

    def work() -> None:
        for record, result in Memory().verify(records):
            if stopped.is_set():
                return
            loop.call_soon_threadsafe(hand_over, record, result)

    try:
        await asyncio.wrap_future(background.start(work))
    finally:
        stopped.set()
