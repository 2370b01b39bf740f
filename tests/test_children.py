"""Which child process a job gets."""

import os

from starpost import children
from starpost.play.limits import Job

WHICH_CHILD = Job(os.getpid, (), seconds=60, memory_mb=2048)


async def test_heavy_work_leaves_ordinary_work_the_child_that_it_has_started():
    children.end_idle()
    ordinary = (await children.run(WHICH_CHILD)).result

    heavy = {(await children.run(WHICH_CHILD, heavy=True)).result for _ in range(3)}

    assert len(heavy) == 1
    assert ordinary not in heavy
    assert (await children.run(WHICH_CHILD)).result == ordinary
