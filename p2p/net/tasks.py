"""Background work that stops together, and that cannot fail in silence."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_VITAL = "A vital task failed"
_log = logging.getLogger("fourhand.tasks")


class Tasks:
    """A set of background tasks.

    Unlike a task group, it outlives the call that started a task.

    The three ways to begin one differ in who hears of its exception.
    """

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Work that the program cannot do without. Its exception ends whatever is `supervised`."""
        task = self.attempt(work)
        task.add_done_callback(_raise_alarm)
        return task

    def isolate(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Work on what a stranger sent. Its exception is only logged, so no stranger can stop the program."""
        task = self.attempt(work)
        task.add_done_callback(_log_fault)
        return task

    def attempt(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Work whose outcome the caller will read, exception and all."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def stop(self) -> None:
        stopping = list(self._running)
        for task in stopping:
            task.cancel()
        await asyncio.gather(*stopping, return_exceptions=True)


async def supervised(work: Coroutine[Any, Any, T]) -> T:
    """Run `work`. If a task begun by `Tasks.start` fails meanwhile, cancel it and raise that exception."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    faults: list[BaseException] = []

    def hear(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if context["message"] == _VITAL and not faults:
            faults.append(context["exception"])
            task.cancel()
        else:
            loop.default_exception_handler(context)

    earlier = loop.get_exception_handler()
    loop.set_exception_handler(hear)
    try:
        return await work
    finally:
        loop.set_exception_handler(earlier)
        if faults:
            raise faults[0]


def _raise_alarm(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (fault := task.exception()):
        task.get_loop().call_exception_handler({"message": _VITAL, "exception": fault})


def _log_fault(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (fault := task.exception()):
        _log.error("a task failed, and the rest go on", exc_info=fault)
