"""Running a table: its arithmetic and its disk in a worker thread, so that screens and links never wait."""

import asyncio
import time
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread

from p2p.device.storage import Storage
from p2p.net.wakeup import Wakeup
from p2p.table.auto_voter import AutoVoter
from p2p.table.outbox import Output
from p2p.table.table import Table

TICK = 0.25  # seconds
LAST_WORD = 2.0  # seconds for which closing waits for the jobs in hand

Job = Callable[[float], object]  # something to do to the table; it is given the time


class Worker:
    """Runs one table, in rounds. Between two, while `report` runs, the table is at rest and safe to read."""

    def __init__(self, table: Table, storage: Storage | None, report: Callable[[Output], None]) -> None:
        self.auto_voter: AutoVoter | None = None
        self._table, self._storage, self._report = table, storage, report
        self._jobs: list[Job] = []
        self._taken, self._reported = Wakeup(), Wakeup()
        self._resting = self._closed = False
        self._fault: BaseException | None = None
        # A bare thread, since an executor makes a future and takes several locks for every short round.
        self._rounds: SimpleQueue[list[Job] | None] = SimpleQueue()
        self._thread: Thread | None = None

    def post(self, job: Job) -> None:
        """Queue a job for the next round, which begins at once if the table is at rest."""
        if not self._closed:
            self._jobs.append(job)
            self._begin_round()

    async def hand_over(self, job: Job) -> None:
        """Post a job, and wait until it has been taken up."""
        self.post(job)
        if self._jobs:
            await self._taken.wait()

    async def drain(self) -> None:
        """Wait until every job so far has been done and reported."""
        if self._thread:
            await self._reported.wait_for(
                lambda: self._fault or (self._resting and not self._jobs), LAST_WORD
            )

    async def run(self) -> None:
        """Run rounds until cancelled, or until something cannot be stored.

        Nothing is sent that was not stored. A job begins a round at once, and the `TICK` is the table's
        clock, for its heartbeats and timeouts.
        """
        self._thread = Thread(target=self._work, args=[asyncio.get_running_loop()], name="table", daemon=True)
        self._thread.start()
        self._resting = True
        while not self._fault:
            self._begin_round()
            await asyncio.sleep(TICK)
        raise self._fault

    async def close(self) -> None:
        """Stop the thread. The seat's lock is kept until the last round is on disk."""
        self._closed, self._resting, self._jobs = True, False, []
        self._taken.notify()
        self._rounds.put(None)
        await asyncio.to_thread(self._put_away)

    def _put_away(self) -> None:
        """Wait for the thread and close the files. The secrets go if there is nothing to resume."""
        if self._thread:
            self._thread.join()
        table, storage = self._table, self._storage
        if storage:
            try:
                if (table.log.ended or table.is_full or not table.has_seat) and not self._fault:
                    storage.forget_secrets()
            finally:
                storage.close()

    def _begin_round(self) -> None:
        """Give the thread every job that is waiting, unless a round is under way."""
        if self._resting:
            self._resting, jobs, self._jobs = False, self._jobs, []
            self._taken.notify()
            self._rounds.put(jobs)

    def _work(self, loop: asyncio.AbstractEventLoop) -> None:
        """The thread's loop: run each round, and pass its outcome to the event loop."""
        while (jobs := self._rounds.get()) is not None:
            outcome: Output | Exception
            try:
                outcome = self._round(jobs)
            except Exception as fault:
                outcome = fault
            if not self._closed:
                loop.call_soon_threadsafe(self._end_round, outcome)

    def _end_round(self, outcome: Output | Exception) -> None:
        """Report a round on the event loop, and begin another if there is more to do."""
        if self._closed:
            return
        try:
            if isinstance(outcome, Exception):
                raise outcome
            self._report(outcome)
        except Exception as fault:
            self._fault = fault
            return
        self._resting = True
        self._reported.notify()
        if self._jobs or self._table.to_write:
            self._begin_round()

    def _round(self, jobs: list[Job]) -> Output:
        """Do the jobs, let the table act, and store what comes of it."""
        table, known = self._table, len(self._table.log.items)
        for job in jobs:
            job(time.monotonic())
        now = time.monotonic()
        table.tick(now)
        if self.auto_voter:
            self.auto_voter.consider(table, now)
        # A move that has just come in is shown and passed on before any proof of our own is begun.
        if len(table.log.items) == known:
            table.act(now)
        output = table.take()
        if self._storage:
            self._storage.write(output)
            # Until the others have finished too, a crash could leave them waiting for this device's seed.
            if table.settled and table.have_finished(table.log.keys(*table.log.lineup.present)):
                self._storage.forget_secrets()
        return output
