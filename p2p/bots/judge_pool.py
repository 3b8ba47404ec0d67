"""Judging decisions on every core. Run as a program, this module is one worker.

`multiprocessing` would run the caller's main script again in each worker on Windows and macOS, and would
leave its workers behind if the caller were killed. These end when their input does.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

from p2p.bots.bot import BotFailed
from p2p.bots.coach import Judgement, approve, judge, judge_sparingly
from p2p.engine import View
from p2p.i18n import _

CORES = os.cpu_count() or 1

Decisions = Sequence[tuple[View, str]]  # of one deal, in order: each a view, and the move that was made
T = TypeVar("T")


class JudgePool:
    """A worker process for each core, started when first needed, and each fed by a thread."""

    def __init__(self) -> None:
        self._threads, self._own = ThreadPoolExecutor(CORES), threading.local()
        self._workers: list[subprocess.Popen[bytes]] = []

    def submit(self, view: View, played: str) -> Future[Judgement]:
        """Queue a call of `judge_sparingly`. Its future raises `BotFailed` if the worker stops."""
        return self._queue(judge_sparingly, view, played)

    def judge_deals(self, deals: Iterable[Decisions]) -> Iterator[list[Judgement]]:
        """What `submit` gives for each decision, a deal at a time, and sooner. Raises `BotFailed`."""
        unread = ((decisions, self._queue(approve, decisions)) for decisions in deals)
        ahead = deque(islice(unread, CORES))
        while ahead:
            decisions, approving = ahead.popleft()
            approved = zip(decisions, approving.result(), strict=True)
            verdicts = [quick or self._queue(judge, *decision) for decision, quick in approved]
            ahead += islice(unread, 1)
            yield [each.result() if isinstance(each, Future) else each for each in verdicts]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown()
        for worker in self._workers:
            worker.communicate()

    def _queue(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """Queue a call for the next free worker."""
        return self._threads.submit(self._ask, function, arguments)

    def _ask(self, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        """Have this thread's worker make the call."""
        try:
            if not (worker := getattr(self._own, "worker", None)):
                worker = self._own.worker = self._start_worker()
            assert worker.stdin and worker.stdout
            pickle.dump((function, arguments), worker.stdin)
            worker.stdin.flush()
            result: T = pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise BotFailed(_("The coach stopped before it had judged every move.")) from error
        return result

    def _start_worker(self) -> subprocess.Popen[bytes]:
        worker = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],  # `-m` imports from here, so it must not be a stranger's folder
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # a Ctrl-C that the player takes back spares it
        )
        self._workers.append(worker)
        return worker


def _work() -> None:
    """Make each call that comes on standard input, until that ends."""
    with suppress(EOFError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(function(*arguments), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
