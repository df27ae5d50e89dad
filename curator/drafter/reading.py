"""A run of the drafter: unread sessions, newest first, a batch to each call."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from curator.base import project_flags, state_files
from curator.base.asking import BusyError, TooLongError
from curator.base.errors import CuratorError
from curator.base.project_flags import Flag
from curator.config.keys import REQUEST_CHARS
from curator.drafter import answers, calls, replies, requests, schedule
from curator.drafter.answers import Findings
from curator.drafter.requests import Request
from curator.store import unread
from curator.workspace import Workspace

LOCK = "drafter"
_MOST_HALVINGS = 3


@dataclass(slots=True)
class Run:
    """What is asked for, and then what came of it. One may cover several projects."""

    # It then keeps within the daily caps, and gives way to a run that is under way.
    background: bool = False
    most_calls: int | None = None
    # Told how many sessions each batch finished.
    progress: Callable[[int], object] = lambda sessions: None

    findings: Findings = field(default_factory=Findings)
    calls: int = 0
    tokens: int = 0
    dollars: float = 0.0
    is_unfinished: bool = False
    failure: str = ""
    id: str = field(default_factory=lambda: os.urandom(6).hex())


def unread_ids(workspace: Workspace, limit: int | None = None) -> list[int]:
    found = unread.sessions(workspace.store, workspace.project.id, workspace.config.reads_prose)
    return [each.id for each in found[:limit]]


def read(workspace: Workspace, session_ids: Sequence[int], run: Run) -> None:
    """Each batch is committed as it is answered. The first failure ends the run, so a broken drafter costs one call."""
    with state_files.lock(LOCK, wait=not run.background) as is_free:
        try:
            if is_free and not run.failure:
                _read_batches(workspace, set(session_ids), run)
        except CuratorError as error:
            run.failure = str(error)
            calls.note_failure(workspace, run.id, error)


def _read_batches(workspace: Workspace, wanted: set[int], run: Run) -> None:
    chars, session_chars, halvings = workspace.config["drafter.request_chars"], 0, 0
    # Each request is built only now, so that it shows the lessons which the one before gave.
    while ids := [each for each in unread_ids(workspace) if each in wanted]:
        allowed = min(chars, schedule.chars_left_today(workspace)) if run.background else chars
        if run.calls == run.most_calls or allowed < REQUEST_CHARS[0] or not _is_still_wanted(workspace, run):
            run.is_unfinished = True
            return
        workspace.drop_stale_guidance()
        request = next(requests.requests(workspace, ids, allowed, session_chars), Request("", []))
        try:
            findings = _answered(workspace, request, run)
        except CuratorError as error:
            can_halve = halvings < _MOST_HALVINGS and sum(len(passage.lines) for passage in request.passages) > 1
            if not (isinstance(error, TooLongError) and can_halve):
                raise _given_up(workspace, request, error) from error
            chars, halvings = max(REQUEST_CHARS[0], len(request.text) // 2), halvings + 1
            session_chars = sum(passage.chars for passage in request.passages) // 2
            continue
        # One that grows while it is read waits for the next run.
        wanted -= {passage.session.id for passage in request.passages if passage.is_last}
        run.findings.add(findings)
        run.progress(findings.sessions)


def _is_still_wanted(workspace: Workspace, run: Run) -> bool:
    """A run can take an hour, in which the user may take back what they agreed to."""
    workspace.reload_config()
    is_allowed = not run.background or project_flags.is_on(workspace.project.path, Flag.ENABLED)
    return workspace.config.has_drafter and is_allowed


def _given_up(workspace: Workspace, request: Request, error: CuratorError) -> CuratorError:
    shown = [passage.session for passage in request.passages if passage.lines]
    if not isinstance(error, BusyError):
        unread.count_failure(workspace.store, [session.id for session in shown])
    if isinstance(error, TooLongError):
        return CuratorError(f"{error} Lower `drafter.request_chars`, or choose another model.")
    if len(shown) == 1 and shown[0].failed_reads >= unread.SUSPECT_FROM:
        return CuratorError(f"{error} (The request held only the session {shown[0].native_id}.)")
    return CuratorError(str(error))


def _answered(workspace: Workspace, request: Request, run: Run) -> Findings:
    if not request.text:
        return answers.take(workspace, request, [], may_confirm=False)
    run.calls += 1
    with calls.asking(workspace, request.text, replies.SCHEMA, run.id, run.background) as (lessons, call):
        findings = answers.take(workspace, request, lessons, may_confirm=True)
        call.sessions, call.lessons = findings.sessions, len(findings.queued - run.findings.queued)
        run.tokens, run.dollars = run.tokens + call.tokens, run.dollars + call.dollars
    return findings
