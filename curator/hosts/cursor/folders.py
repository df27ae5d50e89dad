"""Cursor names a project's folder of transcripts for its path, with a dash for all but letters and digits."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from curator.base import project_flags


def slug_of(path: str) -> str:
    return re.sub("[^A-Za-z0-9]+", "-", path).strip("-")


def folder_named(slug: str) -> str:
    """The name has lost too much to be read back, so it is compared with the folders that exist. Empty if none fits."""
    wanted = slug_of(slug)
    known = (str(root) for root in project_flags.known_projects() if slug_of(str(root)) == wanted)
    return next(known, "") or next(_folders_below("/", wanted), "")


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
