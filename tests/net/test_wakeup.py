import asyncio

import pytest

from p2p.net.wakeup import Wakeup


async def settle():
    for _ in range(3):
        await asyncio.sleep(0)


def test_it_wakes_all_who_wait_and_nobody_who_comes_later():
    async def program():
        wakeup = Wakeup()
        early = [asyncio.create_task(wakeup.wait()) for _ in range(2)]
        await settle()
        wakeup.notify()
        late = asyncio.create_task(wakeup.wait())
        await settle()
        return [task.done() for task in (*early, late)]

    assert asyncio.run(program()) == [True, True, False]


def test_a_wait_outlasts_a_false_alarm_and_gives_the_predicates_answer():
    async def program():
        wakeup, found = Wakeup(), {}
        waiting = asyncio.create_task(wakeup.wait_for(lambda: found.get("Bo")))
        for name in ("Asha", "Bo"):
            await settle()
            assert not waiting.done()
            found[name] = f"{name}'s table"
            wakeup.notify()
        assert await waiting == "Bo's table"
        assert await wakeup.wait_for(lambda: found.get("Asha")) == "Asha's table"
        assert await wakeup.wait_for(lambda: found.get("Cy"), timeout=0) is None

    asyncio.run(program())


def test_a_cancellation_is_not_lost_in_a_wakeup_that_comes_with_it():
    async def program():
        wakeup, changes = Wakeup(), []
        waiting = asyncio.create_task(wakeup.wait_for(lambda: changes, timeout=60))
        await settle()
        changes.append("one")
        wakeup.notify()
        waiting.cancel()
        await asyncio.wait([waiting])
        return waiting.cancelled()

    assert asyncio.run(program())


def test_a_predicates_own_timeout_is_not_taken_for_the_waits():
    def fail():
        raise TimeoutError("the disk")

    with pytest.raises(TimeoutError, match="the disk"):
        asyncio.run(Wakeup().wait_for(fail))
