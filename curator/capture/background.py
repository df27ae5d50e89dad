"""What the worker does once a call is stored: retention, drafting and automatic writes."""

from pathlib import Path

from curator.base import log
from curator.base.errors import CuratorError
from curator.capture import retention
from curator.capture.spool import Note
from curator.drafter.jobs import draft_ended_sessions
from curator.review.policy import apply_confirmed
from curator.store.database import Store
from curator.workspace import Workspace


def run(store: Store, note: Note) -> None:
    retention.run_if_due(store)
    if note.call.event not in ("stop", "end"):
        return
    workspace = Workspace.at(store, Path(note.project))
    try:
        if note.call.event == "end" and workspace.config.has_drafter:
            draft_ended_sessions(workspace)
    except CuratorError as error:
        log.note(f"The drafter failed: {error}")
    apply_confirmed(workspace)
