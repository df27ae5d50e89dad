"""Opening the store, bringing it up to date, and transactions."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from curator.base import state_files
from curator.base.errors import CuratorError
from curator.store.migrations import MIGRATIONS

StoreFailure = sqlite3.Error


def store_path() -> Path:
    return state_files.home() / "curator.db"


class Store:
    """One connection, for one thread. `patience` is how many seconds it waits for another writer."""

    def __init__(self, patience: float = 15.0) -> None:
        path = store_path()
        state_files.make_folder(path.parent)
        if not path.exists():
            os.chmod(path.parent, 0o700)
            # SQLite gives its side files this file's mode. Closing any descriptor of an open store drops its locks,
            # so an existing one is never opened here.
            path.touch(mode=0o600)
        self._connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, *values: Any) -> sqlite3.Cursor:
        return self._connection.execute(sql, values)

    def run_many(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        self._connection.executemany(sql, rows)

    def value(self, sql: str, *values: Any) -> Any:
        row = self.run(sql, *values).fetchone()
        return row[0] if row else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One that is opened inside another belongs to it."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def outside_changes(self) -> int:
        """A number that changes whenever another process commits."""
        return int(self.value("PRAGMA data_version"))

    def integrity_problems(self) -> list[str]:
        return [line for (line,) in self.run("PRAGMA quick_check(5)") if line != "ok"]

    def scrub(self) -> None:
        """Push deletions through the write-ahead log, so that erased text leaves the disk."""
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def _prepare(self) -> None:
        version = self._version()
        for setting in ("foreign_keys = ON", "synchronous = NORMAL", "secure_delete = ON"):
            self.run(f"PRAGMA {setting}")
        if version < len(MIGRATIONS):
            # Switching to WAL does not wait for other connections, so first openers take turns.
            with state_files.lock("migration"):
                self.run("PRAGMA journal_mode = WAL")
                for number in range(self._version(), len(MIGRATIONS)):
                    self._migrate(number)

    def _version(self) -> int:
        version = int(self.value("PRAGMA user_version"))
        if version > len(MIGRATIONS):
            raise CuratorError(
                f"{store_path()} was written by a newer curator (format {version}; this one reads up to "
                f"{len(MIGRATIONS)}). Nothing was changed. Upgrade curator."
            )
        return version

    def _migrate(self, number: int) -> None:
        try:
            self._connection.executescript(
                f"BEGIN IMMEDIATE; {MIGRATIONS[number]}; PRAGMA user_version = {number + 1}; COMMIT;"
            )
        finally:
            self._connection.rollback()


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


def set_aside() -> Path | None:
    """Move a damaged store out of the way. None if another process already has."""
    path = store_path()
    with state_files.lock("migration"):
        if not path.exists() or _is_sound(path):
            return None
        kept = path.with_name(f"curator-damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.db")
        for suffix in ("-wal", "-shm", ""):
            if os.path.exists(f"{path}{suffix}"):
                os.replace(f"{path}{suffix}", f"{kept}{suffix}")
        return kept


def _is_sound(path: Path) -> bool:
    connection = sqlite3.connect(path)
    try:
        return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        return not is_damage(error)
    finally:
        connection.close()


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
