"""However many downloads are under way, they leave most of a gateway's time to other requests."""

import asyncio
from types import SimpleNamespace

import pytest

from starpost.settings import Settings
from starpost.shares import Shares
from starpost_gateway.api import downloads


@pytest.mark.parametrize(
    ("others", "part_of_time"),
    [
        ([], 1 / 3),
        (["me"], 1 / 6),
        ([f"stranger {number}" for number in range(9)], 1 / 30),
        (["one stranger"] * 500, 1 / 6),
    ],
)
async def test_downloads_share_a_third_of_the_time_by_caller(monkeypatch, others, part_of_time):
    rests, over = [], asyncio.Event()

    async def sleep(seconds):
        rests.append(seconds)
        await over.wait()

    monkeypatch.setattr(downloads, "asyncio", SimpleNamespace(sleep=sleep))
    gateway = downloads.Downloads(Shares(Settings()))
    resting = asyncio.gather(*(gateway.rest(payer, 1) for payer in [*others, "me"]))
    asyncio.get_running_loop().call_soon(over.set)
    await resting
    await gateway.rest("me", 1)

    *_, beside_others, alone_again = rests
    assert 1 / (1 + beside_others) == pytest.approx(part_of_time)
    assert alone_again == pytest.approx(2)
