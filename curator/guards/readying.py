"""Keeping the guards in the form that the hook reads, after one of their files has changed."""

import marshal
import os
from contextlib import suppress
from pathlib import Path

from curator.base import globs, state_files
from curator.base.files import write_atomically
from curator.base.guard import Guard
from curator.guards import files, sifting
from curator.guards.commands import needles_of
from curator.guards.hook import Ready
from curator.redaction.redact import holds_secret


def make_ready(checkout: str, kept: str, versions: list[tuple[int, ...]]) -> list[Ready]:
    guards = [entry.guard for entry in files.in_force(Path(checkout))]
    ready: list[Ready] = [(tuple(guard), _searches(guard)) for guard in guards]
    # Without the copy each call is slower, and still guarded.
    with suppress(OSError):
        if not holds_secret("\n".join(value for guard in guards for value in guard.fields.values())):
            state_files.make_folder(Path(kept).parent)
            write_atomically(Path(kept), marshal.dumps((versions, ready)), new_mode=0o600, durable=False)
    return ready


def _searches(guard: Guard) -> list[tuple[str, ...]]:
    # The hook searches a path from the top of the checkout, where one from the home folder would have no match.
    literal = "" if guard.path.startswith(("~", os.path.expanduser("~"))) else globs.literal_of(guard.path)
    trigger = needles_of(guard.command) if guard.command else (sifting.searchable(literal).strip(),)
    # The longest word is the likeliest to be missing, and is tried first.
    searches = [trigger, *map(needles_of, guard.awaited)]
    return [tuple(sorted(words, key=len, reverse=True)) for words in searches]
