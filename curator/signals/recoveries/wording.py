"""A recovery as a rule: a template over the two commands. No tool output enters it."""

from curator.signals.signal import Signal

_WHY_NOT = {
    "missing_script": "which does not exist",
    "missing_tool": "which is not found",
    "wrong_tool": "which this project does not support",
    "wrong_call": "which is not a valid call",
    "retired": "which no longer works",
    "missing_setup": "which lacks the set-up",
}


def word_recovery(signal: Signal) -> str:
    change, right, wrong, detail = (signal.parts[name] for name in ("change", "right", "wrong", "detail"))
    if change == "flag":
        return f"Do not pass `{detail}` to `{right}`, which does not accept it."
    if change == "directory":
        return f"Run `{right}` from {f'`{detail}/`' if detail else 'the repository root'}."
    if change == "variable":
        return f"Set `{detail}` when running `{right}`."
    if change == "step":
        steps = " and then ".join(f"`{step}`" for step in detail.splitlines())
        return f"Run {steps} before `{right}`."
    if "permission denied" in signal.error.lower():
        return f"Run `{right}`, not `{wrong}`, which is not executable."
    if signal.audience == "machine":
        return f"Use `{right}`, not `{wrong}`, which is not installed on this machine."
    return f"Run `{right}`, not `{wrong}`, {_WHY_NOT.get(signal.parts['cause'], 'which fails here')}."
