"""Reading continual-learning's databases, in both schemas that circulate."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from curator.base.errors import CuratorError


def rows_in(path: Path) -> list[dict[str, Any]]:
    # Even a read-only connection may leave side files beside the database, so a copy is opened.
    with tempfile.TemporaryDirectory() as folder:
        try:
            for original in (path, *path.parent.glob(f"{path.name}-wal")):
                shutil.copyfile(original, Path(folder, original.name))
            with closing(sqlite3.connect(Path(folder, path.name))) as connection:
                connection.row_factory = sqlite3.Row
                connection.text_factory = lambda raw: raw.decode(errors="replace")
                return [dict(row) for row in connection.execute("SELECT * FROM learnings")]
        except (OSError, sqlite3.Error) as error:
            raise CuratorError(f"it is no readable database of learnings ({error})") from error
