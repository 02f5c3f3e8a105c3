"""Database failures, sorted by what the caller can do about them."""

import sqlite3

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError

from newstext.errors import HeadwireError

_SQLITE_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_SQLITE_UNUSABLE = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_READONLY,
)
_POSTGRESQL_DISK_FULL = "53100"
_POSTGRESQL_NOT_ALLOWED = "42501"


class ServiceAway(HeadwireError):
    """The database or the broker does not answer now; the same call may work later."""


class DiskFull(HeadwireError):
    pass


def explain(error: DBAPIError, database: str) -> HeadwireError | None:
    """The error in the user's terms, or None if it is a fault of the program."""
    cause = str(error.orig).partition("\n")[0]
    sqlite_code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
    state = getattr(error.orig, "sqlstate", None)
    # SQLite reports a full disk as an I/O error when it is the WAL's index that cannot grow.
    if sqlite_code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or state == _POSTGRESQL_DISK_FULL:
        return DiskFull(
            f"the disk of {database} is full or failing ({cause}). Nothing stored is lost: "
            "free some space and start again"
        )
    if sqlite_code in _SQLITE_UNUSABLE or state == _POSTGRESQL_NOT_ALLOWED:
        return HeadwireError(f"cannot use {database}: {cause}")
    lost = error.connection_invalidated or isinstance(error, OperationalError | InterfaceError)
    if sqlite_code in _SQLITE_BUSY or (lost and not sqlite_code):
        return ServiceAway(f"the database {database} is not available: {cause}")
    return None
