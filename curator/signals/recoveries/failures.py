"""Why a command failed, and which of its calls did."""

import re
import tomllib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from curator.base.events import Event
from curator.shell import tools
from curator.shell.invocations import Invocation
from curator.signals.recoveries.commands import invocations


class FailureKind(StrEnum):
    """Stored as its string. `failure_wording.toml` has how the first nine are recognised."""

    WRONG_TOOL = "wrong_tool"
    WRONG_DIRECTORY = "wrong_directory"
    WRONG_CALL = "wrong_call"
    MISSING_SCRIPT = "missing_script"
    MISSING_TOOL = "missing_tool"
    MISSING_SETUP = "missing_setup"
    RETIRED = "retired"
    TRANSIENT = "transient"
    RED = "red"
    ANSWER = "answer"  # a search that found nothing
    OTHER = "other"


# The error blames the call or the set-up, and not the code, the network or a guess at a path.
BLAMING = frozenset(FailureKind) - {FailureKind.TRANSIENT, FailureKind.RED, FailureKind.ANSWER, FailureKind.OTHER}
USAGE_ERRORS = BLAMING - {FailureKind.MISSING_SETUP, FailureKind.RETIRED}
_LINE_CHARS = 300
_WORD = re.compile(r"[\w@./:+-]+")


@dataclass(frozen=True, slots=True)
class Failure:
    kind: FailureKind
    call: Invocation
    # The line of output that shows the kind.
    line: str = ""

    @property
    def named_words(self) -> list[str]:
        """The call's own arguments that the error names."""
        said = _words_in(self.line)
        return [word for word in self.call.argv[1:] if word.partition("=")[0].lower() in said]


def failure_of(event: Event, checkout: str) -> Failure | None:
    calls = invocations(event, checkout) if event.failed else ()
    if not calls:
        return None
    kind, line = _diagnosis(event.output)
    if kind == FailureKind.OTHER and event.exit_code == 127:
        kind = FailureKind.MISSING_TOOL
    call = _culprit(calls, line)
    if call.only_reads and kind not in (FailureKind.MISSING_TOOL, FailureKind.WRONG_CALL):
        kind = FailureKind.ANSWER
    return Failure(kind, call, line)


def _diagnosis(output: str) -> tuple[FailureKind, str]:
    lines = [line.strip()[:_LINE_CHARS] for line in output.splitlines() if line.strip()]
    telling = [(line, line.lower()) for line in lines if not line.lower().startswith(("warn", "npm warn", "deprecat"))]
    found = {}
    for kind, patterns in _wording().items():
        # The last entry of a kind is its vaguest, so an earlier one names the cause better.
        line = next((line for pattern in patterns for line, lowered in telling if pattern.search(lowered)), "")
        if line:
            found[kind] = line
    if FailureKind.RED in found:  # a test's own output may quote any error
        credible = (FailureKind.TRANSIENT, FailureKind.MISSING_SETUP, FailureKind.RED)
        found = {kind: line for kind, line in found.items() if kind in credible}
    return next(iter(found.items()), (FailureKind.OTHER, lines[-1] if lines else ""))


def _culprit(calls: tuple[Invocation, ...], line: str) -> Invocation:
    said = _words_in(line)
    working = [call for call in calls if not call.only_reads and call.tool not in tools.PREPARE_SHELL] or list(calls)
    named = (call for call in (*working, *calls) if {call.argv[0].lower(), call.action.lower()} & said)
    by_flag = (call for call in calls if any(word.startswith("-") and word.lower() in said for word in call.argv))
    return next(by_flag, None) or next(named, working[0])


def _words_in(line: str) -> set[str]:
    return {word.rstrip(".:") for word in _WORD.findall(line.lower())} - {""}


@cache
def _wording() -> dict[FailureKind, list[re.Pattern[str]]]:
    table = tomllib.loads(Path(__file__).with_name("failure_wording.toml").read_text(encoding="utf-8"))
    return {FailureKind(kind): [re.compile(pattern) for pattern in patterns] for kind, patterns in table.items()}
