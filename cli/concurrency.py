"""Running a command's coroutine, and running several as one."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Coroutine
from typing import Any, TypeVar

from p2p.net.tasks import supervised

T = TypeVar("T")


def run(work: Coroutine[Any, Any, T]) -> T:
    """Like `asyncio.run`, but `kill` or a closed window tidies up just as Ctrl-C does."""

    async def stoppable() -> T:
        task = asyncio.current_task()
        if task and sys.platform != "win32":
            for stop in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(stop) is not signal.SIG_IGN:  # as under nohup
                    asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
        return await supervised(work)

    try:
        return asyncio.run(stoppable())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None


async def first_of(*rivals: Awaitable[T]) -> T:
    """The result or the failure of whichever ends first. The rest are stopped."""
    tasks = list(map(asyncio.ensure_future, rivals))
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return next(task for task in tasks if task.done()).result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def alongside(work: Awaitable[T], *company: Awaitable[object]) -> T:
    """The result of `work`. Its company may end sooner, is stopped when it ends, and stops it by failing.

    A task group would wrap each failure in a group, and a person must see the one message.
    """

    async def outlast(other: Awaitable[object]) -> T:
        await other
        return await asyncio.Future[T]()

    return await first_of(work, *map(outlast, company))
