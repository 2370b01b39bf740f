"""A payer's reads take turns at a gateway."""

import asyncio

from starpost_gateway.api.reads_in_hand import AT_ONCE, ReadsInHand, until_answered


class Request:
    """It asks for a turn twice, as two fields of a query do, and stays open after answering."""

    def __init__(self, reads, payer):
        self.has_turn, self.may_answer = False, asyncio.Event()
        self.task = asyncio.create_task(self._run(reads, payer))

    async def _run(self, reads, payer):
        with until_answered(asyncio.Queue().put) as answer:
            await asyncio.gather(reads.wait_for_turn(payer), reads.wait_for_turn(payer))
            self.has_turn = True
            await self.may_answer.wait()
            await answer({"type": "http.response.start"})
            await asyncio.Future()


async def with_turns(requests):
    for _ in range(10):
        await asyncio.sleep(0)
    return [each.has_turn for each in requests]


async def test_a_read_waits_until_one_of_its_payers_others_answers_or_is_given_up():
    reads = ReadsInHand()
    first = [Request(reads, "ann") for _ in range(AT_ONCE)]
    later = [Request(reads, "ann"), Request(reads, "ann"), Request(reads, "bob")]
    assert all(await with_turns(first))
    assert await with_turns(later) == [False, False, True]

    first[0].may_answer.set()
    assert await with_turns(later) == [True, False, True]

    first[1].task.cancel()
    assert await with_turns(later) == [True, True, True]
    for each in first + later:
        each.task.cancel()
