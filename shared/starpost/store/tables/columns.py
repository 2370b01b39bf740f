"""What the tables have in common."""

import secrets
from enum import StrEnum
from typing import Any

from sqlalchemy import Enum
from sqlmodel import SQLModel

SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}


def new_id() -> str:
    return secrets.token_hex(10)


def by_name(kind: type[StrEnum]) -> Any:
    """The column type of an enum: plain text, so that a new member needs no migration."""
    return Enum(kind, native_enum=False, length=32)
