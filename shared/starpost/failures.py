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
    # A `Prepared` statement raises the driver's own errors, which SQLAlchemy has not translated.
    asyncpg.InterfaceError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.PostgresSystemError,
    asyncpg.LockNotAvailableError,
    asyncpg.TransactionRollbackError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    # Raised when the server has ended the session, but the socket is not yet closed.
    asyncpg.InternalClientError,
)
_FULL, _READ_ONLY = "The database's disk is full.", "The database takes no writes."
_UNWRITABLE = "The database's disk cannot be written to."
STORAGE_FAULTS = (_FULL, _READ_ONLY, _UNWRITABLE)
_BUSY = "The database is too busy."
_CAUSES = {
    asyncpg.DiskFullError.sqlstate: _FULL,
    asyncpg.ReadOnlySQLTransactionError.sqlstate: _READ_ONLY,
    asyncpg.LockNotAvailableError.sqlstate: _BUSY,
    "SQLITE_FULL": _FULL,
    "SQLITE_READONLY": _READ_ONLY,
    "SQLITE_IOERR_WRITE": _UNWRITABLE,
    "SQLITE_BUSY": _BUSY,
}
"""By PostgreSQL's SQLSTATE, or the name of SQLite's error."""


def is_outage(failure: BaseException) -> bool:
    """Whether a server was out of reach, so that the same work may succeed later."""
    if isinstance(failure, _OUTAGES) or getattr(failure, "connection_invalidated", False):
        return True
    # SQLAlchemy wraps the driver's error, twice.
    wrapped = getattr(failure, "orig", None)
    return wrapped is not None and is_outage(wrapped)


def may_pass(failure: BaseException) -> bool:
    """Whether a process that meets this as it starts should wait, and not exit for a setting."""
    if isinstance(failure, OSError):
        return isinstance(failure, ConnectionError | TimeoutError)
    from_sqlite = hasattr(getattr(failure, "orig", None), "sqlite_errorname")
    return is_outage(failure) and not from_sqlite


def cause_of(outage: BaseException) -> str:
    """What is wrong with the database, in a sentence that anybody may be shown."""
    raised = getattr(outage, "orig", None) or outage
    code = getattr(raised, "sqlstate", None) or getattr(raised, "sqlite_errorname", "")
    return _CAUSES.get(str(code), "The database is out of reach.")


def log_failure(logger: logging.Logger, what: str, failure: BaseException) -> None:
    """Logs a failure. An outage causes many a second, so it gets one line and no traceback."""
    if is_outage(failure):
        logger.warning("%s met an outage: %r", what, failure)
    else:
        logger.error("%s failed", what, exc_info=failure)


def explain(failure: BaseException) -> ApiError:
    if isinstance(failure, ApiError):
        return failure
    if is_outage(failure):
        log.warning("%s %r", cause_of(failure), failure)
        return unavailable(f"{cause_of(failure)} Try again.")
    log.error("a request failed", exc_info=failure)
    return internal()
