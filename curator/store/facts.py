"""Single values that belong to no table, such as the calibration model."""

import json
from typing import Any

from curator.store.database import Store
from curator.store.table import decoding, encode


def get(store: Store, name: str, default: Any = None) -> Any:
    stored = store.value("SELECT value FROM facts WHERE name = ?", name)
    with decoding("facts"):
        return default if stored is None else json.loads(stored)


def remove(store: Store, name: str) -> None:
    store.run("DELETE FROM facts WHERE name = ?", name)


def put(store: Store, name: str, value: Any) -> None:
    store.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, encode(value))
