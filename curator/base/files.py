"""Changing a file atomically, and only if it is still as it was read."""

import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from curator.base.errors import CuratorError, StaleError
from curator.base.limits import CONFIG_BYTES


class FileChange(NamedTuple):
    """A file's bytes before and after. None is a file that does not exist."""

    path: Path
    before: bytes | None
    after: bytes | None


def read_if_present(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def read_settings(path: Path) -> str:
    """A config or settings file as text; empty if there is none."""
    try:
        if not path.is_file():
            return ""
        if path.stat().st_size > CONFIG_BYTES:
            raise CuratorError(f"{path} is over {CONFIG_BYTES // 1024} KiB, which no config file needs. Shorten it.")
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise CuratorError(f"{path} is not UTF-8, which TOML requires. Save it as UTF-8.") from error
    except OSError as error:
        raise CuratorError(f"Cannot read {path}: {error.strerror}.") from error


def apply_change(change: FileChange) -> None:
    path = change.path.resolve()
    try:
        if read_if_present(path) != change.before:
            raise StaleError(f"{change.path} changed after it was read, so nothing was written. Try again.")
        if change.before is not None and not _is_writable(path):
            raise CuratorError(f"Cannot write {change.path}: the file is read-only. Make it writable and try again.")
        if change.after is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, change.after)
    except OSError as error:
        raise CuratorError(f"Cannot write {change.path}: {error.strerror}. Fix that and try again.") from error


def write_atomically(path: Path, content: bytes, new_mode: int = 0o666, durable: bool = True) -> None:
    """Replace `path` whole or not at all. An existing file keeps its mode."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.curator-tmp")
    try:
        with open(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW, new_mode), "wb") as file:
            with suppress(FileNotFoundError):
                os.fchmod(file.fileno(), stat.S_IMODE(path.stat().st_mode))
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def remove_leftovers(path: Path) -> None:
    """Remove what a killed `write_atomically` left beside `path`."""
    for leftover in path.parent.glob(".*.curator-tmp"):
        leftover.unlink(missing_ok=True)


def _is_writable(path: Path) -> bool:
    # A rename would replace a read-only file, and root may write anything, so ask the mode bits too.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)
