"""Failures as patterns for memory: what fails, of which kind, and how that is told. No tool output is used."""

from dataclasses import dataclass

from curator.shell.invocations import Invocation
from curator.shell.tools import RUNNERS
from curator.signals.recoveries.failures import BLAMING, Failure, FailureKind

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
