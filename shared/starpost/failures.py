"""Turns any exception into what the caller may be told."""

import logging

import asyncpg
from sqlalchemy import exc

from starpost.errors import ApiError, internal, unavailable

log = logging.getLogger(__name__)

_OUTAGES = (
    OSError,
    exc.TimeoutError,
    exc.OperationalError,
    exc.InterfaceError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.TooManyConnectionsError,
)


def explain(failure: BaseException) -> ApiError:
    if isinstance(failure, ApiError):
        return failure
    if isinstance(failure, _OUTAGES) or getattr(failure, "connection_invalidated", False):
        log.warning("the database is out of reach: %r", failure)
        return unavailable("The database is out of reach. Try again.")
    log.error("a request failed", exc_info=failure)
    return internal()
