"""Sheets and reports can outgrow a NATS message. Those travel through the database."""

from datetime import UTC, datetime, timedelta

from sqlmodel import col, delete

from starpost.store.database import Store
from starpost.store.tables import Parcel

_INLINE, _STORED = b"=", b"@"
_ABANDONED_AFTER = timedelta(minutes=10)


async def wrap(store: Store, data: bytes, largest: int) -> bytes:
    if len(data) < largest:
        return _INLINE + data
    parcel = Parcel(data=data, created_at=datetime.now(UTC))
    async with store.writing() as db:
        abandoned = col(Parcel.created_at) < parcel.created_at - _ABANDONED_AFTER
        await db.execute(delete(Parcel).where(abandoned))
        await db.add(parcel)
    return _STORED + parcel.id.encode()


async def unwrap(store: Store, message: bytes) -> bytes:
    if message.startswith(_INLINE):
        return message[1:]
    collect = delete(Parcel).where(col(Parcel.id) == message[1:].decode())
    async with store.writing() as db:
        return (await db.execute(collect.returning(col(Parcel.data)))).scalar_one()
