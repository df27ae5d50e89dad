"""Learning from commands that keep failing, and forgetting it when they work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from curator.base import clock, project_flags
from curator.base.events import Event, EventKind
from curator.base.machine_paths import without_machine_paths
from curator.base.records import FailureRecord, Learning, LearningSource, Session
from curator.base.state_files import digest
from curator.memory.failing import FIX_WITHIN, program_of
from curator.shell.invocations import Invocation
from curator.shell.tools import RUNNERS
from curator.signals.recoveries.commands import invocations
from curator.signals.recoveries.failures import BLAMING, Failure, FailureKind, failure_of
from curator.signals.recoveries.jobs import goes_round_the_script, has_same_purpose
from curator.store import events, learnings
from curator.store.database import Store
from curator.workspace import Workspace

_CAUSES = {
    FailureKind.MISSING_TOOL: "is not installed here",
    FailureKind.MISSING_SCRIPT: "names a script or target that does not exist",
    FailureKind.WRONG_CALL: "is rejected as a wrong call",
    FailureKind.WRONG_TOOL: "is not the tool that this project uses",
    FailureKind.WRONG_DIRECTORY: "does not find its project from that folder",
    FailureKind.MISSING_SETUP: "fails for lack of a set-up step",
    FailureKind.RETIRED: "no longer works",
}
_LONGEST = 80


@dataclass(frozen=True, slots=True)
class Pattern:
    subject: str
    kind: FailureKind
    is_of_machine: bool


def pattern_of(failure: Failure) -> Pattern | None:
    call = failure.call
    if failure.kind not in BLAMING:
        return None
    # A launcher that reports a missing program is itself installed.
    is_named = not failure.line or call.argv[0].lower() in failure.line.lower()
    if failure.kind == FailureKind.MISSING_TOOL and "/" not in call.argv[0] and is_named:
        return _if_plain(Pattern(call.argv[0], failure.kind, True))
    flags = [word.partition("=")[0] for word in failure.named_words if word.startswith("-")]
    return _if_plain(Pattern(_subject(call, *flags[:1]), failure.kind, call.only_reads))


def subjects_of(call: Invocation) -> set[str]:
    """The subjects that a call clears by working."""
    flags = (word.partition("=")[0] for word in call.arguments if word.startswith("-"))
    return {call.argv[0], _subject(call), *(_subject(call, flag) for flag in flags)}


def fix_of(failure: Failure, call: Invocation) -> str:
    """What worked instead. For a fact about the machine, which every project is told, only programs are named."""
    pattern = pattern_of(failure)
    if pattern and pattern.is_of_machine:
        launch = call.name
        if call.tool == failure.call.tool:
            launch = launch[: call.named_by - len(call.action.split())]
        return "" if "/" in "".join(launch) or call.tool in RUNNERS - {failure.call.tool} else " ".join(launch)
    flags = [word for word in call.arguments if word.startswith("--") and word not in failure.call.argv]
    return _subject(call, *flags[:2])


def word_insight(subject: str, kind: str, fix: str) -> str:
    is_project_command = kind == FailureKind.MISSING_TOOL and (" " in subject or "/" in subject)
    cause = "is not found" if is_project_command else _CAUSES[FailureKind(kind)]
    return f"`{subject}` {cause}" + (f"; `{fix}` worked." if fix else ".")


def _subject(call: Invocation, *flags: str) -> str:
    command = " ".join((*call.name, *flags))
    return f"cd {call.directory} && {command}" if call.directory and not call.only_reads else command


def _if_plain(pattern: Pattern) -> Pattern | None:
    return pattern if len(pattern.subject) <= _LONGEST and not set(pattern.subject) & set("`\n") else None


FAILURES_IN_A_PATTERN = 3
_FIX_CHARS = 80


def learn_from(workspace: Workspace, session: Session, window: Sequence[Event], start: int) -> None:
    store, project = workspace.store, session.project
    failing = {subject: program_of(subject) for subject in learnings.failing_subjects(store, project)}
    for index in range(start, len(window)):
        event = window[index]
        if event.failed:
            if subject := _note_failure(store, session, event):
                failing[subject] = program_of(subject)
        elif event.kind == EventKind.COMMAND and failing:
            _note_fixes(store, session, window[max(0, index - FIX_WITHIN) : index], event)
            if any(needle in event.text for needle in failing.values()):
                worked = {s for call in _sure_calls(event, session.checkout) for s in subjects_of(call)}
                for subject in worked & failing.keys():
                    _clear(store, project, subject, event.time)


def _sure_calls(event: Event, checkout: str) -> "list[Invocation]":
    return [call for call in invocations(event, checkout) if not call.masked]


def _note_failure(store: Store, session: Session, event: Event) -> str:
    failure = failure_of(event, session.checkout)
    pattern = pattern_of(failure) if failure else None
    identity = _identity(event)
    if pattern is None or learnings.failure_at(store, identity) or project_flags.is_excluded("failure", identity):
        return ""
    project, subject = None if pattern.is_of_machine else session.project, pattern.subject
    # History is not imported in order, so the command may already be known to have worked since.
    for later, checkout in events.successes_since(store, project, event.time, program_of(subject)):
        if any(subject in subjects_of(call) for call in _sure_calls(later, checkout)):
            return ""
    key = digest(subject, pattern.kind)
    record = FailureRecord(project, session.id, key, subject, pattern.kind, identity, "", event.time, clock.now())
    is_first = not learnings.has_failed_so(store, record)
    learnings.add_failure(store, record)
    update_insight(store, record, new_sessions=1 if is_first else 0)
    return subject


def _note_fixes(store: Store, session: Session, before: Sequence[Event], worked: Event) -> None:
    for event in before:
        failure = failure_of(event, session.checkout)
        if failure and (pattern := pattern_of(failure)) and (fix := _fix_for(failure, worked, session)):
            project = None if pattern.is_of_machine else session.project
            record = learnings.failure_at(store, _identity(event))
            if record and record.project == project and not record.fix and fix != record.subject:
                record.fix = fix
                learnings.save_failure(store, record)
                update_insight(store, record, new_sessions=0)


def _fix_for(failure: Failure, worked: Event, session: Session) -> str:
    call = next((call for call in _sure_calls(worked, session.checkout) if has_same_purpose(failure, call)), None)
    if call is None or goes_round_the_script(failure, call):
        return ""
    fix = without_machine_paths(fix_of(failure, call), session.checkout)
    return fix if len(fix) <= _FIX_CHARS and not set(fix) & set("`\n") else ""


def _identity(event: Event) -> str:
    """The same for a fork's copy of an event."""
    return digest(event.key, str(event.time))


