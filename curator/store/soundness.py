"""Finding damage before a command runs into it."""

from typing import Any

from curator.base.events import EventKind
from curator.store import decisions, evidence, learnings, projects, proposals, sessions
from curator.store.database import Store
from curator.store.store_errors import Damaged
from curator.store.table import Table

RECORDS: dict[str, Table[Any]] = {
    "projects": projects.TABLE,
    "decisions": decisions.TABLE,
    "learnings": learnings.TABLE,
    "proposals": proposals.TABLE,
    "evidence": evidence.TABLE,
    "sessions": sessions.TABLE,
}
# For the tables that hold no records: the rows that curator cannot have written.
GARBLED = {"facts": "NOT json_valid(value)", "events": f"kind NOT IN {tuple(map(str, EventKind))}"}


def require_sound(store: Store) -> None:
    """SQLite checks its pages and indexes, but not what a row holds."""
    if (verdict := store.value("PRAGMA integrity_check(1)")) != "ok":
        raise Damaged(verdict)
    for table in tables(store):
        for _ in store.run(f"SELECT * FROM {table}"):
            pass
    for name, condition in GARBLED.items():
        if store.value(f"SELECT 1 FROM {name} WHERE {condition}"):
            raise Damaged(f"a row of {name} cannot be read")
    require_readable_records(store, "main")


def require_readable_records(store: Store, database: str) -> None:
    for name, table in RECORDS.items():
        if table.garbled_rows(store, database):
            raise Damaged(f"a row of {name} cannot be read")


def tables(store: Store) -> list[str]:
    return [
        name for (name,) in store.run("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    ]
