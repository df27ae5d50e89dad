"""Finding a failing command that a changed one put right. docs/maintainers/recoveries.md describes the method."""

from collections.abc import Sequence
from dataclasses import replace

from curator.base.events import Event, EventKind
from curator.base.limits import CONTEXT_EVENTS
from curator.base.records import Audience, Strength
from curator.shell import tools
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
        elif event.kind == EventKind.COMMAND and event.exit_code == 0 and open_failures:
            open_failures = [entry for entry in open_failures if index - entry[0] <= CONTEXT_EVENTS // 2]
            for call in [call for call in invocations(event, checkout) if not call.masked]:
                mended = [entry for entry in open_failures if has_same_purpose(entry[1], call)]
                open_failures = [entry for entry in open_failures if entry not in mended]
                if mended and index >= start:
                    signals += _signals(events[: index + 1], mended, call, checkout)
    return signals


def word(signal: Signal) -> str:
    return signal.parts.get("rule", "")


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
            signal = _signal(events[index], events[-1], failure, len(mended))
            found.setdefault(remedy.key, _with_lesson(signal, failure, remedy))
    if not found and len(mended) >= _REPEATED and _is_another_try(chosen[0][1].call, call):
        # No rule can be made of it, so it is never stored. With reflection on, the agent is asked what it learned.
        return [_signal(events[chosen[0][0]], events[-1], chosen[0][1], len(mended))]
    return list(found.values())


def _is_another_try(failed: Invocation, call: Invocation) -> bool:
    has_gained = bool({*call.argv, *call.env} - {*failed.argv, *failed.env})
    return has_gained and not call.only_reads and call.tool not in tools.GIT_TOOLS


def _steps_between(events: Sequence[Event], failure: Failure, call: Invocation, checkout: str) -> list[Invocation]:
    """What ran from the failure to `call`. A step that had run before the failure too did not cure it."""
    failed, *later = (invocations(event, checkout) for event in events if event is events[0] or event.exit_code == 0)
    tried = {step.argv for step in failed[: failed.index(failure.call)]}
    between = [step for calls in (*later[:-1], later[-1][: later[-1].index(call)]) for step in calls]
    return [step for step in between if step.argv not in tried]


def _signal(failed: Event, worked: Event, failure: Failure, failures: int) -> Signal:
    features = [failure.kind.value]
    if failure.kind in USAGE_ERRORS:
        features.append("usage_error")
    if failures >= _REPEATED:
        features.append("repeated_failures")
    signal = Signal(RECOVERY.name, Strength.BORDERLINE, worked.key, worked.time, worked.text, failed.text, failure.line)
    return replace(signal, features=dict.fromkeys(features, 0.0))


def _with_lesson(signal: Signal, failure: Failure, remedy: Remedy) -> Signal:
    return replace(
        signal,
        strength=remedy.strength,
        features=signal.features | {f"fix_{remedy.change}": 0.0},
        paths=(f"{remedy.folder}/",) if remedy.folder else (),
        audience=Audience.MACHINE if remedy.is_of_machine else Audience.TEAM,
        key=remedy.key,
        parts={"rule": rule_for(failure, remedy)},
    )