def _clear(store: Store, project: int, subject: str, time: float) -> None:
    for tier in (project, None):
        cleared = [record for record in learnings.failures_of(store, tier, subject) if record.time <= time]
        for record in cleared:
            learnings.remove_failure(store, record)
        for record in {record.key: record for record in cleared}.values():
            update_insight(store, record)


def update_insight(store: Store, like: FailureRecord, new_sessions: int | None = None) -> None:
    """Make, update or drop the insight for the failures of this record's kind.

    `new_sessions` is how many more sessions have failed so, where the caller knows. It spares counting them all.
    """
    latest = learnings.latest_failures(store, like, FAILURES_IN_A_PATTERN)
    insight = learnings.with_key(store, like.project, like.key)
    if len(latest) < FAILURES_IN_A_PATTERN:
        if insight and new_sessions is None:
            learnings.remove(store, insight)
        elif insight:  # it comes from the backup, and its failures are being read again
            learnings.save(store, replace(insight, hits=learnings.sessions_failing(store, like) - 1))
        return
    fix = "".join(record.fix for record in learnings.latest_failures(store, like, 1, with_fix=True))
    text, now = word_insight(like.subject, like.kind, fix), clock.now()
    if insight is None:
        insight = Learning(like.project, "tool_insight", text, LearningSource.FAILURES, now, now, now, key=like.key)
        learnings.add(store, insight)
        new_sessions = None
    insight.text, insight.last_seen, insight.ingested = text, latest[0].time, now
    insight.hits = learnings.sessions_failing(store, like) - 1 if new_sessions is None else insight.hits + new_sessions
    learnings.save(store, insight)
