"""A signal, worded as a rule."""

import re

from curator.signals.signal import Signal

_HOME = re.compile(r"(?<![\w./~-])(?:/(?:home|Users)/[^/\s`'\"]+|/root|[A-Za-z]:\\Users\\[^\\\s`'\"]+)(?=[/\\])")


def word(signal: Signal, checkout: str) -> str:
    if signal.kind == "recovery":
        from curator.proposals.recovery_wording import word_recovery

        return without_machine_paths(word_recovery(signal), checkout)
    from curator.proposals.instruction_wording import word_instruction

    return without_machine_paths(word_instruction(signal), checkout)


def without_machine_paths(text: str, checkout: str) -> str:
    """Paths in the checkout become relative to it, and those in a home folder start with `~`."""
    if len(checkout) > 1 and checkout in text:
        start = rf"(?<![\w./~-]){re.escape(checkout)}"
        text = re.sub(start + r"[/\\](?=[\w.@*])", "", text)
        text = re.sub(start + r"[/\\]?(?![\w-])", ".", text)
    return _HOME.sub("~", text)
