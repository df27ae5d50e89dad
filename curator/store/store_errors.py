"""Why the store could not be used, in words that name the remedy."""

import sqlite3

from curator.base.state_files import store_path

StoreFailure = sqlite3.Error


def is_damage(error: BaseException) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_unwritable(error: BaseException) -> bool:
    return _code(error) in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)


def explain_failure(error: sqlite3.Error) -> str:
    path = store_path()
    if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return f"{path} is locked by another program. Close that program and try again."
    if _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return f"Cannot write {path}: {error}. The disk may be full; free some space and try again."
    if is_unwritable(error):
        return f"Cannot write {path}: {error}. Make its folder writable, or set CURATOR_HOME to one that is."
    return f"{path}: {error}. Run `curator doctor`."


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
