"""Accounts."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from starpost.store.tables.columns import new_id


class Account(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    name: str
    name_key: str = Field(unique=True)
    """The name as it is compared: normalised and without case."""
    password_hash: str
    created_at: datetime
