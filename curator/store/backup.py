"""A copy of what no transcript can give again: decisions, memory, and the lessons that somebody has worked on."""

import os

from curator.base import state_files
from curator.base.files import temporary_for
from curator.store import soundness
from curator.store.database import Store

_LOCK = "backup"
_WORKED_ON = (
    "worded_by != '' OR touched OR draft != '' OR status = 'merged' OR id IN (SELECT proposal FROM main.decisions) "
    "OR id IN (SELECT proposal FROM main.learnings)"
)
# Each table with the rows that are kept, in the order of copying.
_KEPT = {
    "projects": "1",
    "decisions": "1",
    "learnings": "1",
    "facts": "1",
    "proposals": _WORKED_ON,
    "evidence": "proposal IN (SELECT id FROM backup.proposals)",
    "sessions": "id IN (SELECT session FROM backup.evidence)",
}


def refresh_if_due(store: Store) -> None:
    if store.needs_backup or not state_files.backup_path().exists():
        refresh(store)


def refresh(store: Store) -> None:
    """The old backup stays until the new one is whole, so a store that has gone bad cannot spoil it."""
    path = state_files.backup_path()
    with state_files.lock(_LOCK):
        temporary = temporary_for(path)
        try:
            os.close(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600))
            _copy(store, os.fsencode(temporary))
            os.replace(temporary, path)
        finally:
            temporary.unlink(missing_ok=True)
    store.needs_backup = False


def discard(store: Store) -> None:
    """For text that has to go even if a new backup should fail. The end of the command makes another."""
    with state_files.lock(_LOCK):
        state_files.backup_path().unlink(missing_ok=True)
    store.needs_backup = True


def _copy(store: Store, destination: bytes) -> None:
    store.run("ATTACH CAST(? AS TEXT) AS backup", destination)
    try:
        store.run("PRAGMA backup.journal_mode = MEMORY")
        with store.transaction("DEFERRED"):
            for table, kept in _KEPT.items():
                store.run(f"CREATE TABLE backup.{table} AS SELECT * FROM main.{table} WHERE {kept}")
            soundness.require_readable_records(store, "backup")
    finally:
        store.run("DETACH backup")
