"""Why the store could not be used, in words that name the remedy."""

import sqlite3

from curator.base.state_files import store_path

StoreFailure = sqlite3.Error


class Damaged(sqlite3.DatabaseError):
    """Damage that curator has noticed before SQLite ran into it."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


class DamagedMidway(Damaged):
    """Met by a command that had begun something which it must not do twice."""


class Replaced(Damaged):
    """Another process has rebuilt the store, and this connection is still to the old file."""


def is_damage(error: BaseException) -> bool:
    # Python gives this one no code. curator stores no text that is not UTF-8.
    is_garbled = isinstance(error, sqlite3.OperationalError) and str(error).startswith("Could not decode to UTF-8")
    return is_garbled or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_unwritable(error: BaseException) -> bool:
    return _code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)


def explain_failure(error: sqlite3.Error) -> str:
    path = store_path()
    if isinstance(error, Replaced):
        return f"{path} was damaged, and has been rebuilt meanwhile. Quit, and start curator again."
    if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return f"{path} is locked by another program. Close that program and try again."
    if getattr(error, "sqlite_errorname", "").startswith(
        ("SQLITE_IOERR_SHMMAP", "SQLITE_IOERR_SHMLOCK", "SQLITE_IOERR_LOCK")
    ):
        return f"{path} cannot be locked or shared, as on a network file system. Set CURATOR_HOME to a local folder."
    if _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return f"Cannot write {path}: {error}. The disk may be full; free some space and try again."
    if is_unwritable(error):
        return f"Cannot write {path}: {error}. Make its folder writable, or set CURATOR_HOME to one that is."
    return f"{path}: {error}. Run `curator doctor`, which repairs a damaged store."


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
