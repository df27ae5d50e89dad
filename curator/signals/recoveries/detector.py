"""Finding a failing command that a changed one put right. docs/recoveries.md describes the method."""

import re
from collections.abc import Sequence

from curator.base.events import Event
from curator.base.limits import CONTEXT_EVENTS
from curator.signals.recoveries.commands import RUNNERS, Invocation, invocations
from curator.signals.recoveries.failures import BLAMING, USAGE_ERRORS, Failure, failure_of
from curator.signals.recoveries.remedies import Remedy, remedy_for
from curator.signals.recoveries.wording import word_recovery
from curator.signals.signal import Signal

_REPEATED = 2
_GROUPS = (
    {"docker", "docker-compose", "podman"},
    {"pip", "uv", "poetry", "pipenv", "pdm", "conda"},
    {"curl", "wget"},
    {"cat", "bat"},
    {"ls", "eza"},
)
_EDITS_BY_SHELL = re.compile(
    r"\b(?:sed|perl) (?:-\w{1,8}+ ){0,3}-p?i\b|\bpkg set |\bgit apply |\bapply_patch\b"
    r"|\b(?:cat|echo|printf) [^|;&>\n]{0,200}+(?<!2)>>?+ ?+(?![&/])"
)
# A script with one of these in its name is no stand-in for a script without it.
_OTHER_JOBS = frozenset("reset rollback down undo revert drop clean uninstall seed prod production".split())
# Nor is one variant for another.
_VARIANTS = frozenset("unit e2e integration staging dev ios android web api client server frontend backend".split())


def find(events: Sequence[Event], start: int, root: str) -> list[Signal]:
    """The recoveries that `events[start:]` complete. Each depends only on the events just before it."""
    open_failures: list[tuple[int, Failure]] = []
    signals = []
    for index, event in enumerate(events):
        if event.kind == "edit" or (open_failures and event.exit_code == 0 and _EDITS_BY_SHELL.search(event.text)):
            open_failures.clear()  # whatever works now may work because of the edit
        elif event.failed:
            if (failure := failure_of(event, root)) and failure.kind in (*BLAMING, "other"):
                open_failures.append((index, failure))
        elif event.kind == "command" and open_failures:
            open_failures = [entry for entry in open_failures if index - entry[0] <= CONTEXT_EVENTS // 2]
            for call in invocations(event, root):
                mended = [entry for entry in open_failures if has_same_purpose(entry[1], call)]
                open_failures = [entry for entry in open_failures if entry not in mended]
                if mended and index >= start:
                    signals += _signals(events[: index + 1], mended, call, root)
    return signals


def word(signal: Signal) -> str:
    return word_recovery(signal)


def has_same_purpose(failure: Failure, call: Invocation) -> bool:
    failed = failure.call
    if call.only_reads != failed.only_reads:
        return False
    if (call.tool, call.action) == (failed.tool, failed.action):
        # An interpreter's purpose lies in what it is given.
        return call.tool not in ("python", "node") or failure.kind == "missing_tool" or call.argv[1:] == failed.argv[1:]
    if "install" in call.purposes - failed.purposes or _installs(call, failed) or _is_another_job(call, failed):
        return False
    if failure.kind == "retired":
        return call.tool == failed.tool and not set(call.action.split()) & {"view", "list", "status", "checks"}
    if failure.kind == "missing_script" and call.tool == failed.tool and _is_like(call.action, failed.action):
        return True
    are_rivals = any({call.tool, failed.tool} <= group for group in (RUNNERS, *_GROUPS))
    same_action = call.action.split()[-1:] == failed.action.split()[-1:]
    return bool(call.purposes & failed.purposes) or (are_rivals and same_action)


def _installs(call: Invocation, failed: Invocation) -> bool:
    packages = {re.split(r"[@=<>]", word)[0] for word in call.argv[call.named_by :]}
    return "install" in call.purposes and failed.tool in packages


def _is_another_job(call: Invocation, failed: Invocation) -> bool:
    ours, theirs = (set(re.split(r"[\s:_.-]", each.action)) for each in (call, failed))
    gained, lost = ours - theirs, theirs - ours
    return bool((gained & _OTHER_JOBS and not lost & _OTHER_JOBS) or (gained & _VARIANTS and lost & _VARIANTS))


def _is_like(one: str, other: str) -> bool:
    from difflib import SequenceMatcher

    return bool(one and other) and (one in other or other in one or SequenceMatcher(None, one, other).ratio() > 0.7)


def _signals(events: Sequence[Event], mended: list[tuple[int, Failure]], call: Invocation, root: str) -> list[Signal]:
    """The first wrong guess is the one that the next agent would make. A missing step is a lesson of its own."""
    blaming = [entry for entry in mended if entry[1].kind in BLAMING]
    if not blaming and len(mended) < _REPEATED:
        return []
    first = (blaming or mended)[0]
    setup = next((entry for entry in blaming[1:] if entry[1].kind == "missing_setup" != first[1].kind), None)
    found: dict[str, Signal] = {}
    for index, failure in filter(None, (first, setup)):
        between = [c for event in events[index + 1 :] if event.exit_code == 0 for c in invocations(event, root)]
        steps = between[: len(between) - between[::-1].index(call) - 1]
        if remedy := remedy_for(failure, call, steps):
            found.setdefault(remedy.key, _signal(events[index], events[-1], failure, remedy, len(mended)))
    return list(found.values())


def _signal(failed: Event, worked: Event, failure: Failure, remedy: Remedy, failures: int) -> Signal:
    features = [failure.kind, f"fix_{remedy.change}"]
    features += ["usage_error"] * (failure.kind in USAGE_ERRORS) + ["repeated_failures"] * (failures >= _REPEATED)
    return Signal(
        kind="recovery",
        strength=remedy.strength,
        event_key=worked.key,
        time=worked.time,
        quote=worked.text,
        before=failed.text,
        error=failure.line,
        features=dict.fromkeys(features, 0.0),
        paths=(f"{remedy.folder}/",) if remedy.folder else (),
        audience="machine" if remedy.is_of_machine else "team",
        key=remedy.key,
        parts={"cause": failure.kind, "change": remedy.change, "right": remedy.right,
               "wrong": remedy.wrong, "detail": remedy.detail},
    )  # fmt: skip
