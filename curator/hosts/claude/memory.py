"""Claude Code's auto memory: a folder of notes beside a project's transcripts. curator only ever reads it."""

import re
from collections.abc import Iterator
from pathlib import Path

from curator.base import gate
from curator.base.events import Event, EventKind
from curator.base.limits import MEMO_CHARS
from curator.base.state_files import digest
from curator.hosts.reading import clean

# An index of the other notes, though early versions kept the notes themselves there.
_LIST = "MEMORY.md"
_NOTE = re.compile(r"/projects/[^/]+/memory/(.+\.md)$")
_MOST_NOTES = 500


def name_of(path: str, cwd: str) -> str | None:
    """The name of the note at `path`: empty for the list, and None for any other file, such as a repository's."""
    path, cwd = path.replace("\\", "/"), cwd.replace("\\", "/")
    found = _NOTE.search(path)
    if found is None or ".." in path.split("/") or (cwd and path.startswith(f"{cwd}/") and "/.claude/" not in path):
        return None
    return "" if found[1] == _LIST else found[1]


def folder_for(home: Path, root: Path) -> Path:
    return home / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(root)) / "memory"


def notes_in(folder: Path) -> Iterator[tuple[Path, Event]]:
    for path in sorted(folder.glob("**/*.md"))[:_MOST_NOTES]:
        if text := gate.text_or_nothing(path, None):
            name = clean(path.relative_to(folder).as_posix(), 400)
            time, text = path.stat().st_mtime, clean(text, MEMO_CHARS)
            yield path, Event(EventKind.MEMO, digest(name, str(time)), time, "" if name == _LIST else name, text)
