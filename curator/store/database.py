"""Opening the store, bringing it up to date, and transactions."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from curator.base import state_files
from curator.base.errors import CuratorError
from curator.store.migrations import MIGRATIONS
from curator.store.store_errors import Damaged, Replaced

# Held while the store's file is made or replaced.
FILE_LOCK = "store-file"
_UNDECODED = re.compile("[\udc80-\udcff]")


class Store:
    """One connection, for one thread. `patience` is how many seconds it waits for another writer."""

    def __init__(self, patience: float = 15.0, *, path: Path | None = None) -> None:
        """With `path`, that file is opened as it is. Salvage does so, while it holds the lock."""
        self.path = path or state_files.store_path()
        # Whether this connection has changed something that no transcript could give again.
        self.needs_backup = False
        self._changed_projects: set[int | None] = set()
        if path or not is_blank(self.path):
            self._open(patience)
            return
        with state_files.lock(FILE_LOCK):
            if is_blank(self.path) and _was_in_use():
                raise Damaged("the store is empty or gone")
            self._open(patience)

    def _open(self, patience: float) -> None:
        if not self.path.exists():
            os.chmod(self.path.parent, 0o700)
            # SQLite gives its side files this file's mode. Closing any descriptor of an open store drops its locks,
            # so an existing one is never opened here.
            self.path.touch(mode=0o600)
        self._connection = sqlite3.connect(self.path, timeout=patience, isolation_level=None)
        self._inode = self.path.stat().st_ino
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
        try:
            return self._connection.execute(sql, values)
        except UnicodeEncodeError:
            return self._connection.execute(sql, _bindable(values))

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        self._connection.executemany(sql, rows)

    def value(self, sql: str, *values: Any) -> Any:
        row = self.run(sql, *values).fetchone()
        return row[0] if row else None

    @contextmanager
    def transaction(self, kind: Literal["IMMEDIATE", "DEFERRED"] = "IMMEDIATE") -> Iterator[None]:
        """All or nothing. One that is opened inside another belongs to it. A deferred one keeps no writer waiting."""
        if self._connection.in_transaction:
            yield
            return
        self.require_current()
        self.run(f"BEGIN {kind}")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def require_current(self) -> None:
        if not self.path.exists() or self.path.stat().st_ino != self._inode:
            raise Replaced("the store was replaced")

    def note_change(self, project: int | None) -> None:
        """Say that this connection changed something of a project's. None is what all projects share."""
        self._changed_projects.add(project)

    def pop_changed_projects(self) -> set[int | None]:
        changed, self._changed_projects = self._changed_projects, set()
        return changed

    def outside_changes(self) -> int:
        """A number that changes whenever another process commits."""
        return int(self.value("PRAGMA data_version"))

    def scrub(self) -> bool:
        """Push deletions through the write-ahead log, so that erased text leaves the disk. A reader prevents that."""
        return not self.value("PRAGMA wal_checkpoint(TRUNCATE)")

    def suit_file_system(self) -> None:
        """The write-ahead log needs shared memory, which a network file system cannot give."""
        self.run(f"PRAGMA journal_mode = {'DELETE' if state_files.is_on_network() else 'WAL'}")

    def _prepare(self) -> None:
        version = self._version()
        for setting in ("foreign_keys = ON", "synchronous = NORMAL", "secure_delete = ON"):
            self.run(f"PRAGMA {setting}")
        if version < len(MIGRATIONS):
            # Switching to WAL does not wait for other connections, so first openers take turns.
            with state_files.lock("migration"):
                self.suit_file_system()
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


def is_blank(path: Path) -> bool:
    return not path.exists() or path.stat().st_size == 0


def _was_in_use() -> bool:
    """An earlier release made no backup, but it wrote prime from its store."""
    has_primed = state_files.store_path().exists() and any(state_files.home().glob("projects/*/prime.txt"))
    return has_primed or state_files.backup_path().exists()


def _bindable(values: Sequence[Any]) -> list[Any]:
    """A path or a branch whose name is not UTF-8 is stored as its bytes. `os.fsdecode` reads either kind."""
    return [os.fsencode(each) if isinstance(each, str) and _UNDECODED.search(each) else each for each in values]
