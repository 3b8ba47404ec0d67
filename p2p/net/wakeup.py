"""Waiting for something that another part of this program changes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


class Wakeup:
    """A condition variable with no lock, for one event loop.

    `asyncio.Condition` can be notified only under its lock, which a plain callback cannot wait for.
    """

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def notify(self) -> None:
        """Wake whoever is waiting now. Nothing is remembered for whoever waits later."""
        self._event.set()
        self._event.clear()

    async def wait(self) -> None:
        """Wait for the next `notify`."""
        await self._event.wait()

    async def wait_for(self, predicate: Callable[[], T], timeout: float | None = None) -> T:
        """Wait until `predicate` is true or the time is up, and return its last answer.

        It is asked at once, and again after each `notify`.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not (answer := predicate()):
                    await self.wait()
                return answer
        return predicate()
