"""`draft --print` and `--reply`: handing a request to any agent, and taking its answer.

Between the two, the store keeps which lines the request shows, and none of their text.
"""

import os
from collections.abc import Sequence
from typing import Any

from curator.base.errors import CuratorError
from curator.base.state_files import digest
from curator.drafter import answers, batches, reading, replies
from curator.drafter.answers import Findings
from curator.drafter.batches import Passage
from curator.drafter.requests import Frame, Request
from curator.hosts.registry import all_hosts
from curator.proposals import folding
from curator.review import policy
from curator.store import facts, sessions
from curator.workspace import Workspace


def next_request(workspace: Workspace, limit: int | None = None) -> str:
    """The same until it is answered. Empty when all is read."""
    _disown_callers_session(workspace)
    waiting = _waiting_request(workspace)
    if waiting and {passage.session.id for passage in waiting.passages if passage.lines} <= set(
        reading.unread_ids(workspace)
    ):
        return waiting.text
    facts.remove(workspace.store, _fact(workspace))
    frame = Frame(workspace, "read", workspace.config["drafter.request_chars"])
    for batch in batches.batches(workspace, reading.unread_ids(workspace, limit), frame.room):
        if (request := frame.request(batch)).text:
            spans = [[each.session.id, each.start, each.end, _seal(each)] for each in batch]
            facts.put(
                workspace.store, _fact(workspace), {"spans": spans, "pending": [p.id for p in frame.context.pending]}
            )
            return request.text
        answers.take(workspace, request, [], may_confirm=False)
    return ""


def take_reply(workspace: Workspace, reply: str) -> Findings:
    """Whoever runs this, an agent wrote the reply, so it only ever proposes."""
    policy.require_may_propose(workspace.config)
    lessons = replies.lessons_in(reply)
    _disown_callers_session(workspace)
    request = _waiting_request(workspace)
    if request is None:
        raise CuratorError(
            "No request is waiting for a reply, or its sessions have changed. Run `curator draft --print`."
        )
    with workspace.store.transaction():
        facts.remove(workspace.store, _fact(workspace))
        return answers.take(workspace, request, lessons, may_confirm=False)


def _waiting_request(workspace: Workspace) -> Request | None:
    kept = facts.get(workspace.store, _fact(workspace))
    passages = [_passage(workspace, span) for span in kept["spans"]] if kept else []
    if not passages or None in passages:
        return None
    frame = Frame(workspace, "read", workspace.config["drafter.request_chars"], kept["pending"])
    return frame.request([passage for passage in passages if passage])


def _passage(workspace: Workspace, span: Sequence[Any]) -> Passage | None:
    """None if those lines are no longer what they were."""
    session_id, start, end, seal = span
    if (session := sessions.get(workspace.store, session_id)) is None:
        return None
    passage = Passage(session, batches.lines_for_drafter(workspace, session), start, end)
    return passage if _seal(passage) == seal else None


def _seal(passage: Passage) -> str:
    return digest(*(line.identity for line in passage.lines))


def _fact(workspace: Workspace) -> str:
    return f"request waiting in project {workspace.project.id}"


def _disown_callers_session(workspace: Workspace) -> None:
    """Its transcript will show this command too, but may not yet."""
    for host in all_hosts():
        with workspace.store.transaction():
            if session := sessions.find(workspace.store, host.name, os.environ.get(host.session_variable, "")):
                folding.disown(workspace, session)
