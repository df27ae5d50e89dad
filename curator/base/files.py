"""Replacing a file atomically. A project's files are reached only through `gate`."""

import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

TEMPORARY_SUFFIX = ".curator-tmp"


class FileChange(NamedTuple):
    """A file's bytes before and after. None is a file that does not exist."""

    path: Path
    # The checkout to which the file belongs. None for one of the user's own.
    root: Path | None
    before: bytes | None
    after: bytes | None
    # A new symbolic link, whose destination is `after`.
    is_link: bool = False


def read_if_present(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def temporary_for(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}{TEMPORARY_SUFFIX}")


def write_atomically(path: Path, content: bytes, new_mode: int = 0o666, durable: bool = True) -> None:
    """Replace `path` whole or not at all. An existing file keeps its mode, its owner and its group."""
    temporary = temporary_for(path)
    temporary.unlink(missing_ok=True)
    try:
        with open(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, new_mode), "wb") as file:
            with suppress(FileNotFoundError):
                _inherit(file.fileno(), path.stat())
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def _inherit(descriptor: int, old: os.stat_result) -> None:
    with suppress(OSError):  # only a member of a group may give a file to it, and some file systems have no owners
        os.fchown(descriptor, old.st_uid, old.st_gid)
    os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
