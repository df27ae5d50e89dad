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
from curator.store.store_errors import is_damage


class Store:
    """One connection, for one thread. `patience` is how many seconds it waits for another writer."""

    def __init__(self, patience: float = 15.0) -> None:
        path = state_files.store_path()
        state_files.make_folder(path.parent)
        if not path.exists():
            os.chmod(path.parent, 0o700)
            # SQLite gives its side files this file's mode. Closing any descriptor of an open store drops its locks,
            # so an existing one is never opened here.
            path.touch(mode=0o600)
        self._changed_projects: set[int | None] = set()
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

    def note_change(self, project: int | None) -> None:
        """Say that this connection changed something of a project's. None is what all projects share."""
        self._changed_projects.add(project)

    def pop_changed_projects(self) -> set[int | None]:
        changed, self._changed_projects = self._changed_projects, set()
        return changed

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
                f"{state_files.store_path()} was written by a newer curator (format {version}; this one reads up to "
                f"{len(MIGRATIONS)}). Nothing was changed. Upgrade curator."
            )
        return version

    def _migrate(self, number: int) -> None:
        try:
            step = f"{MIGRATIONS[number]}; PRAGMA user_version = {number + 1}"
            self._connection.executescript(f"BEGIN IMMEDIATE; {step}; COMMIT;")
        finally:
            self._connection.rollback()


def set_aside() -> Path | None:
    """Move a damaged store out of the way. None if another process already has."""
    path = state_files.store_path()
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
