"""Finding a failing command that a changed one put right. docs/recoveries.md describes the method."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from curator.base.events import Event, EventKind
from curator.base.limits import CONTEXT_EVENTS
from curator.base.records import Audience
from curator.shell import tools
from curator.shell.invocations import Invocation, is_another_job
from curator.signals.kinds import RECOVERY, Signal
from curator.signals.recoveries.commands import invocations
from curator.signals.recoveries.failures import BLAMING, USAGE_ERRORS, Failure, FailureKind, failure_of
from curator.signals.recoveries.remedies import Remedy, remedy_for, word_recovery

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
            for call in invocations(event, checkout):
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


def has_same_purpose(failure: Failure, call: Invocation) -> bool:
    failed = failure.call
    if call.only_reads != failed.only_reads:
        return False
    if (call.tool, call.action) == (failed.tool, failed.action):
        # An interpreter's purpose lies in what it is given.
        is_interpreter = call.tool in ("python", "node")
        return not is_interpreter or failure.kind == FailureKind.MISSING_TOOL or call.argv[1:] == failed.argv[1:]
    if _installs_for(call, failed) or is_another_job(call.action, failed.action):
        return False
    if failure.kind == FailureKind.RETIRED:
        return call.tool == failed.tool and not set(call.action.split()) & {"view", "list", "status", "checks"}
    if failure.kind == FailureKind.MISSING_SCRIPT and call.tool == failed.tool and _is_like(call.action, failed.action):
        return True
    are_stand_ins = any({call.tool, failed.tool} <= group for group in tools.STAND_INS)
    same_action = call.action.split()[-1:] == failed.action.split()[-1:]
    return bool(call.purposes & failed.purposes) or (are_stand_ins and same_action)


def _installs_for(call: Invocation, failed: Invocation) -> bool:
    packages = {re.split(r"[@=<>]", word)[0] for word in call.arguments}
    return "install" in call.purposes and ("install" not in failed.purposes or failed.tool in packages)


def _is_like(one: str, other: str) -> bool:
    return bool(one and other) and (one in other or other in one or SequenceMatcher(None, one, other).ratio() > 0.7)


def _signals(
    events: Sequence[Event], mended: list[tuple[int, Failure]], call: Invocation, checkout: str
) -> list[Signal]:
    """The first wrong guess is the one that the next agent would make. A missing step is a lesson of its own."""
    blaming = [entry for entry in mended if entry[1].kind in BLAMING]
    if not blaming and len(mended) < _REPEATED:
        return []
    chosen = (blaming or mended)[:1]
    if chosen[0][1].kind != FailureKind.MISSING_SETUP:
        chosen += [entry for entry in blaming if entry[1].kind == FailureKind.MISSING_SETUP][:1]
    found: dict[str, Signal] = {}
    for index, failure in chosen:
        between = [c for event in events[index + 1 :] if event.exit_code == 0 for c in invocations(event, checkout)]
        steps = between[: len(between) - between[::-1].index(call) - 1]
        remedy = remedy_for(failure, call, steps)
        if remedy:
            found.setdefault(remedy.key, _signal(events[index], events[-1], failure, remedy, len(mended)))
    return list(found.values())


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
        parts={"rule": word_recovery(failure, remedy)},
    )
