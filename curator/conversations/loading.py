"""A session's conversation: from its transcript or, where that is gone, from what is stored."""

import posixpath
from collections.abc import Iterator
from functools import partial
from math import inf
from pathlib import Path

from curator.base import project_flags
from curator.base.errors import CuratorError
from curator.base.events import Event, EventKind
from curator.base.project_flags import Flag
from curator.base.records import Evidence, Session
from curator.conversations.lines import PROSE, Line, lines_of
from curator.guidance import discovery
from curator.hosts import transcripts
from curator.hosts.registry import HOSTS
from curator.signals.kinds import INSTRUCTION, RECOVERY
from curator.store import events, evidence
from curator.workspace import Workspace

_MEMORY_FOLDERS = {"memory", "memories"}


def conversation_of(workspace: Workspace, session: Session, with_prose: bool) -> list[Line]:
    happened = _from_transcript(workspace, session) or _from_store(workspace, session)
    lines = lines_of(happened, session.checkout, partial(_is_guidance, workspace))
    return [line for line in lines if with_prose or line.voice not in PROSE]


def _from_transcript(workspace: Workspace, session: Session) -> list[Event]:
    if session.host not in HOSTS or not session.transcript:
        return []
    try:
        # No further than capture has come, since it may have been turned off there.
        info, read = transcripts.read_with_prose(
            HOSTS[session.host], Path(session.transcript), session.cursor.get("offset")
        )
    except CuratorError:
        return []
    if info.id not in ("", session.native_id):
        return []
    read = project_flags.without_excluded(session.native_id, read)
    pauses = pauses_of(workspace.project.path) if session.hooked else []
    kept = [event for event in read if not project_flags.is_within(pauses, event.time, HOSTS[session.host].time_slack)]
    for event in kept:
        transcripts.relativise(event, info.cwd or session.checkout, session.checkout)
    if session.stand_ins and kept:
        return sorted([*kept, *events.stand_ins(workspace.store, session.id)], key=lambda event: event.time)
    return kept


def pauses_of(project: Path) -> list[tuple[float, float]]:
    """With one that has not ended yet."""
    ongoing = filter(None, (project_flags.since(project, flag) for flag in (Flag.DISABLED, Flag.NO_STORE)))
    return [*project_flags.pauses(project), *((start, inf) for start in ongoing)]


def _from_store(workspace: Workspace, session: Session) -> list[Event]:
    """Evidence outlives its events, and stands in for them."""
    held = events.latest(workspace.store, session.id)
    keys = {event.key for event in held}
    outlived = [item for item in evidence.of_session(workspace.store, session.id) if item.event_key not in keys]
    quoted = [event for item in outlived if not item.exchange for event in _events_behind(item)]
    return sorted([*quoted, *held], key=lambda event: event.time) if quoted else held


def _events_behind(item: Evidence) -> Iterator[Event]:
    if item.kind == RECOVERY.name:
        yield Event(EventKind.COMMAND, f"{item.event_key}#failed", item.time, item.before, item.error, exit_code=1)
        yield Event(EventKind.COMMAND, item.event_key, item.time, item.quote, exit_code=0)
    elif item.kind == INSTRUCTION.name:
        yield Event(EventKind.PROMPT, item.event_key, item.time, item.quote)


def _is_guidance(workspace: Workspace, path: str) -> bool:
    """A path is relative to the checkout, unless it lies outside."""
    *folders, name = path.split("/")
    if posixpath.isabs(path) or path.startswith(("~", "..")) or ":" in path:
        return name in discovery.AGENT_FILES or name == "SKILL.md" or bool(_MEMORY_FOLDERS & set(folders))
    is_named = discovery.kind_of(path) != "page"
    return is_named or (workspace.root.is_dir() and any(file.target == path for file in workspace.guidance.files))
