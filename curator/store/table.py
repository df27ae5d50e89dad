"""Rows as dataclasses. Lists, dicts and scores are kept as JSON."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from enum import EnumType
from functools import lru_cache
from typing import Any, Generic, TypeVar, get_origin

from curator.base.records import Score
from curator.store.database import Store
from curator.store.store_errors import Damaged

Record = TypeVar("Record")

# For `column IN {EACH}`, with `each(values)` as the parameter: SQLite limits how many parameters a statement has.
EACH = "(SELECT value FROM json_each(?))"
encode = json.JSONEncoder(separators=(",", ":")).encode

# These hold what a file system or git has named, and so may be stored as bytes.
_NAMES_ON_DISK = ("root", "checkout", "transcript", "branch", "covered_on", "target", "note")
_UNDECODABLE = (ValueError, KeyError, TypeError)


def each(values: Any) -> str:
    return encode(list(values))


@lru_cache(maxsize=1024)
def decode_score(stored: str) -> Score:
    return Score(*json.loads(stored))


def _decode_list(stored: str) -> list[Any]:
    # Only lists of plain values are shared with the cache, so a caller's change cannot reach it.
    return list(json.loads(stored) if "{" in stored else _decode_items(stored))


# Most lists are short and the same in many rows, and parsing them is most of the cost of reading a queue.
_decode_items = lru_cache(maxsize=256)(json.loads)


@contextmanager
def decoding(table: str) -> Iterator[None]:
    try:
        yield
    except _UNDECODABLE as error:
        raise Damaged(f"a row of {table} cannot be read") from error


def in_project(project: int | None) -> str:
    """A condition for one project, or for all."""
    return "1" if project is None else f"project = {project:d}"


class Table(Generic[Record]):
    def __init__(
        self,
        name: str,
        record: type[Record],
        columns: dict[str, str] | None = None,
        notes_changes: bool = False,
        is_backed_up: Callable[[Record], bool] = lambda record: False,
    ) -> None:
        """`columns` names each column that its field is not named after. See `Store.note_change`, and `backup`."""
        self._name, self._record, self._renamed, self._notes_changes = name, record, columns or {}, notes_changes
        self._is_backed_up = is_backed_up
        kinds = {field.name: get_origin(field.type) or field.type for field in fields(record)}  # type: ignore[arg-type]
        self._fields = list(kinds)
        self._names_on_disk = [n for n, name in enumerate(kinds) if name in _NAMES_ON_DISK]
        self._as_json = {column for column, kind in kinds.items() if kind in (list, dict, Score)}
        decoders: dict[Any, Callable[[Any], Any]] = {
            list: _decode_list,
            dict: json.loads,
            Score: decode_score,
            bool: bool,
        }
        for kind in kinds.values():
            if isinstance(kind, EnumType):  # a look-up is several times faster than calling the enum
                decoders[kind] = {member.value: member for member in kind.__members__.values()}.__getitem__
        self._decoders = [(n, decoders[kind]) for n, kind in enumerate(kinds.values()) if kind in decoders]

    def select(self, store: Store, condition: str, *values: Any) -> list[Record]:
        rows = store.run(f"SELECT {self._columns(self._fields)} FROM {self._name} WHERE {condition}", *values)
        with decoding(self._name):
            return [self._decode(list(row)) for row in rows]

    def garbled_rows(self, store: Store, database: str = "main") -> list[int]:
        """The numbers of the rows that SQLite finds whole, and that hold something curator never wrote."""
        garbled = []
        for number, *row in store.run(f"SELECT rowid, {self._columns(self._fields)} FROM {database}.{self._name}"):
            try:
                self._decode(row)
            except _UNDECODABLE:
                garbled.append(number)
        return garbled

    def first(self, store: Store, condition: str, *values: Any) -> Record | None:
        return next(iter(self.select(store, f"{condition} LIMIT 1", *values)), None)

    def insert(self, store: Store, record: Any) -> None:
        """A record without an id is given one."""
        names = [name for name in self._fields if name != "id" or record.id]
        sql = f"INSERT INTO {self._name} ({self._columns(names)}) VALUES ({', '.join('?' * len(names))})"
        row = store.run(sql, *self._values(record, names)).lastrowid
        record.id = record.id or row
        self._note(store, record)

    def update(self, store: Store, record: Any) -> None:
        names = [name for name in self._fields if name != "id"]
        sql = f"UPDATE {self._name} SET {self._columns(names, ' = ?, ')} = ? WHERE id = ?"
        store.run(sql, *self._values(record, names), record.id)
        self._note(store, record)

    def delete(self, store: Store, record: Any) -> None:
        store.run(f"DELETE FROM {self._name} WHERE id = ?", record.id)
        self._note(store, record)

    def _note(self, store: Store, record: Any) -> None:
        if self._notes_changes:
            store.note_change(record.project)
        store.needs_backup |= self._is_backed_up(record)

    def _columns(self, names: list[str], separator: str = ", ") -> str:
        return separator.join(map(self._renamed.get, names, names))

    def _values(self, record: Record, names: list[str]) -> list[Any]:
        return [encode(getattr(record, name)) if name in self._as_json else getattr(record, name) for name in names]

    def _decode(self, row: list[Any]) -> Record:
        for position in self._names_on_disk:
            row[position] = os.fsdecode(row[position])
        for position, decode in self._decoders:
            row[position] = decode(row[position])
        return self._record(*row)
