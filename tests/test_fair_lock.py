"""SQLite's one writer goes to whoever has had least of its time."""

import asyncio
from types import SimpleNamespace

import pytest

from starpost.shares import Payer, payer
from starpost.store.fair_lock import FairLock


@pytest.fixture
def rig():
    """`write` holds the lock for so many seconds of a clock that only it moves."""
    rig = SimpleNamespace(now=0, order=[])
    rig.lock = FairLock(60, lambda: rig.now)

    async def write(name, seconds, times=1):
        payer.set(name and Payer(name))
        for _ in range(times):
            async with rig.lock.held():
                rig.order.append(name)
                await asyncio.sleep(0)
                rig.now += seconds

    rig.write = write
    return rig


async def test_a_payer_who_has_not_written_of_late_goes_before_those_who_have(rig):
    greedy = asyncio.gather(*(rig.write(f"greedy {n}", 0.1, times=5) for n in range(10)))
    while len(rig.order) < 10:  # noqa: ASYNC110
        await asyncio.sleep(0)

    await rig.write("ordinary", 0.01)
    await greedy

    assert rig.order.index("ordinary") == 10


async def test_payers_get_equal_time(rig):
    costs = {"slow": 0.1, "other": 0.1, "quick": 0.01, "as quick": 0.01}

    await asyncio.gather(*(rig.write(name, cost, times=40) for name, cost in costs.items()))

    first = rig.order[:44]
    assert max(first.count("slow"), first.count("other")) <= 3
    assert min(first.count("quick"), first.count("as quick")) >= 18


async def test_the_host_cannot_close_a_step_ahead_of_a_save_that_is_waiting(rig):
    await asyncio.create_task(rig.write("player", 0.2))

    await asyncio.gather(*(rig.write(name, 0.01) for name in ("stranger", "player", None)))

    assert rig.order == ["player", "stranger", "player", None]


@pytest.mark.parametrize("when", ["waiting", "just handed the lock"])
async def test_a_waiter_that_gives_up_passes_its_turn_on(rig, when):
    async with rig.lock.held():
        leaving, staying = (asyncio.create_task(rig.write(name, 0)) for name in ("a", "b"))
        await asyncio.sleep(0)
        if when == "waiting":
            leaving.cancel()
    leaving.cancel()

    await staying
    await rig.write("c", 0)
    assert rig.order == ["b", "c"]


async def test_a_wait_has_a_limit():
    lock = FairLock(0)

    async with lock.held():
        with pytest.raises(TimeoutError):
            await lock.held().__aenter__()
