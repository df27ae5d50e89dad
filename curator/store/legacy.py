"""Reading continual-learning's databases, in both schemas that circulate."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from curator.base import gate, scratch
from curator.base.errors import CuratorError
from curator.base.limits import DOCUMENT_BYTES


def rows_in(path: Path, root: Path | None) -> list[dict[str, Any]]:
    # Even a read-only connection may leave side files beside the database, so a copy is opened.
    with scratch.folder() as folder:
        try:
            for original in (path, path.with_name(f"{path.name}-wal")):
                Path(folder, original.name).write_bytes(gate.read(original, root, DOCUMENT_BYTES) or b"")
            with closing(sqlite3.connect(Path(folder, path.name))) as connection:
                connection.row_factory = sqlite3.Row
                connection.text_factory = lambda raw: raw.decode(errors="replace")
                return [dict(row) for row in connection.execute("SELECT * FROM learnings")]
        except (OSError, sqlite3.Error) as error:
            raise CuratorError(f"it is no readable database of learnings ({error})") from error
