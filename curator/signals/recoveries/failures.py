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


class Lack(StrEnum):
    """What a set-up is missing."""

    NOTHING = ""
    CODE = "code"  # a program or a module, to be installed, built or generated
    SETTING = "setting"
    SERVICE = "service"
    DATA = "data"
    STEP = "step"  # the error asks for some step


# The error blames the call or the set-up, and not the code, the network or a guess at a path.
BLAMING = frozenset(FailureKind) - {FailureKind.TRANSIENT, FailureKind.RED, FailureKind.ANSWER, FailureKind.OTHER}
USAGE_ERRORS = BLAMING - {FailureKind.MISSING_SETUP, FailureKind.RETIRED}
_Cause = tuple[FailureKind, Lack]
_LINE_CHARS = 300
# A script that reports a fault at one of its own lines has been found.
_SPEAKER = re.compile(r"^\S+?:(?: line)? ?\d+: ")
_WORD = re.compile(r"[\w@./:+-]+")


@dataclass(frozen=True, slots=True)
class Failure:
    kind: FailureKind
    call: Invocation
    # The line of output that shows the kind.
    line: str = ""
    lack: Lack = Lack.NOTHING
    # Several calls could have failed, and the error names none of them.
    is_a_guess: bool = False

    def names(self, word: str) -> bool:
        return word.partition("=")[0].lower() in _words_in(self.line)

    @property
    def lacks_its_program(self) -> bool:
        """Whether the program that was called is missing, as against one that it went on to call."""
        launch = self.call.name[:1] if self.call.is_projects_own else self.call.name
        is_named = not _words_in(_SPEAKER.sub("", self.line)).isdisjoint(word.lower() for word in launch)
        return self.kind == FailureKind.MISSING_TOOL and (is_named or not self.line)

    @property
    def named_words(self) -> list[str]:
        """The call's own arguments that the error names."""
        return list(filter(self.names, self.call.argv[1:]))


def failure_of(event: Event, checkout: str) -> Failure | None:
    calls = invocations(event, checkout) if event.failed else ()
    if not calls:
        return None
    (kind, lack), line = _diagnosis(event.output)
    if kind == FailureKind.OTHER and event.exit_code == 127:
        kind = FailureKind.MISSING_TOOL
    call, *others = _suspects(calls, kind, line)
    if call.only_reads and kind not in (FailureKind.MISSING_TOOL, FailureKind.WRONG_CALL):
        kind = FailureKind.ANSWER
    return Failure(kind, call, line, Lack.CODE if kind == FailureKind.MISSING_TOOL else lack, bool(others))


def _diagnosis(output: str) -> tuple[_Cause, str]:
    lines = [line.strip()[:_LINE_CHARS] for line in output.splitlines() if line.strip()]
    telling = [(line, line.lower()) for line in lines if not line.lower().startswith(("warn", "npm warn", "deprecat"))]
    found = {}
    for cause, patterns in _wording().items():
        # The last entry of a kind is its vaguest, so an earlier one names the cause better.
        line = next((line for pattern in patterns for line, lowered in telling if pattern.search(lowered)), "")
        if line:
            found[cause] = line
    if (FailureKind.RED, Lack.NOTHING) in found:  # a test's own output may quote any error
        credible = (FailureKind.TRANSIENT, FailureKind.MISSING_SETUP, FailureKind.RED)
        found = {cause: line for cause, line in found.items() if cause[0] in credible}
    return next(iter(found.items()), ((FailureKind.OTHER, Lack.NOTHING), lines[-1] if lines else ""))


def _suspects(calls: tuple[Invocation, ...], kind: FailureKind, line: str) -> list[Invocation]:
    """The calls that may have failed, the likeliest first. Only one, if the error says which."""
    said = _words_in(line)
    working = [call for call in calls if not call.only_reads and call.tool not in tools.PREPARE_SHELL] or list(calls)
    named = (call for call in (*working, *calls) if {call.argv[0].lower(), call.action.lower()} & said)
    by_flag = (call for call in calls if any(word.startswith("-") and word.lower() in said for word in call.argv))
    if culprit := next(by_flag, None) or next(named, None):
        return [culprit]
    if kind in (FailureKind.WRONG_DIRECTORY, FailureKind.MISSING_SCRIPT):  # only these look for a manifest
        working = [call for call in working if call.tool in tools.WITH_SUBCOMMANDS - tools.GIT_TOOLS] or working
    # Calls of one tool in one folder fail alike for a wrong folder, tool or set-up.
    firsts = {(call.tool, call.directory): call for call in reversed(working)}
    return [call for call in working if firsts[call.tool, call.directory] is call]


def _words_in(line: str) -> set[str]:
    return {word.rstrip(".:") for word in _WORD.findall(line.lower())} - {""}


@cache
def _wording() -> dict[_Cause, list[re.Pattern[str]]]:
    table = tomllib.loads(Path(__file__).with_name("failure_wording.toml").read_text(encoding="utf-8"))
    return {
        (FailureKind(kind), Lack(lack)): [re.compile(pattern) for pattern in patterns]
        for kind, entry in table.items()
        for lack, patterns in (entry if isinstance(entry, dict) else {"": entry}).items()
    }
