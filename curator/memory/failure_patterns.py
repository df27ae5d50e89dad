"""Learning from commands that keep failing, and forgetting it when they work."""

from collections.abc import Sequence

from curator.base import clock
from curator.base.events import Event, EventKind
from curator.base.machine_paths import without_machine_paths
from curator.base.records import FailureRecord, Learning, LearningSource, Session
from curator.base.state_files import digest
from curator.memory import insights
from curator.shell.invocations import Invocation
from curator.signals.recoveries.commands import invocations
from curator.signals.recoveries.detector import has_same_purpose
from curator.signals.recoveries.failures import Failure, failure_of
from curator.store import events, learnings
from curator.store.database import Store
from curator.workspace import Workspace

FAILURES_IN_A_PATTERN = 3
_FIX_WITHIN = 6
_FIX_CHARS = 80


def learn_from(workspace: Workspace, session: Session, window: Sequence[Event], start: int) -> None:
    store, project = workspace.store, session.project
    failing = {subject: _needle(subject) for subject in learnings.failing_subjects(store, project)}
    for index in range(start, len(window)):
        event = window[index]
        if event.failed:
            if subject := _note_failure(store, session, event):
                failing[subject] = _needle(subject)
        elif event.kind == EventKind.COMMAND and failing:
            _note_fixes(store, session, window[max(0, index - _FIX_WITHIN) : index], event)
            if any(needle in event.text for needle in failing.values()):
                worked = {s for call in _sure_calls(event, session.checkout) for s in insights.subjects_of(call)}
                for subject in worked & failing.keys():
                    _clear(store, project, subject, event.time)


def _needle(subject: str) -> str:
    return subject.rpartition(" && ")[2].partition(" ")[0].removeprefix("./")


def _sure_calls(event: Event, checkout: str) -> "list[Invocation]":
    return [call for call in invocations(event, checkout) if not call.masked]


def _note_failure(store: Store, session: Session, event: Event) -> str:
    failure = failure_of(event, session.checkout)
    pattern = insights.pattern_of(failure) if failure else None
    identity = _identity(event)
    if pattern is None or learnings.has_failure(store, identity):
        return ""
    project, subject = None if pattern.is_of_machine else session.project, pattern.subject
    # History is not imported in order, so the command may already be known to have worked since.
    for later, checkout in events.successes_since(store, project, event.time, _needle(subject)):
        if any(subject in insights.subjects_of(call) for call in _sure_calls(later, checkout)):
            return ""
    key = digest(subject, pattern.kind)
    record = FailureRecord(project, session.id, key, subject, pattern.kind, identity, "", event.time, clock.now())
    learnings.add_failure(store, record)
    update_insight(store, record)
    return subject


def _note_fixes(store: Store, session: Session, before: Sequence[Event], worked: Event) -> None:
    for event in before:
        failure = failure_of(event, session.checkout)
        if failure and (pattern := insights.pattern_of(failure)) and (fix := _fix_for(failure, worked, session)):
            project = None if pattern.is_of_machine else session.project
            for record in learnings.failures_of(store, project, pattern.subject):
                if record.event == _identity(event) and not record.fix and fix != record.subject:
                    record.fix = fix
                    learnings.save_failure(store, record)
                    update_insight(store, record)


def _fix_for(failure: Failure, worked: Event, session: Session) -> str:
    call = next((call for call in invocations(worked, session.checkout) if has_same_purpose(failure, call)), None)
    if call is None:
        return ""
    fix = without_machine_paths(insights.fix_of(failure, call), session.checkout)
    return fix if len(fix) <= _FIX_CHARS and not set(fix) & set("`\n") else ""


def _identity(event: Event) -> str:
    """The same for a fork's copy of an event."""
    return digest(event.key, str(event.time))


def _clear(store: Store, project: int, subject: str, time: float) -> None:
    for tier in (project, None):
        for record in learnings.failures_of(store, tier, subject):
            if record.time <= time:
                learnings.remove_failure(store, record)
                update_insight(store, record)


def update_insight(store: Store, like: FailureRecord) -> None:
    """Make, update or drop the insight for the failures of this record's kind."""
    records = [record for record in learnings.failures_of(store, like.project, like.subject) if record.key == like.key]
    insight = learnings.with_key(store, like.project, like.key)
    if len(records) < FAILURES_IN_A_PATTERN:
        if insight:
            learnings.remove(store, insight)
        return
    fix = next((record.fix for record in reversed(records) if record.fix), "")
    text, now = insights.word_insight(like.subject, like.kind, fix), clock.now()
    if insight is None:
        insight = Learning(like.project, "tool_insight", text, LearningSource.FAILURES, now, now, now, key=like.key)
        learnings.add(store, insight)
    insight.text, insight.last_seen, insight.ingested = text, records[-1].time, now
    insight.hits = len({record.session for record in records}) - 1
    learnings.save(store, insight)
