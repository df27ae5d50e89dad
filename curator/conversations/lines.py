"""From a session's events to its conversation."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from curator.base.events import STAND_IN, SUBAGENT, Event, EventKind
from curator.base.machine_paths import without_machine_paths
from curator.base.state_files import digest
from curator.base.text import both_ends, one_line
from curator.signals.recoveries.commands import invocations
from curator.signals.recoveries.failures import BLAMING, Failure, FailureKind, failure_of

_COMMAND_CHARS = _CAUSE_CHARS = 300
# After a failure, this many commands that do real work are shown, unless one does the same job before that.
_STEPS_SHOWN = 3
# A shorter key, such as `call_1`, recurs in sessions that have nothing to do with each other.
_UNIQUE_KEY_CHARS = 16


class Voice(StrEnum):
    """Stored with evidence and printed in JSON, as its value."""

    USER = "user"
    AGENT = "agent"
    NOTE = "note"  # what the agent wrote to its memory or to guidance
    DID = "did"  # the last thing that the agent did before the user spoke
    STOPPED = "stopped"  # the user refused a call, or interrupted
    FAILED = "failed"
    WORKED = "worked"


PROSE = (Voice.AGENT, Voice.NOTE)


class Line(NamedTuple):
    voice: Voice
    # Of the event that it tells of.
    key: str
    time: float
    # Redacted, on one line, and without this machine's paths.
    text: str
    # Shared with a line of another session only by a copy, as in a fork.
    identity: str
    # The same for the same words after the same prompts, as in a replay.
    origin: str


def lines_of(
    events: Sequence[Event], checkout: str, is_guidance: Callable[[str], bool] = lambda _: False
) -> list[Line]:
    """`is_guidance` says whether what the agent wrote to a path is worth reading."""
    lines, prompts = [], ""
    for voice, event, words in _told(events, checkout, is_guidance):
        origin = digest(prompts, event.text if event.kind == EventKind.PROMPT else words)
        if event.kind == EventKind.PROMPT and STAND_IN not in event.marks:
            prompts = origin
        identity = digest(voice, event.key, event.text, "" if len(event.key) >= _UNIQUE_KEY_CHARS else str(event.time))
        text = one_line(without_machine_paths(words, checkout))
        lines.append(Line(voice, event.key, event.time, text, identity, origin))
    return lines


def _told(
    events: Sequence[Event], checkout: str, is_guidance: Callable[[str], bool]
) -> Iterator[tuple[Voice, Event, str]]:
    attempts = _Attempts(checkout)
    # The agent's last action, for as long as no line has told of anything later.
    untold: Event | None = None
    for event in events:
        told = list(attempts.follow(event) if event.kind == EventKind.COMMAND else _said(event, is_guidance))
        if event.kind == EventKind.COMMAND and not event.failed and _writes_guidance(event, checkout, is_guidance):
            told = [(Voice.NOTE, f"by the shell: {event.text}")]
        if untold and told and told[0][0] in (Voice.USER, Voice.STOPPED):
            yield (
                Voice.DID,
                untold,
                f"edited {untold.text}" if untold.kind == EventKind.EDIT else f"ran {_code(untold)}",
            )
        yield from ((voice, event, words) for voice, words in told)
        if told:
            untold = None
        elif event.kind in (EventKind.COMMAND, EventKind.EDIT) and SUBAGENT not in event.marks:
            untold = event


def _said(event: Event, is_guidance: Callable[[str], bool]) -> Iterator[tuple[Voice, str]]:
    if event.kind == EventKind.PROMPT:
        yield Voice.USER, event.text
    elif event.kind == EventKind.REPLY and event.text:
        yield Voice.AGENT, event.text
    elif event.kind == EventKind.NOTE and event.output and (not event.text or is_guidance(event.text)):
        yield Voice.NOTE, f"{event.text or 'its memory'}: {event.output}"
    elif event.kind == EventKind.INTERRUPT:
        yield Voice.STOPPED, "by an interruption"
    elif event.kind == EventKind.DENIAL:
        yield Voice.STOPPED, f"by refusing {_code(event)}"
        if event.output:
            yield Voice.USER, event.output


def _writes_guidance(command: Event, checkout: str, is_guidance: Callable[[str], bool]) -> bool:
    calls = invocations(command, checkout) if ".md" in command.text and ">" in command.text else ()
    return any(call.tool in ("cat", "echo", "printf") and any(map(is_guidance, call.outputs)) for call in calls)


class _Attempts:
    """Follows a failed command to what worked next."""

    def __init__(self, checkout: str) -> None:
        self._checkout = checkout
        self._failure: Failure | None = None
        self._last_told, self._steps = "", 0

    def follow(self, command: Event) -> Iterator[tuple[Voice, str]]:
        if failure := failure_of(command, self._checkout):
            told = f"{_code(command)} → {_cause(command, failure)}"
            if failure.kind != FailureKind.ANSWER:
                if told != self._last_told:
                    yield Voice.FAILED, told
                self._failure, self._last_told, self._steps = failure, told, 0
        elif self._failure and command.exit_code == 0:
            calls, failed = invocations(command, self._checkout), self._failure.call
            same_job = [
                c for c in calls if (c.tool, c.action) == (failed.tool, failed.action) or c.purposes & failed.purposes
            ]
            if same_job or (self._steps < _STEPS_SHOWN and not all(call.only_reads for call in calls)):
                self._steps += 1
                yield Voice.WORKED, _code(command)
            if same_job:
                self._failure, self._last_told = None, ""


def _code(event: Event) -> str:
    return f"`{both_ends(one_line(event.text), _COMMAND_CHARS)}`"


def _cause(command: Event, failure: Failure) -> str:
    output = one_line("\n".join(dict.fromkeys(command.output.splitlines())))  # tools and hosts repeat themselves
    if len(output) > _CAUSE_CHARS and failure.kind in BLAMING:
        return failure.line
    return both_ends(output, _CAUSE_CHARS) or f"exit code {command.exit_code}"
