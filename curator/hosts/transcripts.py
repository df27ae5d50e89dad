"""Reading a transcript file: which host wrote it, and on from where reading last stopped."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from curator.base.errors import CuratorError
from curator.base.events import STEERING, Event, EventKind
from curator.base.limits import DOCUMENT_BYTES, LINE_BYTES, MIB, TRANSCRIPT_BYTES
from curator.hosts.base import Host, Transcripts
from curator.hosts.reading import Reader, Row, SessionInfo
from curator.shell import parsing

_BATCH_EVENTS = 500
_HEAD_ROWS = 60
_TAIL_BYTES = 256
_TURN_BYTES = 2 * MIB
_BUFFER = 256 * 1024


@dataclass(slots=True)
class Batch:
    """The next events of a transcript, and the cursor that reads on after them."""

    session: SessionInfo
    events: list[Event]
    cursor: Row
    warnings: list[str] = field(default_factory=list)


def file_version(path: Path | str) -> str:
    """Changes when the file does. Empty if there is no file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}"


def head(path: Path) -> Iterator[Row]:
    """The first rows of a file, or the one document that it is."""
    with _opened(path) as file:
        if _is_document(file):
            yield from filter(None, [_document(file)])
            return
        for _ in range(_HEAD_ROWS):
            if row := parsed(file.readline(LINE_BYTES)):
                yield row


def recognise(path: Path, hosts: list[Host]) -> Host | None:
    return next((host for row in head(path) for host in hosts if host.reader.recognises(row)), None)


def recorded_folder(host: Transcripts, path: Path) -> str:
    reader = host.reader(SessionInfo(), {})
    with suppress(CuratorError):
        for row in head(path):
            reader.feed(row)
            if reader.info.cwd:
                break
    return "" if reader.info.subagent else reader.info.cwd


def read(host: Transcripts, path: Path, cursor: Row | None = None) -> Iterator[Batch]:
    """A file that was truncated or replaced is read again from its start."""
    with _opened(path) as file:
        if _is_document(file):
            reader = _dated(host.reader(SessionInfo(), {}), file)
            reader.feed(_document(file))
            yield Batch(reader.info, reader.pop_events(), {})
            return
        if not cursor or _tail_crc(file, cursor["offset"]) != cursor["seam"]:
            cursor = {"offset": 0, "info": {}, "state": {}}
        file.seek(cursor["offset"])
        yield from _batches(_dated(host.reader(SessionInfo(**cursor["info"]), cursor["state"]), file), file)


def still_holds(path: Path, cursor: Row) -> bool:
    """Whether the file is there, with all that was once read of it."""
    with suppress(CuratorError), _opened(path) as file:
        return bool(file.read(1)) and (not cursor or _tail_crc(file, cursor["offset"]) == cursor["seam"])
    return False


def read_with_prose(host: Transcripts, path: Path, size: int | None) -> tuple[SessionInfo, list[Event]]:
    """Every event in the file's first `size` bytes, with the agent's replies and notes among them."""
    with _opened(path) as file:
        reader = _dated(host.reader(SessionInfo(), {}, with_prose=True), file)
        if _is_document(file):
            reader.feed(_document(file))
        else:
            # The pieces of a line that is too long are not JSON, and are skipped as that.
            while (size is None or file.tell() < size) and (line := file.readline(LINE_BYTES)):
                reader.feed(parsed(line))
    return reader.info, reader.pop_events()


def last_turn(host: Transcripts, path: Path) -> list[Event]:
    """The events since the last prompt that began a turn, from the file's end alone."""
    reader = host.reader(SessionInfo(), {})
    for line in tail(path, _TURN_BYTES).splitlines():
        reader.feed(parsed(line))
    events = reader.pop_events()
    starts = [n for n, event in enumerate(events) if event.kind == EventKind.PROMPT and STEERING not in event.marks]
    return events[starts[-1] if starts else 0 :]


def tail(path: Path | str, size: int = 512 * 1024) -> bytes:
    try:
        with open(path, "rb") as file:
            file.seek(max(0, os.fstat(file.fileno()).st_size - size))
            return file.read()
    except (OSError, ValueError):
        return b""


def _dated(reader: Reader, file: BinaryIO) -> Reader:
    reader.written = min(reader.written, os.fstat(file.fileno()).st_mtime)
    return reader


def _batches(reader: Reader, file: BinaryIO) -> Iterator[Batch]:
    offset, warnings = file.tell(), []
    while line := file.readline(LINE_BYTES):
        if len(line) == LINE_BYTES and not line.endswith(b"\n"):
            while (line := file.readline(MIB)) and not line.endswith(b"\n"):
                pass
            warnings.append(f"a line of over {LINE_BYTES // MIB} MiB was skipped")
            offset = file.tell()
            continue
        row = parsed(line)
        if row is None and not line.endswith(b"\n"):
            break  # the host is still writing it
        reader.feed(row)
        offset += len(line)
        if len(reader.events) >= _BATCH_EVENTS and reader.info.id:
            yield _batch(reader, file, offset, warnings)
            warnings = []
    yield _batch(reader, file, offset, warnings)


def _batch(reader: Reader, file: BinaryIO, offset: int, warnings: list[str]) -> Batch:
    state = json.loads(json.dumps(reader.saved_state()))
    cursor = {"offset": offset, "seam": _tail_crc(file, offset), "info": asdict(reader.info), "state": state}
    return Batch(reader.info, reader.pop_events(), cursor, warnings)


def _tail_crc(file: BinaryIO, offset: int) -> int:
    """A check on the bytes just before `offset`. Stored cursors call it "seam"."""
    start = max(0, offset - _TAIL_BYTES)
    return zlib.crc32(os.pread(file.fileno(), offset - start, start))


def _opened(path: Path) -> BinaryIO:
    try:
        if not path.is_file():
            raise CuratorError("it is not a file")
        if path.stat().st_size > TRANSCRIPT_BYTES:
            raise CuratorError(f"it is over the limit of {TRANSCRIPT_BYTES // MIB:,} MiB")
        return open(path, "rb", buffering=_BUFFER)
    except OSError as error:
        raise CuratorError(f"it cannot be read: {error.strerror}") from error


def _is_document(file: BinaryIO) -> bool:
    return os.pread(file.fileno(), 8, 0).removeprefix(b"\xef\xbb\xbf").startswith((b"{\n", b"{\r\n"))


def _document(file: BinaryIO) -> Row | None:
    if os.fstat(file.fileno()).st_size > DOCUMENT_BYTES:
        raise CuratorError(f"it is one JSON document of over {DOCUMENT_BYTES // MIB} MiB")
    return parsed(file.read())


def parsed(line: bytes) -> Row | None:
    try:
        row: Any = json.loads(line.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None


def relativise(event: Event, start: str, checkout: str) -> None:
    """Give an event's paths from the top of the checkout. `start` is the folder in which the session began."""
    if event.kind == EventKind.EDIT or (event.kind == EventKind.NOTE and event.text):
        event.text = parsing.relative(parsing.join_path(start.replace("\\", "/"), event.text), checkout)
    elif event.kind in (EventKind.COMMAND, EventKind.DENIAL):
        is_at_top = (event.cwd or start) == checkout
        event.cwd = "" if is_at_top else parsing.relative(parsing.join_path(start, event.cwd), checkout)
