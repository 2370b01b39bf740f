"""Ties a write to its idempotency key, in whichever service it commits."""

from typing import Self

import msgspec
from sqlmodel import update

from starpost.errors import ApiError
from starpost.store.queries import Writer
from starpost.store.tables.keyed_calls import KeyedCall


class KeyedAttempt(msgspec.Struct):
    account_id: str
    key: str
    attempt: str


class Answer(msgspec.Struct):
    result: msgspec.Raw = msgspec.Raw(b"null")
    headers: dict[str, str] = {}
    refusal: tuple[int, str, str] | None = None

    @classmethod
    def of(cls, result: object, headers: dict[str, str] | None = None) -> Self:
        return cls(msgspec.Raw(msgspec.json.encode(result)), headers or {})


class InProgress(ApiError):
    def __init__(self) -> None:
        why = "A request with this key is still being carried out. Send it again in a moment."
        super().__init__(409, "request_in_progress", why, retry_after=1)


async def change(db: Writer, attempt: KeyedAttempt, **values: object) -> bool:
    """False if another attempt has the key by now."""
    own = update(KeyedCall).filter_by(**msgspec.structs.asdict(attempt))
    return bool((await db.execute(own.values(**values))).rowcount)


async def mark(db: Writer, attempt: KeyedAttempt | None, answer: Answer | None = None) -> None:
    """Ends each transaction of a call, and undoes it if a later attempt has taken the key over."""
    known = {"answer": msgspec.json.encode(answer)} if answer else {}
    if attempt and not await change(db, attempt, wrote=True, **known):
        raise InProgress
