"""Whether a call does the job that a failed one was meant to do."""

import re
from difflib import SequenceMatcher

from curator.shell import tools
from curator.shell.invocations import Invocation, is_another_job
from curator.shell.parsing import program_name
from curator.signals.recoveries.failures import Failure, FailureKind


def has_same_purpose(failure: Failure, call: Invocation) -> bool:
    failed = failure.call
    if call.only_reads != failed.only_reads:
        return False
    if (call.tool, call.subcommand) == (failed.tool, failed.subcommand):
        # An interpreter's purpose lies in what it is given.
        is_interpreter = call.tool in tools.INTERPRETERS
        return not is_interpreter or failure.kind == FailureKind.MISSING_TOOL or call.argv[1:] == failed.argv[1:]
    if differs_by_a_launcher(call, failed):
        return True
    if _installs_for(call, failed) or is_another_job(_job_words(call), _job_words(failed)):
        return False
    if failure.kind == FailureKind.RETIRED:
        return call.tool == failed.tool and not set(call.action.split()) & {"view", "list", "status", "checks"}
    if call.tool == failed.tool and failure.names(failed.subcommand) and _is_like(call.subcommand, failed.subcommand):
        return True
    if len({_world_of(call), _world_of(failed)} - {"any"}) > 1:
        return False
    if any({call.tool, failed.tool} <= group for group in tools.STAND_INS):
        return bool(call.purposes & failed.purposes) or call.action.split()[-1:] == failed.action.split()[-1:]
    return bool(call.purposes & failed.purposes & tools.INTERCHANGEABLE_AT)


def goes_round_the_script(failure: Failure, call: Invocation) -> bool:
    """Whether the project's own way of doing a job failed for want of set-up, and `call` takes another."""
    failed, launcher = failure.call, program_name(failure.call.argv[0])
    if not failure.lack:
        return False
    if failed.is_projects_own or failed.tool in tools.RUNNERS:
        return (call.tool, call.action) != (failed.tool, failed.action)
    # Without `uv run` or `poetry run`, it runs in some other environment than the project's.
    return launcher in tools.PYTHON_INSTALLERS - {"pip"} and launcher not in map(program_name, call.argv)


def differs_by_a_launcher(one: Invocation, other: Invocation) -> bool:
    """Whether one is the other behind some program, which need be in no table: `doppler run -- make test`."""
    shorter, longer = sorted((one.argv, other.argv), key=len)
    return 1 < len(shorter) < len(longer) and longer[-len(shorter) :] == shorter


def _world_of(call: Invocation) -> str:
    """The tests of one language are not those of another, though a Makefile or a script may run either."""
    if call.tool in tools.PACKAGE_RUNNERS | tools.PACKAGE_PROGRAMS | {"biome", "deno"}:
        return "javascript"
    if call.tool in tools.GENERAL_RUNNERS or (call.is_projects_own and call.tool not in tools.RUNNERS):
        return "any"
    return call.tool if call.tool in tools.RUNNERS - tools.SCRIPT_RUNNERS else "other"


def _job_words(call: Invocation) -> str:
    """`--fix` does more than a check, as `lint:fix` does."""
    return " ".join((call.subcommand, *(word for word in call.arguments if word.startswith("--"))))


def _installs_for(call: Invocation, failed: Invocation) -> bool:
    packages = {re.split(r"[@=<>]", word)[0] for word in call.arguments}
    return "install" in call.purposes and ("install" not in failed.purposes or failed.tool in packages)


def _is_like(one: str, other: str) -> bool:
    """Whether two scripts' names could be guesses at each other: alike in spelling, or ending in the same subject."""
    if not (one and other):
        return False
    subjects = {re.split(r"[:_-]", name)[-1] for name in (one, other)}
    is_specific = subjects.isdisjoint(tools.VARIANTS | {"all", "ci", "local", "check"})
    is_alike = one in other or other in one or SequenceMatcher(None, one, other).ratio() > 0.8
    return is_alike or (len(subjects) == 1 and is_specific)
