"""What signs a client in."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from starpost.store.tables.columns import new_id


class Token(SQLModel, table=True):
    id: str = Field(default_factory=new_id, primary_key=True)
    account_id: str = Field(foreign_key="account.id", index=True)
    digest: bytes = Field(unique=True)
    created_at: datetime
