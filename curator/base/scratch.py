"""Temporary folders. Each is named for its process, so that one which a kill has left behind can be told."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "curator-scratch-"


@contextmanager
def folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=f"{_PREFIX}{os.getpid()}-", ignore_cleanup_errors=True) as name:
        yield Path(name).resolve()


def abandoned() -> Iterator[Path]:
    for path in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        process = path.name.removeprefix(_PREFIX).partition("-")[0]
        with suppress(FileNotFoundError):
            if path.lstat().st_uid == os.geteuid() and not is_running(process):
                yield path


def is_running(process: str) -> bool:
    with suppress(ValueError, OverflowError, OSError):  # another user's process is none of curator's
        os.kill(int(process), 0)
        return True
    return False
