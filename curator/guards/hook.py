"""The hook before a shell command or an edit. It never approves a call, and on any error the call goes ahead.

Most calls concern no guard. Finding that out takes a stat of each file and a search for a few words, and imports next
to nothing: what the files hold is kept ready, in Python's own fastest format.
"""

import marshal
import os

from curator.base import locations
from curator.guards import sifting
from curator.hosts.tool_calls import ToolCall

# The Guard's fields, and the sets of words of which a call must hold one to concern it.
Ready = tuple[tuple[str | tuple[str, ...], ...], list[tuple[str, ...]]]


def reply(host: str, payload: bytes) -> bytes:
    call = ToolCall(payload)
    found = locations.enabled_at(os.path.dirname(call.paths[0])) if call.paths else None
    if not (call.command or call.paths) or not (found := found or locations.enabled_at(call.folder)):
        return b""
    checkout, project = found
    may_edit = bool(call.paths) or sifting.may_edit(call.command)
    places = [call.folder, *call.paths, *map(os.path.realpath, call.paths)] if may_edit else []
    text = sifting.searchable(" ".join([call.command, *(place.removeprefix(checkout) for place in places)]))
    concerned = _concerned(_ready(checkout, project), text, may_edit)
    marks = os.path.join(locations.guards_state(project), "sessions", locations.folder_key(call.session))
    if not concerned and not (may_edit and os.path.exists(f"{marks}.ran")):
        return b""
    from curator.guards.judging import refusal

    return refusal(host, call, concerned, found, marks)


def _concerned(ready: list[Ready], text: str, may_edit: bool) -> list[object]:
    return [
        fields
        for fields, searches in ready
        for words in searches
        if words[0] in text and all(word in text for word in words) and (may_edit or not fields[2] or len(searches) > 1)
    ]


def _ready(checkout: str, project: str) -> list[Ready]:
    versions = [_version(path) for path in (locations.guards_file(checkout), locations.guards_file(""), __file__)]
    if not any(versions[:2]):
        return []
    kept = os.path.join(locations.guards_state(project), locations.folder_key(checkout))
    try:
        with open(kept, "rb") as file:
            made_from, ready = marshal.loads(file.read())
        if made_from == versions:
            return list(ready)
    except (OSError, ValueError, EOFError, TypeError):
        pass
    from curator.guards.readying import make_ready

    return make_ready(checkout, kept, versions)


def _version(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_ctime_ns, status.st_size, status.st_ino
