"""Finding a failing command that a changed one put right. docs/recoveries.md describes the method."""

from collections.abc import Sequence

from curator.base.events import Event, EventKind
from curator.base.limits import CONTEXT_EVENTS
from curator.base.records import Audience
from curator.shell.invocations import Invocation
from curator.signals.kinds import RECOVERY, Signal
from curator.signals.recoveries.commands import invocations
from curator.signals.recoveries.failures import BLAMING, USAGE_ERRORS, Failure, FailureKind, failure_of
from curator.signals.recoveries.jobs import has_same_purpose
from curator.signals.recoveries.remedies import Remedy, remedy_for
from curator.signals.recoveries.wording import rule_for

_REPEATED = 2


def find(events: Sequence[Event], start: int, checkout: str) -> list[Signal]:
    """The recoveries that `events[start:]` complete. Each depends only on the events just before it."""
    open_failures: list[tuple[int, Failure]] = []
    signals = []
    for index, event in enumerate(events):
        if open_failures and _is_an_edit(event, checkout):
            open_failures.clear()  # whatever works now may work because of the edit
        elif event.failed:
            failure = failure_of(event, checkout)
            if failure and failure.kind in (*BLAMING, FailureKind.OTHER):
                open_failures.append((index, failure))
        elif event.kind == EventKind.COMMAND and open_failures:
            open_failures = [entry for entry in open_failures if index - entry[0] <= CONTEXT_EVENTS // 2]
            for call in [call for call in invocations(event, checkout) if not call.masked]:
                mended = [entry for entry in open_failures if has_same_purpose(entry[1], call)]
                open_failures = [entry for entry in open_failures if entry not in mended]
                if mended and index >= start:
                    signals += _signals(events[: index + 1], mended, call, checkout)
    return signals


def word(signal: Signal) -> str:
    return signal.parts["rule"]


def _is_an_edit(event: Event, checkout: str) -> bool:
    if event.kind == EventKind.COMMAND and event.exit_code == 0:
        return any(call.edits_files for call in invocations(event, checkout))
    return event.kind == EventKind.EDIT


def _signals(
    events: Sequence[Event], mended: list[tuple[int, Failure]], call: Invocation, checkout: str
) -> list[Signal]:
    """The first wrong guess is the one that the next agent would make. A missing step is a lesson of its own."""
    blaming = [entry for entry in mended if entry[1].kind in BLAMING]
    chosen = (blaming or mended)[:1]
    if chosen[0][1].kind != FailureKind.MISSING_SETUP:
        chosen += [entry for entry in blaming if entry[1].kind == FailureKind.MISSING_SETUP][:1]
    found: dict[str, Signal] = {}
    for index, failure in chosen:
        remedy = remedy_for(failure, call, _steps_between(events[index:], failure, call, checkout))
        if remedy:
            found.setdefault(remedy.key, _signal(events[index], events[-1], failure, remedy, len(mended)))
    return list(found.values())


def _steps_between(events: Sequence[Event], failure: Failure, call: Invocation, checkout: str) -> list[Invocation]:
    """What ran from the failure to `call`. A step that had run before the failure too did not cure it."""
    failed, *later = (invocations(event, checkout) for event in events if event is events[0] or event.exit_code == 0)
    tried = {step.argv for step in failed[: failed.index(failure.call)]}
    between = [step for calls in (*later[:-1], later[-1][: later[-1].index(call)]) for step in calls]
    return [step for step in between if step.argv not in tried]


def _signal(failed: Event, worked: Event, failure: Failure, remedy: Remedy, failures: int) -> Signal:
    features = [failure.kind.value, f"fix_{remedy.change}"]
    if failure.kind in USAGE_ERRORS:
        features.append("usage_error")
    if failures >= _REPEATED:
        features.append("repeated_failures")
    return Signal(
        kind=RECOVERY.name,
        strength=remedy.strength,
        event_key=worked.key,
        time=worked.time,
        quote=worked.text,
        before=failed.text,
        error=failure.line,
        features=dict.fromkeys(features, 0.0),
        paths=(f"{remedy.folder}/",) if remedy.folder else (),
        audience=Audience.MACHINE if remedy.is_of_machine else Audience.TEAM,
        key=remedy.key,
        parts={"rule": rule_for(failure, remedy)},
    )
