"""Projects."""

from curator.base.records import Project
from curator.store.database import Store
from curator.store.table import Table

_TABLE = Table("projects", Project, {"clone_id": "birthmark"})
add, save, remove = _TABLE.insert, _TABLE.update, _TABLE.delete


def get(store: Store, project: int) -> Project | None:
    return _TABLE.first(store, "id = ?", project)


def at(store: Store, root: str) -> Project | None:
    return _TABLE.first(store, "root = ?", root)


def every(store: Store) -> list[Project]:
    return _TABLE.select(store, "1 ORDER BY root")
