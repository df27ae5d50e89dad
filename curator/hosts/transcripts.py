"""Reading a transcript file: which host wrote it, and on from where reading last stopped."""

import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path

from curator.base.errors import CuratorError
from curator.base.events import STEERING, Event, EventKind, keep_latest
from curator.hosts import records
from curator.hosts.base import Host, Recorded, Transcripts
from curator.hosts.reading import READER_VERSION, Reader, Row, SessionInfo
from curator.hosts.records import Records
from curator.shell import parsing

STORE_SUFFIX = ".db"
_BATCH_EVENTS = 500
_HEAD_ROWS = 60
_HEAD_BYTES = 64 * 1024 * 1024
_SAID = (EventKind.PROMPT, EventKind.DENIAL, EventKind.REPLY, EventKind.NOTE)


@dataclass(slots=True)
class Batch:
    """The next events of a transcript, and the cursor that reads on after them."""

    session: SessionInfo
    events: list[Event]
    cursor: Row
    warnings: list[str] = field(default_factory=list)


def file_version(path: Path | str) -> str:
    """Changes when the file does. Empty if there is no file."""
    if _is_in_a_store(path):
        from curator.hosts.opencode import database

        return database.version_of(Path(path))
    try:
        status = os.stat(records.as_kept(Path(path)) if path else "")
    except (OSError, ValueError):
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}"


def last_written(path: Path) -> float:
    return int(file_version(path).partition(":")[2] or 0) / 1e9


def held_in(path: Path) -> list[Path]:
    """The transcripts in a file: the one that it is, or each session of a store."""
    if path.suffix == STORE_SUFFIX:
        from curator.hosts.opencode import database

        with suppress(CuratorError):
            return [each.path for each in database.main_sessions(path)]
    return [path]


def head(path: Path) -> Iterator[Row]:
    """The first rows of a file, or the one document that it is."""
    with _opened(path) as source:
        yield from filter(None, islice(source.rows(_HEAD_BYTES), _HEAD_ROWS))


def recognise(path: Path, hosts: list[Host]) -> Host | None:
    return next((host for row in head(path) for host in hosts if host.reader.recognises(row)), None)


def recorded(host: Transcripts, path: Path) -> Recorded:
    """Where a transcript says that it was recorded. A subagent's has no folder."""
    reader = host.reader(SessionInfo(), {})
    with suppress(CuratorError):
        for row in head(path):
            reader.feed(row)
            if reader.info.cwd:
                break
    info = reader.info
    return Recorded(path, "" if info.subagent else info.cwd, info.remote, info.commit)


def read(host: Transcripts, path: Path, cursor: Row | None = None) -> Iterator[Batch]:
    """A file that was truncated or replaced is read again from its start."""
    with _opened(path) as source:
        if not cursor or not source.resume(cursor):
            cursor = {"info": asdict(host.known_from(path)) | {"reader": READER_VERSION}, "state": {}}
        reader = _dated(host.reader(SessionInfo(**cursor["info"]), cursor["state"]), source)
        for row in source.rows():
            reader.feed(row)
            if len(reader.events) >= _BATCH_EVENTS and reader.info.id:
                yield _batch(reader, source)
        yield _batch(reader, source)


def is_outdated(cursor: Row) -> bool:
    """Whether an earlier reader began the reading."""
    return bool(cursor.get("info", {}).get("reader") != READER_VERSION)


def still_holds(path: Path, cursor: Row) -> bool:
    """Whether the file is there, with all that was once read of it."""
    with suppress(CuratorError), _opened(path) as source:
        return source.resume(cursor) if cursor.get("offset") else any(source.rows())
    return False


def read_with_prose(host: Transcripts, path: Path, offset: int | None) -> tuple[SessionInfo, list[Event]]:
    """Every event before a cursor's offset, with the agent's replies and notes among them."""
    with _opened(path) as source:
        reader = _dated(host.reader(host.known_from(path), {}, with_prose=True), source)
        for row in source.rows(offset):
            reader.feed(row)
    return reader.info, _as_it_stands(reader.pop_events())


def last_turn(host: Transcripts, path: Path) -> list[Event]:
    """The events since the last prompt that began a turn, from the file's end alone."""
    reader = host.reader(host.known_from(path), {})
    with suppress(CuratorError), _opened(path) as source:
        for row in source.latest_rows():
            reader.feed(row)
    events = _as_it_stands(reader.pop_events())
    starts = [n for n, event in enumerate(events) if event.kind == EventKind.PROMPT and STEERING not in event.marks]
    return events[starts[-1] if starts else 0 :]


def _as_it_stands(events: list[Event]) -> list[Event]:
    """Without what was said from a rewound prompt on, and with each command where its outcome came."""
    kept: dict[str, Event] = {}
    for event in events:
        if event.kind != EventKind.REWIND:
            keep_latest(kept, event)
        elif event.key in kept:
            keys = list(kept)
            for key in keys[keys.index(event.key) :]:
                if kept[key].kind in _SAID:
                    del kept[key]
    return list(kept.values())


def _opened(path: Path) -> AbstractContextManager[Records]:
    if _is_in_a_store(path):
        from curator.hosts.opencode import database  # most hooks have no need of SQLite before they answer

        return database.session_at(path)
    return records.in_file(path)


def _is_in_a_store(path: Path | str) -> bool:
    return os.path.isfile(os.path.dirname(path))


def _dated(reader: Reader, source: Records) -> Reader:
    reader.written = min(reader.written, source.written)
    return reader


def _batch(reader: Reader, source: Records) -> Batch:
    state = json.loads(json.dumps(reader.saved_state()))
    cursor = {**source.position(), "info": asdict(reader.info), "state": state}
    warnings, source.warnings = source.warnings, []
    return Batch(reader.info, reader.pop_events(), cursor, warnings)


def relativise(event: Event, start: str, checkout: str) -> None:
    """Give an event's paths from the top of the checkout. `start` is the folder in which the session began."""
    if event.kind == EventKind.EDIT or (event.kind == EventKind.NOTE and event.text):
        event.text = parsing.relative(parsing.join_path(start.replace("\\", "/"), event.text), checkout)
    elif event.kind in (EventKind.COMMAND, EventKind.DENIAL):
        is_at_top = (event.cwd or start) == checkout
        event.cwd = "" if is_at_top else parsing.relative(parsing.join_path(start, event.cwd), checkout)
