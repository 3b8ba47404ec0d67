"""Background work that stops together, and that cannot fail in silence.

A `TaskGroup` will not do for work that an object owns. It cancels every task at the first failure, whereas
a room that is closing needs its clock and its links until it has said goodbye.
"""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

_VITAL = "A vital task failed"
_log = logging.getLogger("fourhand.tasks")


def start_task(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Start one task, for the caller to hold and cancel. Its exception ends whatever is `supervised`."""
    return Tasks().start(work)


class Tasks:
    """A set of background tasks. The three ways to start one differ in who hears of its exception."""

    def __init__(self, on_failure: Callable[[BaseException], None] | None = None) -> None:
        self._on_failure = on_failure or _raise_alarm
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start vital work. Its exception goes to `on_failure`, or else ends whatever is `supervised`."""
        task = self.attempt(work)
        task.add_done_callback(partial(_report_failure, self._on_failure))
        return task

    def isolate(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start work whose exception is only logged, so that nothing a stranger sends stops the program."""
        task = self.attempt(work)
        task.add_done_callback(partial(_report_failure, _log_fault))
        return task

    def attempt(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Start work whose outcome the caller will read, exception and all."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def stop(self) -> None:
        """Cancel every task, and wait until each has ended."""
        stopping = list(self._running)
        for task in stopping:
            task.cancel()
        await asyncio.gather(*stopping, return_exceptions=True)


async def supervised(work: Coroutine[Any, Any, T]) -> T:
    """Run `work`. If a vital task fails meanwhile, cancel it and raise that exception."""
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


def _report_failure(tell: Callable[[BaseException], None], task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (fault := task.exception()):
        tell(fault)


def _raise_alarm(fault: BaseException) -> None:
    """Hand a fault to the loop's exception handler, which is `supervised`'s or else only logs it."""
    asyncio.get_running_loop().call_exception_handler({"message": _VITAL, "exception": fault})


def _log_fault(fault: BaseException) -> None:
    _log.error("a task failed, and the rest go on", exc_info=fault)
