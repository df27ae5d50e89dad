"""How a command is written in a lesson: the words that name its job, without those of the day's task."""

import re
import shlex
from collections.abc import Sequence

from curator.shell import tools
from curator.shell.invocations import Invocation
from curator.signals.recoveries import steps

# A file, a test's name, a number, an address or free text: what the task of the day was about.
OF_THE_DAY = re.compile(r"[\s/]|::|.{48}|^\d+$|\w\.[a-z]{1,4}$")


def launch(call: Invocation) -> tuple[str, ...]:
    """The words that name a call's job, without any filter for the package of the day."""
    name, kept = list(call.name), list[str]()
    while name:
        word = name.pop(0)
        if word.partition("=")[0] not in tools.PACKAGE_FILTERS or call.tool not in tools.RUNNERS:
            kept.append(word)
        elif "=" not in word:
            del name[:1]
    return (*kept, call.subcommand) if call.subcommand and not call.action else tuple(kept)


def with_launcher(call: Invocation, other: Invocation) -> tuple[str, ...]:
    inner = min(call, other, key=lambda each: len(each.argv))
    return (*call.argv[: -len(inner.argv)], *launch(inner))


def with_options(call: Invocation, words: Sequence[str]) -> tuple[str, ...]:
    """The call's name with these words. A value that is the day's own gives way to a placeholder."""
    kept, before = list(launch(call)), ""
    for word in call.arguments:
        if word in words and word not in kept:
            flag, equals, value = word.partition("=") if word.startswith("-") else ("", "", word)
            if not OF_THE_DAY.search(value):
                kept.append(word)
            elif flag or (before.startswith("-") and before == kept[-1]):
                kept.append(f"{flag}{equals}…")
        before = word
    return tuple(kept)


def step_text(step: Invocation) -> str:
    if step.tool == "export":
        return "export " + " ".join(each if "=" in each else f"{each}=…" for each in map(shown_setting, step.argv[1:]))
    is_bare = steps.is_plain_install(step) and all(word.startswith("-") for word in step.arguments)
    # Flags that choose what is installed matter; those of a package runner only say how.
    text = shown(launch(step) if is_bare and step.tool in tools.PACKAGE_RUNNERS else step.argv)
    return f"cd {shlex.quote(step.directory)} && {text}" if step.directory else text


def shown_setting(assignment: str) -> str:
    """Only its name, where the value is a secret or may be the day's own."""
    name, _, value = assignment.partition("=")
    is_left_out = "REDACTED" in value or len(value) > 40 or value.startswith(("/", "~")) or "://" in value
    return name if is_left_out and name != "PATH" else f"{name}={shown([value])}"


def shown(words: Sequence[str]) -> str:
    quoted = (shlex.quote(word) if re.search(r"[\s;|<>()'\"]", word) else word for word in words)
    return " ".join(quoted).replace("`", "'")
