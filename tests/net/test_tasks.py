import asyncio
import logging

import pytest

from p2p.net.code import Code
from p2p.net.network import Address
from p2p.net.tasks import Tasks, start_task, supervised
from p2p.trace import tracing


async def fail(words="the listener broke"):
    raise RuntimeError(words)


def test_a_vital_task_that_fails_stops_the_program_tidily():
    tidied = []

    async def program():
        start_task(fail())
        try:
            await asyncio.sleep(60)
        finally:
            tidied.append(True)

    with pytest.raises(RuntimeError, match="the listener broke"):
        asyncio.run(supervised(program()))
    assert tidied


def test_with_no_supervisor_the_fault_is_logged(caplog):
    async def program():
        await asyncio.wait([start_task(fail())])

    asyncio.run(program())
    assert "the listener broke" in caplog.text


def test_a_strangers_task_is_logged_and_an_attempt_is_its_callers_business(caplog):
    async def program():
        tasks = Tasks()
        tasks.start(asyncio.sleep(60))
        await asyncio.wait([tasks.isolate(fail("junk"))])
        with pytest.raises(RuntimeError):
            await tasks.attempt(fail("expected"))
        await tasks.stop()
        return "finished"

    assert asyncio.run(supervised(program())) == "finished"
    assert [str(record.exc_info[1]) for record in caplog.records] == ["junk"]


def test_an_owner_that_takes_its_tasks_failures_is_told_and_the_program_goes_on():
    async def program():
        told = []
        await asyncio.wait([Tasks(on_failure=told.append).start(fail("the bot broke"))])
        return list(map(str, told))

    assert asyncio.run(supervised(program())) == ["the bot broke"]


def test_a_trace_says_what_and_where_and_holds_no_secret(tmp_path):
    log, code = logging.getLogger("fourhand.test"), Code("42518907")
    with tracing(path := tmp_path / "traces" / "one.log"):
        log.debug("dialled %s, %d times", Address("10.0.0.5", 9), 3)
        log.info("%s %r %s", b"SECRET", [b"SECRET"], code)
        log.info("%(seed)s", {"seed": b"SECRET"})
        log.info("a name: %s", "Bo\nforged\x1b[2J")
        logging.getLogger("aiohttp").error("GET /SECRET")
        try:
            asyncio.run(fail("SECRET"))
        except RuntimeError:
            log.exception("stopped")
    log.error("too late")
    trace = path.read_text(encoding="utf-8")
    assert "dialled (10.0.0.5, 9), 3 times" in trace and "aiohttp: ERROR at net/test_tasks.py" in trace
    assert "<RuntimeError>\n    in fail at net/test_tasks.py" in trace
    assert not any(word in trace for word in ("SECRET", str(code), "\nforged", "\x1b", "too late"))
