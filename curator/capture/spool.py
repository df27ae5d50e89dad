"""Hook calls that are not in the store yet. A killed worker or a locked store therefore loses none."""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from curator.base import state_files
from curator.hosts.base import HookCall


@dataclass(frozen=True, slots=True)
class Note:
    host: str
    call: HookCall
    project: str
    checkout: str
    # The transcript is known to hold the turn that this call ends.
    is_written: bool = False


def add(note: Note) -> None:
    name = f"{note.call.time:.6f}-{os.getpid()}-{note.is_written:d}.json"
    state_files.write(_folder() / name, json.dumps(asdict(note)))


def waiting() -> bool:
    return any(_folder().glob("*.json"))


def drain() -> Iterator[Note]:
    """Oldest first. A note goes only when the next one is asked for."""
    for path in sorted(_folder().glob("*.json")):
        try:
            fields = json.loads(path.read_bytes())
            note = Note(**{**fields, "call": HookCall(**fields["call"])})
        except (ValueError, TypeError, LookupError):
            path.unlink()
            continue
        yield note
        path.unlink()


def _folder() -> Path:
    return state_files.home() / "pending"
