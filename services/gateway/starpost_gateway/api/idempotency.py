"""Makes a write safe to send again: a repeat under the same key gets the first answer.

Each transaction of a keyed call also marks the key's row, and fails if a later attempt has taken
the key over. So whatever crashes, the row says whether the call may be run again.
"""

import asyncio
import contextlib
import copy
import dataclasses
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import timedelta
from typing import Annotated, Any

import msgspec
from pydantic import Field
from sqlmodel import col, delete, update

from starpost.errors import ApiError, conflict, invalid
from starpost.host import Host
from starpost.store.database import Store
from starpost.store.queries import Writer
from starpost.store.tables.columns import new_id
from starpost.store.tables.keyed_calls import KeyedCall
from starpost_gateway.api.callers import Caller

KEPT_FOR = timedelta(hours=24)
ABANDONED_AFTER = timedelta(seconds=30)
_WAIT_SECONDS = 5
_LOOK_EVERY = 0.1

Key = Annotated[str, Field(min_length=1, max_length=255)]
ABOUT_KEY = "Any text that is new for each write, such as a UUID. A repeat gets the first answer."


class _Answer(msgspec.Struct):
    result: msgspec.Raw = msgspec.Raw(b"null")
    headers: dict[str, str] = {}
    refusal: tuple[int, str, str] | None = None


class _InProgress(ApiError):
    def __init__(self) -> None:
        why = "A request with this key is still being carried out. Send it again in a moment."
        super().__init__(409, "request_in_progress", why, retry_after=1)


async def once(
    caller: Caller, key: str, asked: object, work: Callable[[Caller], Awaitable[Any]], returns: Any
) -> Any:
    """The result of the work, or what it was when the key was first used."""
    call = KeyedCall(
        account_id=caller.account_id,
        key=key,
        fingerprint=hashlib.sha256(msgspec.json.encode(asked, order="sorted")).hexdigest(),
        attempt=new_id(),
        began_at=caller.host.now(),
    )
    if earlier := await _claim_patiently(caller.host, call):
        caller.headers |= earlier.headers | {"Idempotent-Replayed": "true"}
        if earlier.refusal:
            raise ApiError(*earlier.refusal)
        return msgspec.json.decode(earlier.result, type=returns)
    try:
        result = await work(_marking(caller, call))
    except Exception as failure:
        if isinstance(failure, ApiError) and failure.status < 500 and not failure.retry_after:
            refusal = (int(failure.status), failure.code, failure.detail)
            await _keep(caller.host, call, _Answer(refusal=refusal))
        else:
            await _abandon(caller.host, call)
        raise
    answer = _Answer(msgspec.Raw(msgspec.json.encode(result)), caller.headers)
    await _keep(caller.host, call, answer)
    return result


async def forget_old_keys(host: Host) -> None:
    async with host.store.writing() as db:
        await db.execute(delete(KeyedCall).where(col(KeyedCall.began_at) < host.now() - KEPT_FOR))


async def _claim_patiently(host: Host, call: KeyedCall) -> _Answer | None:
    for _ in range(int(_WAIT_SECONDS / _LOOK_EVERY)):
        with contextlib.suppress(_InProgress):
            return await _claim(host, call)
        await asyncio.sleep(_LOOK_EVERY)
    raise _InProgress


async def _claim(host: Host, call: KeyedCall) -> _Answer | None:
    """The earlier answer, or None if the key is now this attempt's."""
    async with host.store.writing() as db:
        await db.add(call, if_absent=True)
        first = await db.lock(KeyedCall, account_id=call.account_id, key=call.key)
        if first is None:
            raise _InProgress
        if first.attempt == call.attempt:
            return None
        age = host.now() - first.began_at
        if age < KEPT_FOR:
            if first.fingerprint != call.fingerprint:
                why = "This key has been used for another request. Each write needs a new one."
                raise invalid("idempotency_key_reused", why)
            if first.answer:
                return msgspec.json.decode(first.answer, type=_Answer)
            if age < ABANDONED_AFTER:
                raise _InProgress
            if first.wrote:
                why = "The request took effect, but its answer was lost. Read what it changed."
                raise conflict("answer_lost", why)
        await db.update(first, KeyedCall, **call.model_dump(exclude={"account_id", "key"}))
    return None


async def _set(db: Writer, call: KeyedCall, **values: object) -> bool:
    """False if another attempt has the key by now."""
    own = {"account_id": call.account_id, "key": call.key, "attempt": call.attempt}
    return bool((await db.execute(update(KeyedCall).filter_by(**own).values(**values))).rowcount)


async def _keep(host: Host, call: KeyedCall, answer: _Answer) -> None:
    async with host.store.writing() as db:
        await _set(db, call, answer=msgspec.json.encode(answer))


async def _abandon(host: Host, call: KeyedCall) -> None:
    """So that a repeat need not wait to find out that this attempt is over."""
    async with host.store.writing() as db:
        await _set(db, call, began_at=call.began_at - ABANDONED_AFTER)


class _MarkingStore(Store):
    def __init__(self, store: Store, call: KeyedCall) -> None:
        vars(self).update(vars(store))
        self._call = call

    @contextlib.asynccontextmanager
    async def writing(self) -> AsyncIterator[Writer]:
        async with super().writing() as db:
            yield db
            if not await _set(db, self._call, wrote=True):
                raise _InProgress


def _marking(caller: Caller, call: KeyedCall) -> Caller:
    gateway = copy.copy(caller.gateway)
    gateway.host = dataclasses.replace(caller.host, store=_MarkingStore(caller.host.store, call))
    return dataclasses.replace(caller, gateway=gateway)
