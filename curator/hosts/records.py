"""The records of a transcript, whatever holds them: lines of JSON, the same compressed, or one JSON document."""

import json
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from curator.base.errors import CuratorError
from curator.base.limits import DOCUMENT_BYTES, LINE_BYTES, MIB, TRANSCRIPT_BYTES
from curator.hosts.reading import Row

_COMPRESSED = ".zst"
_SEAM_BYTES = 256
_TURN_BYTES = 2 * MIB
_BUFFER = 256 * 1024
# Each try at finding a whole record in a damaged line costs a pass over it.
_MOST_TRIES = 200


class Records(Protocol):
    # When they were last written to.
    written: float
    warnings: list[str]

    def resume(self, cursor: Row) -> bool:
        """Go to where a cursor points. False, and at the start, if what it had read is no longer there."""

    def rows(self, until: int | None = None) -> Iterator[Row | None]:
        """On from here, as far as the offset `until`. None stands for a record that is damaged."""

    def latest_rows(self) -> Iterator[Row | None]:
        """Enough from the end to hold a turn."""

    def position(self) -> Row:
        """The cursor's `offset` and `seam` after the row that was given last."""


class _Lines:
    def __init__(self, file: BufferedReader, written: float) -> None:
        self._file, self.written, self.warnings = file, written, list[str]()
        # The seam is the bytes just before the offset, by which a file that was replaced is told from one that grew.
        self._offset, self._seam = 0, b""

    def resume(self, cursor: Row) -> bool:
        offset = cursor.get("offset", 0)
        start = self._file.seek(max(0, offset - _SEAM_BYTES))
        seam = self._file.read(offset - start)
        if holds := zlib.crc32(seam) == cursor.get("seam"):
            self._offset, self._seam = offset, seam
        else:
            self._file.seek(0)
        return holds

    def rows(self, until: int | None = None) -> Iterator[Row | None]:
        while (until is None or self._offset < until) and (line := self._file.readline(LINE_BYTES)):
            if len(line) == LINE_BYTES and not line.endswith(b"\n"):
                self._skip_rest_of(line)
            elif row := parsed(line):
                self._pass(line)
                yield row
            elif line.endswith(b"\n"):  # without that, the host is still writing it
                self._pass(line)
                yield from _whole_records_in(line)

    def latest_rows(self) -> Iterator[Row | None]:
        self._file.seek(max(0, os.fstat(self._file.fileno()).st_size - _TURN_BYTES))
        return self.rows()

    def position(self) -> Row:
        return {"offset": self._offset, "seam": zlib.crc32(self._seam)}

    def _skip_rest_of(self, piece: bytes) -> None:
        self._pass(piece)
        while not piece.endswith(b"\n") and (piece := self._file.readline(MIB)):
            self._pass(piece)
        self.warnings.append(f"a line of over {LINE_BYTES // MIB} MiB was skipped")

    def _pass(self, data: bytes) -> None:
        self._offset, self._seam = self._offset + len(data), (self._seam + data[-_SEAM_BYTES:])[-_SEAM_BYTES:]
        _require_within_limit(self._offset)  # a compressed file shows its size only as it is read


class _Document:
    """It is written whole each time, so it is read whole."""

    def __init__(self, file: BufferedReader, written: float) -> None:
        self._file, self.written, self.warnings = file, written, list[str]()

    def resume(self, cursor: Row) -> bool:
        return False

    def rows(self, until: int | None = None) -> Iterator[Row | None]:
        size = os.fstat(self._file.fileno()).st_size
        if size > DOCUMENT_BYTES or len(data := self._file.read(DOCUMENT_BYTES + 1)) > DOCUMENT_BYTES:
            raise CuratorError(f"it is one JSON document of over {DOCUMENT_BYTES // MIB} MiB")
        yield parsed(data)

    def latest_rows(self) -> Iterator[Row | None]:
        return self.rows()

    def position(self) -> Row:
        return {}


@contextmanager
def in_file(path: Path) -> Iterator[Records]:
    path = as_kept(path)
    try:
        if not path.is_file():
            raise CuratorError("it is not a file")
        status = path.stat()
        _require_within_limit(status.st_size)
        file = open(path, "rb", buffering=_BUFFER)  # noqa: SIM115 - a fault of the caller's is none of the file's
    except OSError as error:
        raise CuratorError(f"it cannot be read: {error.strerror}") from error
    with file, _decompressed(file, path) as plain:
        is_document = plain.peek(8).removeprefix(b"\xef\xbb\xbf").startswith((b"{\n", b"{\r\n"))
        yield (_Document if is_document else _Lines)(plain, status.st_mtime)


def as_kept(path: Path) -> Path:
    """Codex compresses a rollout that has been idle, under a longer name."""
    compressed = Path(f"{path}{_COMPRESSED}")
    return compressed if not os.path.exists(path) and os.path.exists(compressed) else path


@contextmanager
def _decompressed(file: BinaryIO, path: Path) -> Iterator[Any]:
    if path.suffix != _COMPRESSED:
        yield file
        return
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        with zstd.open(file) as plain:
            yield plain
    except (zstd.ZstdError, EOFError) as error:
        raise CuratorError(f"it cannot be decompressed: {error}") from error


def _require_within_limit(size: int) -> None:
    if size > TRANSCRIPT_BYTES:
        raise CuratorError(f"it is over the limit of {TRANSCRIPT_BYTES // MIB:,} MiB")


def parsed(line: bytes) -> Row | None:
    try:
        row: Any = json.loads(line.decode("utf-8-sig", "replace"))
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None


def _whole_records_in(line: bytes) -> Iterator[Row | None]:
    """A host that was killed leaves a record torn, or without its line break, and later writes on right after it."""
    text = line.decode("utf-8-sig", "replace").strip()
    if text in ("", "{}"):
        return
    whole = [(row, start, end) for row, start, end in islice(_objects_in(text), _MOST_TRIES) if row]
    # Only an unbroken run from either end counts. Any other whole object is a part of the torn record.
    first, last, reached, left = list[Row](), list[Row](), 0, len(text)
    while whole and whole[0][1] == reached:
        row, _, reached = whole.pop(0)
        first.append(row)
    while whole and whole[-1][2] == left:
        row, left, _ = whole.pop()
        last.insert(0, row)
    yield from (*first, *[None] * (reached < left), *last)


def _objects_in(text: str) -> Iterator[tuple[Row | None, int, int]]:
    """What begins at each opening brace that is not inside a whole object, with its start and end."""
    decoder, end = json.JSONDecoder(), 0
    while (start := text.find('{"', end)) >= 0:
        try:
            row, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            row, end = None, start + 1
        yield row, start, end


def tail(path: Path | str, size: int = 512 * 1024) -> bytes:
    try:
        with open(path, "rb") as file:
            file.seek(max(0, os.fstat(file.fileno()).st_size - size))
            return file.read()
    except (OSError, ValueError):
        return b""
