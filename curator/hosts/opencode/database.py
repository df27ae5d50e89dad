"""OpenCode's SQLite store, which holds every session. It is only ever read.

A session's transcript is named as if the store were a folder: opencode.db/ID. Its rows are those of `opencode export`.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.limits import LINE_BYTES, MIB
from curator.hosts.base import Recorded
from curator.hosts.reading import Row
from curator.hosts.records import parsed

# A message that is still unfinished after this long belongs to a process that was killed.
_ABANDONED_SECONDS = 3600
_USUAL_MESSAGE_BYTES = 4000
_IS_USERS = "json_valid(data) AND json_extract(data, '$.role') = 'user'"


class _Session:
    """Rows are changed in place until their message is finished, so reading stops before one that is not."""

    def __init__(self, database: sqlite3.Connection, session: str) -> None:
        row = database.execute("SELECT * FROM session WHERE id = ?", [session]).fetchone()
        if row is None:
            raise CuratorError("OpenCode's store holds no such session")
        self._database, self._id, self._row = database, session, dict(row)
        self.messages, changed = self._select("count(*), max(time_updated)").fetchone()
        self.written, self.warnings = max(row["time_updated"], changed or 0) / 1000, list[str]()
        # After /undo, the messages from this one on stay in the store until the next prompt.
        self.undone = (_object(self._row.get("revert")) or {}).get("messageID", "")
        self._after: tuple[int, str] = (0, "")

    def resume(self, cursor: Row) -> bool:
        undone = cursor.get("undone", "")
        if undone != self.undone and self._select("1", "AND id = ?", undone).fetchone():
            return False  # what was withdrawn has been redone
        self._after = (cursor.get("offset", 0), cursor.get("seam", ""))
        return True

    def rows(self, until: int | None = None) -> Iterator[Row | None]:
        prompts = [each for (each,) in self._select("id", f"AND {_IS_USERS} ORDER BY time_created, id")]
        standing = prompts[: prompts.index(self.undone)] if self.undone in prompts else prompts
        info = {"id": self._id, "projectID": self._row["project_id"], "parentID": self._row["parent_id"]}
        info |= {name: self._row.get(name) for name in ("directory", "title", "permission")}
        yield {"info": info | {"time": {"created": self._row["time_created"]}}, "messages": [], "standing": standing}
        later = "AND (time_created, id) > (?, ?) ORDER BY time_created, id"
        for created, message in self._select("time_created, id", later, *self._after).fetchall():
            if message == self.undone or (until is not None and created > until):
                return
            row = self._message(message)
            if row and not self._is_finished(row, created):
                return
            self._after = (created, message)
            yield row

    def latest_rows(self) -> Iterator[Row | None]:
        self._after = (self._select("max(time_created)", f"AND {_IS_USERS}").fetchone()[0] or 0, "")
        return self.rows()

    def position(self) -> Row:
        return {"offset": self._after[0], "seam": self._after[1], "undone": self.undone}

    def _message(self, message: str) -> Row | None:
        stored = self._select("data", "AND id = ?", message).fetchone()
        sql = "SELECT id, CASE WHEN length(data) < ? THEN data END FROM part WHERE message_id = ? ORDER BY id"
        parts = self._database.execute(sql, [LINE_BYTES, message]).fetchall()
        self.warnings += [f"a record of over {LINE_BYTES // MIB} MiB was skipped" for _, data in parts if data is None]
        if stored is None or (info := _object(stored[0])) is None:
            return None
        whole = [(_object(data) or {}) | {"id": part} for part, data in parts if data is not None]
        return {"info": info | {"id": message}, "parts": whole}

    def _is_finished(self, row: Row, created: int) -> bool:
        info = row["info"]
        if row["parts"] if info.get("role") == "user" else "completed" in (info.get("time") or ()):
            return True
        is_overtaken = self._select("1", f"AND time_created > ? AND NOT ({_IS_USERS})", created).fetchone()
        return bool(is_overtaken) or clock.now() - self.written > _ABANDONED_SECONDS

    def _select(self, columns: str, rest: str = "", *values: object) -> sqlite3.Cursor:
        return self._database.execute(f"SELECT {columns} FROM message WHERE session_id = ? {rest}", [self._id, *values])


@contextmanager
def session_at(path: Path) -> Iterator[_Session]:
    with _connected(path.parent) as database:
        yield _Session(database, path.name)


def version_of(path: Path) -> str:
    """A size and a time, as for a file. Empty if there is no such session."""
    with suppress(CuratorError), session_at(path) as session:
        return f"{session.messages * _USUAL_MESSAGE_BYTES + bool(session.undone)}:{int(session.written * 1e9)}"
    return ""


def main_sessions(store: Path) -> list[Recorded]:
    """A project's id is its repository's first commit."""
    with _connected(store) as database:
        rows = database.execute("SELECT id, directory, project_id FROM session WHERE parent_id IS NULL").fetchall()
    return [Recorded(store / session, folder, commit=project) for session, folder, project in rows]


def is_subagents(path: Path) -> bool | None:
    """None if there is no such session."""
    with suppress(CuratorError), _connected(path.parent) as database:
        row = database.execute("SELECT parent_id FROM session WHERE id = ?", [path.name]).fetchone()
        return bool(row[0]) if row else None
    return None


@contextmanager
def _connected(store: Path) -> Iterator[sqlite3.Connection]:
    # With no log beside it, nothing is writing, and even a read-only connection would leave two files there.
    mode = "mode=ro" if Path(f"{store.resolve()}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{store.resolve().as_uri()}?{mode}", uri=True)) as database:
            database.row_factory, database.text_factory = sqlite3.Row, lambda raw: raw.decode(errors="replace")
            yield database
    except sqlite3.Error as error:
        raise CuratorError(f"it cannot be read as OpenCode's store: {error}") from error


def _object(data: Any) -> Row | None:
    return parsed(data.encode()) if isinstance(data, str) else None
