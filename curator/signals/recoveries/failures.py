"""Why a command failed, and which of its calls did."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from curator.base.events import Event
from curator.signals.recoveries.commands import Invocation, invocations

# Kinds in which the error blames the call or the set-up, and not the code, the network or a guess at a path.
BLAMING = ("wrong_tool", "wrong_directory", "missing_script", "missing_tool", "missing_setup", "retired", "wrong_call")
USAGE_ERRORS = ("wrong_tool", "missing_script", "missing_tool", "wrong_call", "wrong_directory")
_LINE_CHARS = 300
_WORD = re.compile(r"[\w@./:+-]+")


@dataclass(frozen=True, slots=True)
class Failure:
    # One of BLAMING, or "transient", "red", "answer" (a search that found nothing) or "other".
    kind: str
    call: Invocation
    # The line of output that shows the kind.
    line: str = ""

    @property
    def named_words(self) -> list[str]:
        """The call's own arguments that the error names."""
        said = _words_in(self.line)
        return [word for word in self.call.argv[1:] if word.partition("=")[0].lower() in said]


def failure_of(event: Event, root: str) -> Failure | None:
    calls = invocations(event, root) if event.failed else ()
    if not calls:
        return None
    kind, line = _diagnosis(event.output)
    if kind == "other" and event.exit_code == 127:
        kind = "missing_tool"
    call = _culprit(calls, line)
    if call.only_reads and kind not in ("missing_tool", "wrong_call"):
        kind = "answer"
    return Failure(kind, call, line)


def _diagnosis(output: str) -> tuple[str, str]:
    lines = [line.strip()[:_LINE_CHARS] for line in output.splitlines() if line.strip()]
    telling = [(line, line.lower()) for line in lines if not line.lower().startswith(("warn", "npm warn", "deprecat"))]
    found = {}
    for kind, patterns in _wording().items():
        # The last entry of a kind is its vaguest, so an earlier one names the cause better.
        if line := next((line for pattern in patterns for line, lowered in telling if pattern.search(lowered)), ""):
            found[kind] = line
    if "red" in found:  # a test's own output may quote any error
        found = {kind: line for kind, line in found.items() if kind in ("transient", "missing_setup", "red")}
    return next(iter(found.items()), ("other", lines[-1] if lines else ""))


def _culprit(calls: tuple[Invocation, ...], line: str) -> Invocation:
    said = _words_in(line)
    working = [call for call in calls if not call.only_reads and not _prepares_shell(call)] or list(calls)
    named = (call for call in (*working, *calls) if {call.argv[0].lower(), call.action.lower()} & said)
    by_flag = (call for call in calls if any(word.startswith("-") and word.lower() in said for word in call.argv))
    return next(by_flag, None) or next(named, working[0])


def _prepares_shell(call: Invocation) -> bool:
    return call.tool in ("export", "source", ".")


def _words_in(line: str) -> set[str]:
    return {word.rstrip(".:") for word in _WORD.findall(line.lower())} - {""}


@cache
def _wording() -> dict[str, list[re.Pattern[str]]]:
    table = tomllib.loads(Path(__file__).with_name("failure_wording.toml").read_text(encoding="utf-8"))
    return {kind: [re.compile(pattern) for pattern in patterns] for kind, patterns in table.items()}
