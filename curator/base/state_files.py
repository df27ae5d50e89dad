"""Files in curator's home, which only their owner may read."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

from curator.base import locations
from curator.base.files import read_if_present, write_atomically


def home() -> Path:
    return Path(locations.home())


def store_path() -> Path:
    return home() / "curator.db"


def backup_path() -> Path:
    return home() / "backup.db"


def is_on_network() -> bool:
    """`df -l` lists local file systems only. Where it has no such option, the home is taken to be local."""
    import subprocess  # every hook loads this module

    def lists_any(*paths: Path) -> bool:
        return subprocess.run(["df", "-l", *paths], capture_output=True, timeout=10).stdout.count(b"\n") > 1

    try:
        return not lists_any(home()) and lists_any()
    except (OSError, subprocess.TimeoutExpired):
        return False


def make_folder(folder: Path) -> Path:
    if not folder.is_dir():
        if folder != home():
            make_folder(folder.parent)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def write(path: Path, text: str) -> None:
    content = text.encode(errors="surrogateescape")
    if read_if_present(path) != content:
        make_folder(path.parent)
        write_atomically(path, content, new_mode=0o600, durable=False)


@contextmanager
def lock(name: str, wait: bool = True) -> Iterator[bool]:
    """Hold a lock across processes; it goes when its holder dies. Yields False if it is taken and `wait` is off."""
    descriptor = os.open(make_folder(home() / "locks") / name, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            held = True
        except BlockingIOError:
            held = False
        yield held
    finally:
        os.close(descriptor)


def digest(*parts: str) -> str:
    return blake2b("\0".join(parts).encode(errors="surrogatepass"), digest_size=10).hexdigest()


def lesson_token(event_key: str) -> str:
    """How a reflection prompt names a lesson, so that the agent's wording can join it."""
    return digest(event_key)[:8]
