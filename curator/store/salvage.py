"""Replacing a damaged store with a sound one, made of its readable rows and the backup's."""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from curator.base import state_files
from curator.base.checkout import place_of
from curator.base.files import temporary_for
from curator.base.records import MANUAL, Proposal, Status, Verdict
from curator.store import decisions, proposals, soundness
from curator.store.database import FILE_LOCK, Store, is_blank
from curator.store.store_errors import is_damage

DAMAGED_COPIES = "curator-damaged-*"
# In the name of a damaged copy that has given all it can. Earlier releases took nothing from theirs.
SALVAGED = "-salvaged"
# After so many unreadable rows in a row, the rest of a table is taken to be lost.
_MOST_MISSES = 20_000
_DECIDED = {Verdict.REJECTED: Status.REJECTED, Verdict.KEPT: Status.KEPT}

Row = tuple[Any, ...]


class Salvaged(NamedTuple):
    # None if the file was empty or gone.
    damaged_copy: Path | None
    had_backup: bool
    decisions: int
    learnings: int


def replace_damaged(prepare: Callable[[Store], None]) -> Salvaged | None:
    """None if another process already has. `prepare` gets the new store before it takes the old one's place."""
    path, backup = state_files.store_path(), state_files.backup_path()
    with state_files.lock(FILE_LOCK):
        if not is_blank(path) and _is_sound(path):
            return None
        fresh = temporary_for(path)
        with Store(path=fresh) as store:
            _fill(store, [source for source in (path, backup) if not is_blank(source)])
            prepare(store)
            counts = [store.value(f"SELECT count(*) FROM {table}") for table in ("decisions", "learnings")]
        kept = _set_aside(path)
        os.replace(fresh, path)
    return Salvaged(kept, backup.exists(), *counts)


def _is_sound(path: Path) -> bool:
    try:
        with Store(path=path) as store:
            soundness.require_sound(store)
    except sqlite3.DatabaseError as error:
        return not is_damage(error)
    return True


def _set_aside(path: Path) -> Path | None:
    kept = path.with_name(DAMAGED_COPIES.replace("*", f"{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}{SALVAGED}.db"))
    is_worth_keeping = not is_blank(path)
    if is_worth_keeping:
        shutil.copy(path, kept)  # the store itself goes in one step, so that a kill leaves one or the other
    for suffix in ("-wal", "-shm", "-journal"):
        with suppress(FileNotFoundError):
            if is_worth_keeping:
                os.replace(f"{path}{suffix}", f"{kept}{suffix}")
            else:
                os.unlink(f"{path}{suffix}")
    return kept if is_worth_keeping else None


def _fill(store: Store, sources: list[Path]) -> None:
    """Of two rows with one id, that of the first source stands."""
    store.run("PRAGMA foreign_keys = OFF")
    with store.transaction():
        for source in sources:
            with closing(sqlite3.connect(source)) as old:
                for table in soundness.tables(store):
                    _copy(old, store, table)
            for name, condition in soundness.GARBLED.items():
                store.run(f"DELETE FROM {name} WHERE {condition}")
            for name, records in soundness.RECORDS.items():
                store.run_many(f"DELETE FROM {name} WHERE rowid = ?", [[each] for each in records.garbled_rows(store)])
        _stand_in_for_projects(store)
        _stand_in_for_proposals(store)
        while orphans := store.run("PRAGMA foreign_key_check").fetchall():
            for table, parent in {(table, parent) for table, _, parent, _ in orphans}:
                column = store.value('SELECT "from" FROM pragma_foreign_key_list(?) WHERE "table" = ?', table, parent)
                store.run(f"DELETE FROM {table} WHERE {column} NOT IN (SELECT id FROM {parent})")
    store.run("PRAGMA foreign_keys = ON")


def _stand_in_for_projects(store: Store) -> None:
    """Without its row, all of a project's would go. They name its checkouts."""
    rows = "SELECT project, checkout FROM decisions UNION SELECT project, checkout FROM sessions"
    for number, folder in store.run(
        f"SELECT * FROM ({rows}) WHERE project NOT IN (SELECT id FROM projects)"
    ).fetchall():
        place = place_of(os.fsdecode(folder))
        store.run(
            "INSERT OR IGNORE INTO projects VALUES (?, ?, '', '')", number, str(place.project) if place else folder
        )


def _stand_in_for_proposals(store: Store) -> None:
    """A decision holds the wording, which is enough to keep a rejected lesson away and to undo an accepted one."""
    for decision in decisions.active(store, None):
        if not proposals.get(store, decision.proposal):
            status = _DECIDED.get(decision.action, Status.PENDING if decision.is_combination else Status.ACCEPTED)
            proposals.TABLE.insert(
                store, Proposal(decision.project, MANUAL, decision.text, status, id=decision.proposal)
            )


def _copy(old: sqlite3.Connection, store: Store, table: str) -> None:
    listing = "SELECT name FROM pragma_table_info(?)"
    try:
        old.execute("PRAGMA writable_schema = ON")  # without which SQLite refuses a file that was cut short
        present = {name for (name,) in old.execute(listing, [table])}
    except sqlite3.DatabaseError:
        return
    if columns := [name for (name,) in store.run(listing, table) if name in present]:
        sql = f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        store.run_many(sql, _readable_rows(old, table, ", ".join(columns)))


def _readable_rows(old: sqlite3.Connection, table: str, columns: str) -> Iterator[Row]:
    with suppress(sqlite3.DatabaseError):
        yield from old.execute(f"SELECT {columns} FROM {table} NOT INDEXED")
        return
    # A scan ends at the first bad page, so each row is asked for by its number. Those read twice are ignored.
    number, misses = 0, 0
    while misses < _MOST_MISSES:
        number += 1
        try:
            row = old.execute(f"SELECT rowid, {columns} FROM {table} WHERE rowid >= ? LIMIT 1", [number]).fetchone()
        except sqlite3.DatabaseError:
            misses += 1
            continue
        if row is None:
            return
        number, misses = max(number, row[0]), 0
        yield row[1:]
