"""Calls to the drafter: what each cost, and how it ended."""

from curator.base.records import DrafterCall
from curator.store.database import Store
from curator.store.table import Table, in_project

_TABLE = Table("drafter_calls", DrafterCall)
add, save = _TABLE.insert, _TABLE.update


def in_background_since(store: Store, time: float) -> list[DrafterCall]:
    return _TABLE.select(store, "time > ? AND background", time)


def latest(store: Store, project: int, limit: int) -> list[DrafterCall]:
    """Newest first."""
    return _TABLE.select(store, "project = ? ORDER BY id DESC LIMIT ?", project, limit)


def last_run(store: Store, project: int | None) -> list[DrafterCall]:
    """Oldest first. A call that belongs to no run, such as a rewording, does not count."""
    last = _TABLE.first(store, f"run != '' AND {in_project(project)} ORDER BY id DESC")
    return _TABLE.select(store, "run = ? ORDER BY id", last.run) if last else []


def expire(store: Store, before: float) -> None:
    store.run("DELETE FROM drafter_calls WHERE time < ?", before)
