"""A run of `eval`: have the drafter read, synthesise, record outcomes, and rate the sessions."""

from dataclasses import dataclass, field

from curator.base import state_files
from curator.base.records import Status
from curator.base.text import counted
from curator.drafter import calls, reading, recurring
from curator.proposals.synthesis import synthesise_offline
from curator.reports import listings, outcomes
from curator.review.policy import apply_confirmed
from curator.review.scope import Scope
from curator.store import evidence, sessions
from curator.workspace import Workspace

_MOST_CALLS = 20


@dataclass(slots=True)
class Evaluation:
    """What is asked for, and then what came of it."""

    limit: int | None = None
    semantic: bool = False
    synthesise: bool = False
    record_outcomes: bool = False

    sessions: list[listings.RatedSession] = field(default_factory=list)
    # The sessions that have an accepted lesson.
    promoted: set[int] = field(default_factory=set)
    appended: int = 0
    scored: int = 0
    batched: int = 0
    news: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


def evaluate(scope: Scope, run: Evaluation) -> None:
    store = scope.store
    summaries = sessions.summaries(store, scope.project_id, run.limit)
    if run.semantic and not scope.workspaces():
        scope.project()
    if run.semantic or run.synthesise:
        for workspace in scope.workspaces():
            ids = [summary.id for summary in summaries if summary.project == workspace.project.id]
            if run.semantic:
                _read(workspace, ids, run)
            if run.synthesise:
                _synthesise(workspace, ids if run.limit else None, run)
            if run.news:
                apply_confirmed(Workspace(store, workspace.project))
        summaries = sessions.summaries(store, scope.project_id, run.limit)
    if run.record_outcomes:
        recorded = outcomes.record(store, scope.workspaces(), [each.id for each in summaries if not each.evaluated])
        run.appended = recorded.evaluations
        evaluated = f"Recorded {counted(run.appended, 'new session')}." if run.appended else "No session is new."
        run.news += [evaluated, *(recorded.news or ["No rule's state in git changed, and nor did the queue's order."])]
    run.sessions = listings.rate(scope, summaries, scope.project_id)
    run.promoted = evidence.sessions_with_status(store, Status.ACCEPTED)


def _read(workspace: Workspace, ids: list[int], run: Evaluation) -> None:
    if not workspace.config.has_drafter:
        run.failures[:] = [calls.HOW_TO_SET]
    if run.failures:  # a broken drafter costs one call, however many projects there are
        return
    work = reading.Run(most_calls=_MOST_CALLS)
    reading.read(workspace, ids, work)
    run.scored += work.findings.sessions
    run.news += work.findings.sentences()
    if work.is_unfinished:
        run.news.append(f"It stopped at {_MOST_CALLS} calls; `curator draft` reads the rest.")
    _note_failure(run, work.failure)


def _synthesise(workspace: Workspace, ids: list[int] | None, run: Evaluation) -> None:
    with state_files.lock(reading.LOCK):
        if workspace.config.has_drafter:
            result = recurring.synthesise(workspace, ids, reading.Run(most_calls=_MOST_CALLS))
        else:
            result = synthesise_offline(workspace, ids)
    run.batched += result.batched
    batched, proposed = counted(result.batched, "lesson"), counted(result.proposed, "pattern")
    run.news.append(f"Looked across {batched} for what recurs, and proposed {proposed}.")
    _note_failure(run, result.failure)


def _note_failure(run: Evaluation, failure: str) -> None:
    if failure:
        run.failures.append(f"The drafter failed, and no proposal was lost: {failure}")
