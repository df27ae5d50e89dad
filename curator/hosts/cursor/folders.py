"""Cursor names a project's folder of transcripts for its path, with a dash for all but letters and digits."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from curator.base import project_flags
from curator.hosts.records import tail


def slug_of(path: str) -> str:
    return re.sub("[^A-Za-z0-9]+", "-", path).strip("-")


def folders_named(slug: str) -> set[str]:
    """The name has lost too much to be read back, so it is compared with the folders that exist or are known."""
    wanted = slug_of(slug)
    known = {str(root) for root in project_flags.known_projects() if slug_of(str(root)) == wanted}
    return known | set(_folders_below("/", wanted))


def folder_of(transcript: Path, fitting: set[str]) -> str:
    """Where several folders have one name, the paths in its tool calls decide. Empty if nothing does."""
    if len(fitting) > 1:
        text = tail(transcript).decode(errors="replace")
        fitting = {folder for folder in fitting if re.search(f'{re.escape(folder)}["/]', text)}
    return max(fitting, key=len, default="")


def _folders_below(folder: str, rest: str) -> Iterator[str]:
    names: list[str] = []
    with suppress(OSError):
        names = sorted(os.listdir(folder))
    for name in names:
        # A name in another script leaves nothing in the slug.
        slug, path = slug_of(name), os.path.join(folder, name)
        if slug == rest and os.path.isdir(path):
            yield path
        elif rest.startswith(f"{slug}-") or not (slug or os.path.islink(path)):
            yield from _folders_below(path, rest.removeprefix(f"{slug}-"))
