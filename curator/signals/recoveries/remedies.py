"""What changed between a failing call and the one that worked, how much that teaches, and how it is worded."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from curator.base.records import Strength
from curator.shell import parsing, tools
from curator.shell.invocations import Invocation
from curator.signals.recoveries.failures import Failure, FailureKind

_PREPARING = {"install", "build", "generate", "migrate", "serve"}
_PREPARING_TOOLS = tools.PREPARE_SHELL | {"nvm", "createdb"}
_PREPARING_WORDS = re.compile(r"\b(?:init|submodule|prepare|db|env|fixtures?|services?)\b")
_TASK_OPERAND = re.compile(r"\s|::|.{48}|^\d+$|[._/-](?:test|spec)s?[._]|(?:^|/)test_|https?://")
_LONGEST = 120


class Change(StrEnum):
    """Stored as its string, in keys and in the names of features."""

    COMMAND = "command"
    FLAG = "flag"  # one was dropped
    DIRECTORY = "directory"
    VARIABLE = "variable"
    STEP = "step"


@dataclass(frozen=True, slots=True)
class Remedy:
    change: Change
    right: str
    wrong: str = ""
    # The flag, the folder, the variables or the steps.
    detail: str = ""
    # The folder to which the lesson is confined.
    folder: str = ""
    strength: Strength = Strength.CLEAR
    is_of_machine: bool = False

    @property
    def key(self) -> str:
        """The same for the same fix, whichever wrong guess led to it."""
        subject = self.right
        if self.change == Change.DIRECTORY:
            subject = self.right.split()[0]
        elif self.change == Change.STEP:
            subject = ""
        return "\n".join((self.change, tools.key_form(subject), self.detail, self.folder))


def remedy_for(failure: Failure, call: Invocation, steps: Sequence[Invocation]) -> Remedy | None:
    """`steps` are the calls that worked between the two."""
    remedy = _change(failure, call, steps)
    if remedy is None or max(len(remedy.right), len(remedy.wrong), len(remedy.detail)) > _LONGEST:
        return None
    strength = min(remedy.strength, _ceiling(failure, call))
    stayed = call.directory == failure.call.directory and not parsing.is_absolute(call.directory)
    return replace(remedy, strength=strength, folder=call.directory if stayed and remedy.change != Change.STEP else "")


def _ceiling(failure: Failure, call: Invocation) -> Strength:
    is_a_slip = failure.kind in (FailureKind.WRONG_CALL, FailureKind.OTHER) and call.tool in tools.UNIVERSAL
    if call.only_reads or is_a_slip:
        return Strength.FAINT
    if parsing.is_absolute(call.directory) or call.directory.startswith(".."):
        return Strength.FAINT
    is_uncertain = call.masked or failure.kind in (FailureKind.OTHER, FailureKind.RETIRED)
    return Strength.BORDERLINE if is_uncertain else Strength.CLEAR


def _change(failure: Failure, call: Invocation, steps: Sequence[Invocation]) -> Remedy | None:
    failed = failure.call
    is_same_job = (call.tool, call.action) == (failed.tool, failed.action)
    is_same_launch = is_same_job and call.name == failed.name
    lacked_something = failure.kind in (FailureKind.MISSING_SETUP, FailureKind.MISSING_TOOL)
    step = _step(steps, call)
    if step and is_same_launch and (lacked_something or failure.kind == FailureKind.OTHER):
        return step
    added = [setting for setting in call.env if setting not in failed.env]
    if added and is_same_launch:
        return Remedy(Change.VARIABLE, _shown(call.name), detail=" ".join(map(_setting, added)))
    if is_same_job and call.directory != failed.directory and failure.kind != FailureKind.WRONG_CALL:
        # A set-up error that goes away elsewhere is less plainly about the folder.
        is_plain = failure.kind in (FailureKind.WRONG_DIRECTORY, FailureKind.MISSING_SCRIPT)
        strength = Strength.CLEAR if is_plain else Strength.BORDERLINE
        return Remedy(Change.DIRECTORY, _shown(call.name), detail=call.directory, strength=strength)
    if call.argv == failed.argv or (is_same_launch and lacked_something):
        return _added_flags(failure, call)
    return _other_command(failure, call)


def _step(steps: Sequence[Invocation], call: Invocation) -> Remedy | None:
    preparing = [step for step in steps if _prepares(step)]
    shown = list(dict.fromkeys(_step_text(step) for step in preparing))[-3:]
    if not shown:
        return None
    is_routine = all(step.purposes == {"install"} for step in preparing)
    strength = Strength.BORDERLINE if is_routine or len(shown) > 2 else Strength.CLEAR
    return Remedy(Change.STEP, _shown(call.name), detail="\n".join(shown), strength=strength)


def _prepares(step: Invocation) -> bool:
    if step.only_reads or step.tool in tools.SYSTEM_INSTALLERS:
        return False
    if "install" in step.purposes and step.tool != "playwright":
        # Adding a named package is the task's own work, and is done once.
        operands = [word for word in step.arguments if not word.startswith("-")]
        return not operands or bool({"-r", "-e", "--extra", "--group", "--filter"} & set(step.argv))
    if step.tool == "cp":
        return any(re.search(r"example|sample|template|\.dist$|\.env", word) for word in step.argv)
    by_name = _PREPARING_WORDS.search(re.sub(r"[_:]", " ", f"{step.tool} {step.action}"))
    return bool(step.purposes & _PREPARING or step.tool in _PREPARING_TOOLS or by_name)


def _step_text(step: Invocation) -> str:
    if step.tool == "export":
        return "export " + " ".join(map(_setting, step.argv[1:]))
    if step.directory and not parsing.is_absolute(step.directory):
        return f"cd {shlex.quote(step.directory)} && {_shown(step.argv)}"
    return _shown(step.argv)


def _added_flags(failure: Failure, call: Invocation) -> Remedy | None:
    if not any(word.startswith("--") and word not in failure.call.argv for word in call.argv):
        return None
    return Remedy(Change.COMMAND, _shown(call.argv), _shown(failure.call.argv), strength=Strength.FAINT)


def _other_command(failure: Failure, call: Invocation) -> Remedy | None:
    failed = failure.call
    right, wrong = _essentials(call, failed, failure), _essentials(failed, call, failure)
    gained, lost = [w for w in right if w not in wrong], [w for w in wrong if w not in right]
    if right == wrong or (failure.kind == FailureKind.OTHER and _only_narrows(gained)):
        return None
    blamed = [word for word in lost if word.startswith("-") and word in failure.named_words]
    if blamed and not gained:
        return Remedy(Change.FLAG, _shown(call.name), detail=blamed[0].partition("=")[0])
    is_typo = len(gained) == len(lost) == 1 and _is_typo(lost[0], gained[0])
    is_of_machine = failure.kind == FailureKind.MISSING_TOOL and _is_stand_in(failed, call)
    if is_of_machine and right[1:] == wrong[1:]:
        right, wrong = right[:1], wrong[:1]
    strength = Strength.FAINT if is_typo else Strength.CLEAR
    if call.directory != failed.directory and call.directory and not parsing.is_absolute(call.directory):
        # Where it happened to run is no part of a change of tool.
        right = right if failure.kind == FailureKind.WRONG_TOOL else ("cd", call.directory, "&&", *right)
    return Remedy(Change.COMMAND, _shown(right), _shown(wrong), strength=strength, is_of_machine=is_of_machine)


def _essentials(call: Invocation, other: Invocation, failure: Failure) -> tuple[str, ...]:
    """The call without what belongs to the task: its operands, and the arguments that both calls end in."""
    if failure.kind in (FailureKind.WRONG_TOOL, FailureKind.RETIRED) or (call.only_reads and call.tool != other.tool):
        return call.name
    rest, shared = list(call.arguments), list(other.arguments)
    while rest and shared and rest[-1] == shared[-1] and not (len(rest) > 1 and rest[-2] not in other.argv):
        del rest[-1], shared[-1]
    kept: list[str] = []
    for word in rest:
        if not _TASK_OPERAND.search(word) or (word.isdigit() and kept and kept[-1] not in other.argv):
            kept.append(word)
        elif kept and kept[-1].startswith("-") and kept[-1] in other.argv:
            kept.pop()
    return (*call.name, *kept)


def _only_narrows(gained: list[str]) -> bool:
    """A run of fewer tests that passes has mended nothing."""
    narrowing = {"-k", "-t", "-run", "--deselect", "--ignore", "--no-verify", "--force"}
    return not gained or not narrowing.isdisjoint(gained)


def _is_typo(wrong: str, right: str) -> bool:
    if wrong.rstrip("s0123456789") == right.rstrip("s0123456789") or min(len(wrong), len(right)) < 4:
        return False
    is_a_word = re.fullmatch(r"-*[a-z]+", wrong)
    if wrong.strip("./-") == right.strip("./-") or {wrong, right} <= tools.RUNNERS or not is_a_word:
        return False
    shorter, longer = sorted((wrong, right), key=len)
    one_dropped = any(longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer)))
    return one_dropped or sorted(wrong) == sorted(right)


def _is_stand_in(failed: Invocation, call: Invocation) -> bool:
    """Another program on this machine's PATH, as opposed to the project's own way to launch one."""
    programs = {parsing.program_name(each.argv[0]).rstrip("0123456789.") for each in (failed, call)}
    if parsing.is_absolute(call.argv[0]):
        return True
    is_bare = "/" not in call.argv[0] + failed.argv[0]
    return is_bare and (call.only_reads or len(programs) == 1 or programs <= tools.CONTAINER_TOOLS)


def _setting(assignment: str) -> str:
    name, _, value = assignment.partition("=")
    is_left_out = "REDACTED" in value or len(value) > 40 or value.startswith(("/", "~"))
    return name if is_left_out else f"{name}={_shown([value])}"


def _shown(words: Sequence[str]) -> str:
    quoted = (shlex.quote(word) if re.search(r"[\s;|<>()'\"]", word) else word for word in words)
    return " ".join(quoted).replace("`", "'")


_WHY_NOT = {
    FailureKind.MISSING_SCRIPT: "which does not exist",
    FailureKind.MISSING_TOOL: "which is not found",
    FailureKind.WRONG_TOOL: "which this project does not support",
    FailureKind.WRONG_CALL: "which is not a valid call",
    FailureKind.RETIRED: "which no longer works",
    FailureKind.MISSING_SETUP: "which lacks the set-up",
}


def word_recovery(failure: Failure, remedy: Remedy) -> str:
    right, wrong, detail = remedy.right, remedy.wrong, remedy.detail
    if remedy.change == Change.FLAG:
        return f"Do not pass `{detail}` to `{right}`, which does not accept it."
    if remedy.change == Change.DIRECTORY:
        return f"Run `{right}` from `{detail}/`." if detail else f"Run `{right}` from the repository root."
    if remedy.change == Change.VARIABLE:
        return f"Set `{detail}` when running `{right}`."
    if remedy.change == Change.STEP:
        steps = " and then ".join(f"`{step}`" for step in detail.splitlines())
        return f"Run {steps} before `{right}`."
    if "permission denied" in failure.line.lower():
        return f"Run `{right}`, not `{wrong}`, which is not executable."
    if remedy.is_of_machine:
        return f"Use `{right}`, not `{wrong}`, which is not installed on this machine."
    return f"Run `{right}`, not `{wrong}`, {_WHY_NOT.get(failure.kind, 'which fails here')}."
