"""Bringing the store up to date with the hooks that fired and the transcripts that grew.

Every command and every turn comes here, mostly with little to do, so each part is loaded only where it is used.
"""

from collections.abc import Iterable
from pathlib import Path

from curator.base import clock, log, project_flags, state_files
from curator.base.errors import CuratorError
from curator.base.records import Session
from curator.capture import retention, spool
from curator.capture.unit_of_work import unit_of_work
from curator.config.keys import Policy
from curator.drafter import schedule
from curator.hosts.base import HookEvent
from curator.hosts.registry import HOSTS
from curator.hosts.transcripts import file_version
from curator.language.comparing import TERMS_VERSION
from curator.signals.kinds import DETECTOR_VERSION
from curator.store import facts, projects, proposals, sessions
from curator.store.database import Store
from curator.store.store_errors import StoreFailure
from curator.workspace import Workspace

_WATCHED_DAYS = 14


def catch_up(store: Store) -> None:
    """What a reading command does first, so that a hook that fired late or never does no harm."""
    with unit_of_work(store):
        process_spool(store)
        _read_grown(store)
        if outdated := sessions.scored_before(store, DETECTOR_VERSION):
            _detect_again(store, outdated)
        retention.run_if_due(store)


def process_spool(store: Store) -> None:
    if facts.get(store, proposals.INDEXED_BY) != TERMS_VERSION:
        from curator.proposals import lifecycle

        lifecycle.index_again(store)
    if not spool.waiting():
        return
    from curator.capture import ingest

    workspaces: dict[str, Workspace] = {}
    with state_files.lock("capture"):
        for note in spool.drain():
            try:
                if project_flags.is_on(Path(note.project), project_flags.Flag.ENABLED):
                    if note.project not in workspaces:
                        workspaces[note.project] = Workspace.at(store, Path(note.project), near=())
                    ingest.store_call(workspaces[note.project], note)
            except StoreFailure:
                raise
            except Exception as error:  # one bad call must not stop all later ones
                log.fault(f"Session {note.call.session_id} of {note.host}", error)


def _read_grown(store: Store) -> None:
    watched = sessions.watched(store, clock.now() - _WATCHED_DAYS * clock.DAY)
    grown = sessions.several(store, [id_ for id_, path, version in watched if file_version(path) not in ("", version)])
    again = sessions.to_read_again(store)
    for project in projects.every(store) if grown or again else ():
        is_enabled = project_flags.is_on(project.path, project_flags.Flag.ENABLED)
        own = {each.id: each for each in (*again, *(grown if is_enabled else ())) if each.project == project.id}
        if own and project_flags.is_recording(project.path):
            _read_on(Workspace(store, project), own.values())


def _read_on(workspace: Workspace, due: Iterable[Session]) -> None:
    from curator.capture import ingest

    for session in due:
        try:
            if file_version(session.transcript):
                ingest.read_on(workspace, HOSTS[session.host], session)
            else:
                sessions.set_file_version(workspace.store, session.id, "")
        except CuratorError as error:  # it is tried again next time
            log.note(f"{session.transcript}: {error}")


def _detect_again(store: Store, outdated: list[int]) -> None:
    from curator.capture import taking_in

    workspaces = {project.id: Workspace(store, project) for project in projects.every(store)}
    for session_id in outdated:
        with store.transaction():
            session = sessions.get(store, session_id)
            if session and session.detector < DETECTOR_VERSION:
                taking_in.detect_again(workspaces[session.project], session)


def after_call(store: Store, note: spool.Note) -> None:
    """What the worker does once a call is stored: retention, automatic writes and drafting."""
    retention.run_if_due(store)
    workspace = Workspace.at(store, Path(note.project))
    if note.call.event in (HookEvent.STOP, HookEvent.END) and workspace.config.policy == Policy.AUTO:
        from curator.review.policy import apply_confirmed

        apply_confirmed(workspace)
    if workspace.config.has_drafter:
        others = [Workspace(store, each) for each in projects.every(store) if each.id != workspace.project.id]
        if due := [each for each in (workspace, *others) if schedule.is_due(each)]:
            from curator.capture import drafter_process

            if drafting := drafter_process.start(due, drafter_process.Occasion.HOOK):
                drafting.wait()
