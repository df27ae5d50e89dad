"""Bringing the store up to date with the hooks that fired and the transcripts that grew."""

from pathlib import Path

from curator.base import checkout, clock, log, project_flags, state_files
from curator.capture import detection, ingest, retention, spool
from curator.capture.unit_of_work import unit_of_work
from curator.hosts import transcripts
from curator.hosts.reading import SessionInfo
from curator.hosts.registry import HOSTS
from curator.hosts.transcripts import file_version
from curator.proposals import lifecycle
from curator.signals.signal import DETECTOR_VERSION
from curator.store import projects, sessions
from curator.store.database import Store
from curator.store.failures import StoreFailure
from curator.workspace import Workspace

_WATCHED_DAYS = 14
# Workers are detached, so the one for a session's end can get ahead of those before it.
_OVERTAKING_SECONDS = 10


def catch_up(store: Store) -> None:
    """What a reading command does first, so that a hook that fired late or never does no harm."""
    with unit_of_work(store):
        process_spool(store)
        _read_grown(store)
        if outdated := sessions.scored_before(store, DETECTOR_VERSION):
            _detect_again(store, outdated)
        retention.run_if_due(store)


def process_spool(store: Store) -> None:
    lifecycle.index_again(store)
    if not spool.waiting():
        return
    workspaces: dict[str, Workspace] = {}
    with state_files.lock("capture"):
        for note in spool.drain():
            try:
                if project_flags.is_on(Path(note.project), project_flags.Flag.ENABLED):
                    if note.project not in workspaces:
                        workspaces[note.project] = Workspace.at(store, Path(note.project))
                    _process(workspaces[note.project], note)
            except StoreFailure:
                raise
            except Exception as error:  # one bad call must not stop all later ones
                log.fault(f"Session {note.call.session_id} of {note.host}", error)


def _process(workspace: Workspace, note: spool.Note) -> None:
    store, call, host = workspace.store, note.call, HOSTS[note.host]
    store.note_change(workspace.project.id)  # even with nothing to store, a config that was edited reaches prime
    if project_flags.is_excluded("session", host.name, call.session_id):
        return
    if project_flags.is_on(workspace.project.path, project_flags.Flag.NO_STORE):
        if call.event == "stop":
            detection.replay_submissions(workspace, transcripts.last_turn(host, Path(call.transcript)), None)
        return
    info = SessionInfo(call.session_id, call.time, call.cwd, note.checkout, checkout.branch(Path(note.checkout)))
    with store.transaction():
        session = ingest.session_for(workspace, host.name, info)
        session.hooked = max(session.hooked, call.time)
        if call.event == "end":
            session.ended = call.time
        elif call.time > session.ended + _OVERTAKING_SECONDS:
            session.ended = 0.0
        session.transcript = call.transcript or session.transcript
        sessions.save(store, session)
    for warning in ingest.read_on(workspace, host, session):
        log.note(f"{session.transcript}: {warning}")
    with store.transaction():
        session = ingest.session_for(workspace, host.name, info)
        if call.prompt and not (session.prompts > session.stand_ins and session.updated > call.time):
            ingest.store_stand_in(workspace, session, call.prompt, call.time)
        elif note.is_written:
            ingest.drop_stand_ins(workspace, session, call.time)


def _read_grown(store: Store) -> None:
    watched = sessions.watched(store, clock.now() - _WATCHED_DAYS * clock.DAY)
    grown = sessions.several(store, [id_ for id_, path, version in watched if file_version(path) not in ("", version)])
    for project in projects.every(store) if grown else ():
        own = [session for session in grown if session.project == project.id]
        is_enabled = project_flags.is_on(project.path, project_flags.Flag.ENABLED)
        if own and is_enabled and not project_flags.is_on(project.path, project_flags.Flag.NO_STORE):
            workspace = Workspace(store, project)
            for session in own:
                ingest.read_on(workspace, HOSTS[session.host], session)


def _detect_again(store: Store, outdated: list[int]) -> None:
    workspaces = {project.id: Workspace(store, project) for project in projects.every(store)}
    for session_id in outdated:
        with store.transaction():
            session = sessions.get(store, session_id)
            if session and session.detector < DETECTOR_VERSION:
                detection.detect_again(workspaces[session.project], session)
