"""The commands and edits of a project's latest sessions: from the store while it has them, else from transcripts."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import inf
from pathlib import Path
from threading import Lock
from time import monotonic

from curator.base import checkout, project_flags
from curator.base.errors import CuratorError
from curator.base.limits import REPLAYED_SESSIONS
from curator.base.records import Session
from curator.conversations.history import History, is_off_the_record
from curator.conversations.loading import pauses_of
from curator.guards.replay import PastSession, calls_among
from curator.hosts import transcripts
from curator.hosts.registry import HOSTS
from curator.store import events, sessions
from curator.workspace import Workspace

# Looking through every host's history takes too long to do for each key of the app.
_FRESH_SECONDS = 60
_loading = Lock()


def past_sessions(workspace: Workspace, fresh_seconds: float = _FRESH_SECONDS) -> list[PastSession]:
    """Those that called a tool, newest first."""
    with _loading:
        time, found = workspace.remembered.get(__name__, (-inf, []))
        if monotonic() - time >= fresh_seconds:
            found = list(islice((each for each in _every(workspace) if each.calls), REPLAYED_SESSIONS))
            workspace.remembered[__name__] = monotonic(), found
        return list(found)


def _every(workspace: Workspace) -> Iterator[PastSession]:
    store, stored = workspace.store, sessions.of_project(workspace.store, workspace.project.id)
    for session in sorted([*stored, *_never_imported(workspace, stored)], key=lambda each: -each.updated):
        if session.is_drafting:
            continue
        version = transcripts.file_version(session.transcript)
        if session.id and not (session.expired_until and version):
            yield PastSession.of(session, events.latest(store, session.id))
            continue
        read = _read(session.host, session.transcript, version, session.checkout)
        if read and (session.id or not sessions.find(store, read.host, read.id)):
            yield _on_the_record(workspace.project.path, read)


def _never_imported(workspace: Workspace, stored: list[Session]) -> Iterator[Session]:
    """They are not stored now either, and so have no id."""
    history, known = History(workspace), {each.transcript for each in stored}
    for host, kept in history.transcripts(history.checkouts()):
        if str(kept.path) not in known:
            yield Session(
                0, host.name, "", 0, transcripts.last_written(kept.path), kept.folder, transcript=str(kept.path)
            )


@lru_cache(maxsize=2 * REPLAYED_SESSIONS)
def _read(host: str, path: str, version: str, folder: str) -> PastSession | None:
    """`version` only tells the cache that the file has changed."""
    try:
        batches = list(transcripts.read(HOSTS[host], Path(path)))
    except (CuratorError, KeyError):
        return None
    info, calls = batches[-1].session, calls_among([event for batch in batches for event in batch.events])
    place = checkout.place_of(folder)
    top = info.root or (str(place.checkout) if place else folder)
    for call in calls:
        call.output = ""
        transcripts.relativise(call, info.cwd or folder, top)
    return None if info.is_drafting else PastSession(host, info.id, top, calls)


def _on_the_record(project: Path, session: PastSession) -> PastSession:
    """Without what the user erased or kept out."""
    if is_off_the_record(HOSTS[session.host], session.id):
        return session._replace(calls=[])
    off = [*pauses_of(project), (0, project_flags.since(project, project_flags.Flag.ERASED))]
    calls = project_flags.without_excluded(session.id, session.calls)
    return session._replace(calls=[call for call in calls if not project_flags.is_within(off, call.time)])
