"""Noting the calls that a guard is about, since transcripts expire and the counts must not."""

import time
from collections.abc import Iterable, Sequence
from math import inf

from curator.base.events import Event
from curator.base.guard import Guard
from curator.base.records import Session
from curator.base.state_files import digest
from curator.guards import files, ledger
from curator.guards.past_calls import past_sessions
from curator.guards.replay import Hit, PastSession, Replay, hits_in, replay
from curator.guards.tally import Tally, tallies
from curator.guidance.history import written_at
from curator.store import events
from curator.workspace import Workspace


def try_out(workspace: Workspace, guard: Guard) -> Replay:
    return replay(guard, past_sessions(workspace))


def begin(workspace: Workspace, guard: Guard, moment: float) -> None:
    """Count what the agent did before there was this guard."""
    past = past_sessions(workspace, fresh_seconds=inf)  # those that the reviewer saw it tried on
    _note(workspace, ((guard, hit) for hit in replay(guard, past).hits))
    earlier = sum(session.calls[0].time < moment for session in past)
    ledger.note(workspace.project.root, guard.id, "", ledger.BEGAN, f"{earlier}-{time.time_ns()}", moment)


def follow(workspace: Workspace, session: Session, window: Sequence[Event], start: int) -> None:
    """Note the attempts among `window[start:]`."""
    if guards := [entry.guard for entry in files.in_force(workspace.root)]:
        fresh = {event.key for event in window[start:]}

        def attempts_among(happened: Sequence[Event]) -> list[tuple[Guard, Hit]]:
            hits = hits_in(PastSession.of(session, happened), guards)
            return [(guard, hit) for guard, hit in hits if hit.call.key in fresh]

        found = attempts_among(window)
        if any(guard.unless for guard, _ in found):  # that command may have run before the window
            found = attempts_among(events.latest(workspace.store, session.id))
        _note(workspace, found)


def counted(workspace: Workspace) -> list[tuple[files.Entry, Tally]]:
    """A guard that was pulled or written by hand has its past counted when it is first asked about."""
    entries = files.in_force(workspace.root)
    found = tallies(workspace.project.root, entries)
    uncounted = [entry for entry, tally in found if not tally.began]
    for entry in uncounted:
        begin(workspace, entry.guard, written_at(entry.file.path, entry.line + 1))
    return tallies(workspace.project.root, entries) if uncounted else found


def _note(workspace: Workspace, hits: Iterable[tuple[Guard, Hit]]) -> None:
    for guard, (session, call, _) in hits:
        ledger.note(workspace.project.root, guard.id, session.id, ledger.RAN, digest(call.key)[:12], call.time)
