"""The bounded log, for faults that nobody is watching. Writing to it never fails."""

import os
from contextlib import suppress
from pathlib import Path

from curator.base import clock, state_files
from curator.base.text import plain
from curator.redaction.redact import redact_bounded

MAX_BYTES = 256 * 1024
_ENTRY_CHARS = 4_000


def path() -> Path:
    return state_files.home() / "curator.log"


def note(message: str) -> None:
    entry = f"{clock.iso(clock.now())} {plain(redact_bounded(message, _ENTRY_CHARS, keep_end=True))}\n"
    with suppress(OSError):
        state_files.make_folder(state_files.home())
        with open(os.open(path(), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "ab") as file:
            file.write(entry.encode())
            is_full = file.tell() > MAX_BYTES
        if is_full:
            path().replace(path().with_suffix(".log.1"))


def fault(doing: str, error: BaseException) -> None:
    import traceback  # slow to load, and every turn loads this module

    note(f"{doing}: {''.join(traceback.format_exception(error)).rstrip()}")
