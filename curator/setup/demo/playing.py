"""Running a made-up session, and a reply to it, through the real capture and the real drafter."""

from collections.abc import Sequence
from typing import Any

from curator.base import clock
from curator.base.events import Event, EventKind
from curator.base.records import Proposal
from curator.capture import ingest
from curator.conversations.lines import lines_of
from curator.drafter import answers, batches
from curator.drafter.batches import Passage
from curator.drafter.replies import Lesson
from curator.drafter.requests import Request
from curator.hosts.reading import SessionInfo
from curator.store import proposals
from curator.workspace import Workspace

Step = dict[str, Any]
_KINDS = {"say": EventKind.PROMPT, "reply": EventKind.REPLY, "edit": EventKind.EDIT}


def play(workspace: Workspace, host: str, name: str, hours_ago: float, steps: Sequence[Step]) -> Passage:
    """Stores the session. Returns it as the drafter would be shown it."""
    start = clock.now() - hours_ago * 3600
    events = [_event(step, f"{name}-{number}", start + number * 30) for number, step in enumerate(steps, 1)]
    info = SessionInfo(name, start, root=str(workspace.root), branch="main")
    with workspace.store.transaction():
        session = ingest.session_for(workspace, host, info)
        ingest.store_events(workspace, session, [event for event in events if event.kind != EventKind.REPLY])
    lines = lines_of(events, session.checkout)
    return Passage(session, lines, 0, len(lines))


def answer(workspace: Workspace, passages: list[Passage], lessons: Sequence[Lesson]) -> list[Proposal]:
    """Returns what it queued."""
    found = answers.take(workspace, Request(batches.text_of(passages), passages), lessons, may_confirm=False)
    return list(proposals.several(workspace.store, found.queued).values())


def _event(step: Step, key: str, time: float) -> Event:
    if "run" in step:
        return Event(EventKind.COMMAND, key, time, step["run"], step.get("out", ""), step.get("exit", 0))
    ((name, text),) = step.items()
    return Event(_KINDS[name], key, time, text)
