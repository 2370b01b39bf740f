"""Who gets a child process next, and who is refused."""

import asyncio

import pytest

from starpost import fair_queue
from starpost.errors import ApiError
from starpost.fair_queue import FairQueue, Turns
from starpost.settings import Settings
from starpost.shares import Payer, Shares, payer


class Scene:
    """Two places, a clock that stands still, and jobs that run until they are told to stop."""

    def __init__(self, **queueing):
        self.now, self.running, self.tasks = 0, [], []
        self.shares = Shares(Settings(), lambda: self.now)
        self.queue = FairQueue(self.shares, places=2, **queueing)

    async def start(self, name, expected=0, times=1):
        async def job():
            async with self.queue.place(Payer(name, expected)):
                self.running.append((name, stop := asyncio.Event()))
                await stop.wait()

        self.tasks += [asyncio.create_task(job()) for _ in range(times)]
        return await self.settled()

    async def finish_first(self, cost=0):
        name, stop = self.running.pop(0)
        self.shares.charge(name, cost)
        stop.set()
        return await self.settled()

    async def settled(self):
        for _ in range(100):
            await asyncio.sleep(0)
        return [name for name, _ in self.running]

    def refusals(self):
        return [task.exception() for task in self.tasks if task.done() and task.exception()]


@pytest.fixture
async def scene():
    yield (made := Scene())
    for task in made.tasks:
        task.cancel()
    await asyncio.gather(*made.tasks, return_exceptions=True)


async def test_one_payer_never_has_every_place(scene):
    assert await scene.start("greedy", times=16) == ["greedy"]
    assert await scene.start("player") == ["greedy", "player"]


async def test_many_heavy_payers_take_turns_and_leave_a_place_free(scene):
    for name in "abc":
        await scene.start(name, expected=2, times=3)

    assert [await scene.finish_first() for _ in range(3)] == [["b"], ["c"], ["a"]]
    assert await scene.start("player") == ["a", "player"]


async def test_a_payer_who_has_used_much_is_heavy_whatever_it_sends(scene):
    for name in "ab":
        scene.shares.charge(name, 10)
        await scene.start(name)

    assert await scene.start("player") == ["a", "player"]


async def test_work_in_hand_counts_before_it_is_done(scene):
    await scene.start("greedy", expected=4, times=16)

    assert [(each.status, each.retry_after) for each in scene.refusals()] == [(429, 8)] * 8


async def test_jobs_that_wait_are_refused_once_those_ahead_have_used_the_share(scene):
    await scene.start("greedy", times=3)

    assert await scene.finish_first(cost=31) == []
    assert len(scene.refusals()) == 2


async def test_a_debt_is_paid_off_by_the_time_that_the_refusal_names(scene):
    scene.shares.charge("greedy", 40)
    with pytest.raises(ApiError) as refused:
        scene.shares.admit("greedy")
    scene.shares.admit("greedy", bursts=2)

    scene.now += refused.value.retry_after

    assert await scene.start("greedy") == ["greedy"]


async def test_a_payer_with_many_writes_waiting_lets_another_go_between():
    turns, writer, order = Turns(places=1, seconds=60), asyncio.Lock(), []

    async def write(name):
        payer.set(Payer(name))
        async with turns.of_payer(), writer:
            order.append(name)
            await asyncio.sleep(0)

    await asyncio.gather(*map(write, ["greedy"] * 20 + ["other"]))

    assert order.index("other") == 1


@pytest.mark.parametrize(("stall_part", "status"), [(0.2, 503), (1e9, 429)])
async def test_a_wait_in_vain_is_the_payers_fault_only_if_no_write_has_stalled(
    monkeypatch, stall_part, status
):
    monkeypatch.setattr(fair_queue, "STALL_PART_OF_WAIT", stall_part)
    turns = Turns(places=1, seconds=0.01)
    payer.set(Payer("ann"))

    async with turns.of_payer():
        with pytest.raises(ApiError) as refused:
            await turns.of_payer().__aenter__()

    assert refused.value.status == status
