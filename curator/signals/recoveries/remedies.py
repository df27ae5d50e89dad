"""What changed between a failing call and the one that worked, whether that explains the error, and what it teaches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from curator.base.records import Strength
from curator.shell import parsing, tools
from curator.shell.invocations import Invocation
from curator.signals.recoveries import jobs, steps
from curator.signals.recoveries.command_text import (
    OF_THE_DAY,
    launch,
    shown,
    shown_setting,
    step_text,
    with_launcher,
    with_options,
)
from curator.signals.recoveries.failures import Failure, FailureKind, Lack

_TEMPORARY = re.compile(r"(?<![\w.])/(?:private/)?(?:tmp|var/folders)/")
_LONGEST = 120
_MOST_STEPS = 3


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
    # Set where many commands fail for one reason, and so are one lesson.
    cause: str = ""

    @property
    def key(self) -> str:
        """The same for the same fix, whichever wrong guess led to it."""
        if self.cause:
            return "\n".join((self.change, "", self.cause, ""))
        subject = {Change.DIRECTORY: self.right.partition(" ")[0], Change.STEP: ""}.get(self.change, self.right)
        return "\n".join((self.change, tools.key_form(subject), self.detail, self.folder))


def remedy_for(failure: Failure, call: Invocation, between: Sequence[Invocation]) -> Remedy | None:
    """`between` are the calls that ran between the two. None unless the difference explains the error."""
    if _is_outside(call.directory) or _is_outside(failure.call.directory):
        return None
    remedy = _change(failure, call, between)
    if remedy is None or not remedy.right or max(len(remedy.right), len(remedy.wrong), len(remedy.detail)) > _LONGEST:
        return None
    if _TEMPORARY.search(f"{remedy.right} {remedy.detail}"):
        return None
    is_confined = call.directory == failure.call.directory and not (remedy.change == Change.STEP or remedy.cause)
    strength = Strength.FAINT if call.only_reads else remedy.strength
    return replace(remedy, strength=strength, folder=call.directory if is_confined and not call.only_reads else "")


def _is_outside(directory: str) -> bool:
    return parsing.is_absolute(directory) or directory.startswith("..")


def _change(failure: Failure, call: Invocation, between: Sequence[Invocation]) -> Remedy | None:
    failed = failure.call
    if jobs.goes_round_the_script(failure, call):
        return None
    if failure.lack == Lack.CODE and any(map(steps.adds_a_package, between)):
        return None  # the task's own work may have been the cure
    if cure := steps.curing(failure, between):
        # With a step in between, another command that works proves nothing of itself.
        return _steps(failure, call, cure) if (call.tool, call.action) == (failed.tool, failed.action) else None
    if failure.is_a_guess:
        return None
    if failure.kind == FailureKind.WRONG_DIRECTORY and call.directory == failed.directory:
        return _manifest(failure, call)
    if launch(call) == launch(failed) and failure.kind != FailureKind.WRONG_CALL:
        return _variables(failure, call) if call.directory == failed.directory else _directory(failure, call)
    if failure.kind in (FailureKind.WRONG_TOOL, FailureKind.RETIRED):
        return _other_tool(failure, call)
    if call.directory != failed.directory:
        return None  # two things changed, and either may be the cure
    if failure.kind == FailureKind.WRONG_CALL:
        return _other_call(failure, call)
    is_not_found = failure.kind == FailureKind.MISSING_SCRIPT or failure.lack in (Lack.CODE, Lack.SETTING)
    return _other_launch(failure, call) if is_not_found else None


def _steps(failure: Failure, call: Invocation, cure: list[Invocation]) -> Remedy | None:
    listed = list(dict.fromkeys(map(step_text, cure)))
    if len(listed) > _MOST_STEPS or any(_is_outside(step.directory) for step in cure):
        return None
    # Whatever is missing from a fresh checkout, installing and building it is one lesson.
    is_fresh_checkout = failure.lack == Lack.CODE and all(step.purposes & {"install", "build"} for step in cure)
    cause = f"{cure[0].tool} install" if is_fresh_checkout else ""
    # The strongest evidence words the lesson, and that should be one which shows every step.
    strength = Strength.BORDERLINE if is_fresh_checkout and len(listed) == 1 else Strength.CLEAR
    return Remedy(Change.STEP, shown(launch(call)), detail="\n".join(listed), strength=strength, cause=cause)


def _variables(failure: Failure, call: Invocation) -> Remedy | None:
    added = [setting for setting in call.env if setting not in failure.call.env and steps.explains(setting, failure)]
    if added:
        return Remedy(Change.VARIABLE, shown(launch(call)), detail=" ".join(map(shown_setting, added)))
    options = [word for word in call.arguments if word.startswith("--") or "=" in word]
    asked_for = [word for word in options if word not in failure.call.argv and failure.names(word)]
    if asked_for and call.is_projects_own and not any(map(OF_THE_DAY.search, asked_for)):
        right, wrong = shown((*launch(call), *asked_for)), shown(launch(call))
        return Remedy(Change.COMMAND, right, wrong, strength=Strength.BORDERLINE)
    return None


def _directory(failure: Failure, call: Invocation) -> Remedy | None:
    if failure.kind not in (FailureKind.WRONG_DIRECTORY, FailureKind.MISSING_SCRIPT):
        return None
    # An agent that has strayed from the root learns nothing of the project by going back.
    strength = Strength.CLEAR if call.directory else Strength.FAINT
    return Remedy(Change.DIRECTORY, shown(launch(call)), detail=call.directory, strength=strength)


def _manifest(failure: Failure, call: Invocation) -> Remedy | None:
    """A flag that says where the project is does what a `cd` would."""
    for flag, value in zip(call.argv, (*call.argv[1:], ""), strict=True):
        given = (flag,) if "=" in flag else (flag, value)
        is_new = flag.partition("=")[0] in tools.MANIFEST_FLAGS and flag not in failure.call.argv
        if is_new and not _is_outside(given[-1].rpartition("=")[2]):
            right = call.name if flag in call.name else (*call.name, *given)
            return Remedy(Change.COMMAND, shown(right), shown(failure.call.name))
    return None


def _other_tool(failure: Failure, call: Invocation) -> Remedy | None:
    right, wrong = shown(launch(call)), shown(launch(failure.call))
    if failure.kind == FailureKind.RETIRED:
        return Remedy(Change.COMMAND, right, wrong, strength=Strength.BORDERLINE)
    return Remedy(Change.COMMAND, right, wrong, cause=call.tool) if call.argv[0] != failure.call.argv[0] else None


def _other_launch(failure: Failure, call: Invocation) -> Remedy | None:
    """Another script, another program, or the same program in its environment."""
    failed = failure.call
    is_wrapped = (call.tool, call.subcommand) == (failed.tool, failed.subcommand)
    if failure.lack and not failure.lacks_its_program:
        gains_an_environment = is_wrapped and call.name[-len(failed.name) :] == failed.name
        if not (gains_an_environment or jobs.differs_by_a_launcher(call, failed) or call.is_projects_own):
            return None
    right, wrong = launch(call), launch(failed)
    if jobs.differs_by_a_launcher(call, failed) and not is_wrapped:
        right, wrong = with_launcher(call, failed), with_launcher(failed, call)
    elif not (is_wrapped or call.is_projects_own or call.only_reads):
        if any(map(OF_THE_DAY.search, call.arguments)):
            return None  # it did a part of the job, and what would do the whole is unknown
        right = call.argv
    if call.name != launch(call)[: call.named_by] and failure.kind == FailureKind.MISSING_SCRIPT:
        right = call.name  # only the filtered package may have the script
    is_of_machine = failure.kind == FailureKind.MISSING_TOOL and _is_stand_in(failed, call)
    if is_of_machine and right[1:] == wrong[1:]:
        right, wrong = right[:1], wrong[:1]
    strength = Strength.FAINT if _is_typo(wrong[-1], right[-1]) else Strength.CLEAR
    remedy = Remedy(Change.COMMAND, shown(right), shown(wrong), strength=strength, is_of_machine=is_of_machine)
    if is_wrapped and call.action and failure.lacks_its_program and not is_of_machine:
        # How to launch a program is one lesson, whichever of its subcommands met the need.
        right, wrong = (words[: -len(call.action.split())] for words in (right, wrong))
        remedy = replace(remedy, cause=shown(right))
        return remedy if call.purposes else replace(remedy, right=shown(right), wrong=shown(wrong))
    return remedy


def _other_call(failure: Failure, call: Invocation) -> Remedy | None:
    """The error has to name a word that the second call dropped, or one that it added."""
    failed = failure.call
    # The options of a project's scripts and checks are its own; a slip with any other tool could happen anywhere.
    strength = Strength.CLEAR if call.is_projects_own else Strength.BORDERLINE if call.purposes else Strength.FAINT
    if jobs.differs_by_a_launcher(call, failed):
        right, wrong = with_launcher(call, failed), with_launcher(failed, call)
        return Remedy(Change.COMMAND, shown(right), shown(wrong), strength=Strength.FAINT)
    lost, gained = _own_words(failed, call), _own_words(call, failed)
    blamed = [word for word in lost if failure.names(word) and not OF_THE_DAY.search(word.partition("=")[0])]
    if len(lost) == len(gained) == 1 and _is_typo(lost[0], gained[0]):
        strength = Strength.FAINT
    is_swapped = launch(call) != launch(failed)
    if blamed and blamed[0].startswith("-") and not is_swapped and not (gained and call.is_projects_own):
        flag = blamed[0].partition("=")[0]
        # The everyday tools differ from one system to the next.
        is_of_machine = call.tool in tools.READ_ONLY
        return Remedy(Change.FLAG, shown(launch(call)), detail=flag, strength=strength, is_of_machine=is_of_machine)
    is_asked_for = any(word.startswith("-") and failure.names(word) for word in gained)
    if call.only_reads or not (blamed or is_asked_for):
        return None
    right, wrong = (with_options(each, words) for each, words in ((call, gained), (failed, blamed)))
    return Remedy(Change.COMMAND, shown(right), shown(wrong), strength=strength) if right != wrong else None


def _own_words(call: Invocation, other: Invocation) -> list[str]:
    """Its subcommand and arguments, but for those that the other call has too."""
    return [word for word in (*call.action.split(), *call.arguments) if word not in other.argv]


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
