"""Events, in the order in which they were read."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from curator.base import clock
from curator.base.events import STAND_IN, Event, EventKind
from curator.store.database import Store
from curator.store.table import EACH, decoding, each

TOOL_EVENT_DAYS = 7
PROMPT_DAYS = 60

_COLUMNS = "kind, key, time, text, output, exit_code, cwd, marks"
_IS_STAND_IN = f"marks LIKE '%{STAND_IN}%'"


def add(store: Store, session: int, events: Sequence[Event], origins: Mapping[str, str]) -> None:
    now = clock.now()
    rows = []
    for e in events:
        expires = max(e.time, now) + (PROMPT_DAYS if e.kind == EventKind.PROMPT else TOOL_EVENT_DAYS) * clock.DAY
        fields = (e.kind, e.key, e.time, e.text, e.output, e.exit_code, e.cwd, " ".join(e.marks))
        rows.append((session, *fields, origins.get(e.key, ""), expires))
    store.run_many(f"INSERT INTO events (session, {_COLUMNS}, origin, expires) VALUES ({', '.join('?' * 11)})", rows)


def with_keys(store: Store, session: int, keys: Iterable[str]) -> list[Event]:
    return _select(store, f"session = ? AND key IN {EACH}", session, each(keys))


def latest(store: Store, session: int, limit: int = -1) -> list[Event]:
    """The last `limit` events, oldest first."""
    return _select(store, "session = ? ORDER BY id DESC LIMIT ?", session, limit)[::-1]


def latest_prompts(store: Store, session: int, limit: int = -1) -> list[Event]:
    return _select(store, "session = ? AND kind = 'prompt' ORDER BY id DESC LIMIT ?", session, limit)[::-1]


def around(store: Store, session: int, key: str, reach: int) -> list[Event]:
    """An event with its neighbours, oldest first. Empty once it has expired."""
    at = store.value("SELECT id FROM events WHERE session = ? AND key = ?", session, key)
    before = _select(store, "session = ? AND id < ? ORDER BY id DESC LIMIT ?", session, at, reach)
    return before[::-1] + _select(store, "session = ? AND id >= ? ORDER BY id LIMIT ?", session, at, reach)


def first_prompt(store: Store, session: int) -> Event | None:
    return next(iter(_select(store, "session = ? AND kind = 'prompt' ORDER BY id LIMIT 1", session)), None)


def stand_ins(store: Store, session: int) -> list[Event]:
    return _select(store, f"session = ? AND kind = 'prompt' AND {_IS_STAND_IN} ORDER BY id", session)


def origins(store: Store, session: int) -> dict[str, str]:
    return dict(store.run("SELECT key, origin FROM events WHERE session = ? AND origin != ''", session).fetchall())


def remove(store: Store, session: int, key: str) -> None:
    store.run("DELETE FROM events WHERE session = ? AND key = ?", session, key)


def remove_everywhere(store: Store, key: str, time: float) -> None:
    """A fork holds its parent's events too."""
    store.run("DELETE FROM events WHERE key = ? AND time = ?", key, time)


def successes_since(store: Store, project: int | None, time: float, holding: str) -> Iterator[tuple[Event, str]]:
    """Commands that worked after `time` and hold that text, each with its session's checkout."""
    sql = (
        f"SELECT {_COLUMNS}, checkout FROM sessions CROSS JOIN events ON session = sessions.id "
        "WHERE project IN (SELECT id FROM projects WHERE ?1 IS NULL OR id = ?1) AND updated > ?2 "
        "AND time > ?2 AND exit_code = 0 AND instr(text, ?3)"
    )
    for row in store.run(sql, project, time, holding).fetchall():
        yield _decode(row), os.fsdecode(row[-1])


def expire(store: Store) -> None:
    now = clock.now()
    ends = store.run("SELECT max(time), session FROM events WHERE expires < ? GROUP BY +session", now).fetchall()
    store.run_many("UPDATE sessions SET expired_until = max(expired_until, ?) WHERE id = ?", ends)
    store.run("DELETE FROM events WHERE expires < ?", now)


def _select(store: Store, condition: str, *values: object) -> list[Event]:
    rows = store.run(f"SELECT {_COLUMNS} FROM events WHERE {condition}", *values)
    with decoding("events"):
        return list(map(_decode, rows))


def _decode(row: Sequence[Any]) -> Event:
    kind, key, time, text, output, exit_code, cwd, marks = row[:8]
    return Event(EventKind(kind), key, time, text, output, exit_code, cwd, tuple(marks.split()))
