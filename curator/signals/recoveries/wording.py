"""A recovery as a rule. It is a template over the two commands, so no tool's output enters it."""

from curator.signals.recoveries.failures import Failure, FailureKind
from curator.signals.recoveries.remedies import Change, Remedy

_WHY_NOT = {
    FailureKind.MISSING_SCRIPT: "which does not exist",
    FailureKind.MISSING_TOOL: "which is not found",
    FailureKind.WRONG_TOOL: "which this project does not support",
    FailureKind.WRONG_CALL: "which is not a valid call",
    FailureKind.WRONG_DIRECTORY: "which does not find the project",
    FailureKind.RETIRED: "which no longer works",
    FailureKind.MISSING_SETUP: "which lacks the set-up",
}


def rule_for(failure: Failure, remedy: Remedy) -> str:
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
    if remedy.is_of_machine and "/" in right:
        return f"Use `{right}`, not `{wrong}`, which is not found on this machine."
    if remedy.is_of_machine:
        return f"Use `{right}`, not `{wrong}`, which is not installed on this machine."
    return f"Run `{right}`, not `{wrong}`, {_WHY_NOT.get(failure.kind, 'which fails here')}."
