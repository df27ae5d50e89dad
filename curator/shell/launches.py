"""Every program that a script would start: behind wrappers, in other shells and in substitutions."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from curator.shell import parsing, tools
from curator.shell.parsing import Call
from curator.shell.words import substitutions, tokens

_DEPTH = 6
# How far from a wrapper its program is looked for.
_REACH = 12
_OPTION = re.compile(r"-|\w+=|\d+(?:\.\d+)?[smhd]?$|\{\}?$")


def launches(script: str, depth: int = _DEPTH) -> Iterator[list[Call]]:
    """For each call in order: the call itself, and then what it launches."""
    may_expand, read = depth and ("(" in script or "`" in script), 0
    words = tokens(script) if may_expand else ()
    waiting = deque((word.start, inner) for word in words for inner in substitutions(script[word.start : word.end]))
    for call in parsing.parse(script):
        if waiting and (start := script.find(call.text, read)) >= 0:
            read = start + len(call.text)
        while waiting and waiting[0][0] < read:
            yield from launches(waiting.popleft()[1], depth - 1)
        yield (layers := list(_layers(call, depth)))
        for layer in layers if depth else ():
            given = " ".join(layer.argv[1:]) if layer.program == "eval" else parsing.inner_script(layer)
            yield from launches(given, depth - 1) if given else ()
    for _, inner in waiting:
        yield from launches(inner, depth - 1)


def _layers(call: Call, depth: int) -> Iterator[Call]:
    yield call
    argv, start = call.argv, _after_wrapper(call) if depth else 0
    for at in range(start, min(len(argv), start + _REACH)) if start else ():
        is_a_value = argv[at - 1].startswith("--") and argv[at - 1] in tools.FLAGS_WITH_VALUE
        if not is_a_value and not _OPTION.match(argv[at]):
            yield from _layers(replace(call, argv=argv[at:]), depth - 1)
            # After a flag, the word may have been that flag's value and not the program.
            if at == start or not argv[at - 1].startswith("-") or argv[at - 1] == "--" or argv[at] in tools.READ_ONLY:
                return


def _after_wrapper(call: Call) -> int:
    """Where the launched program may begin. 0 if the call launches none."""
    words = (re.sub(r"(?<=python)[\d.]+$", "", call.program), *call.argv[1:_REACH])
    if words[0] == "find":
        return next((at + 1 for at, word in enumerate(call.argv) if word in ("-exec", "-execdir")), 0)
    if words[:2] in (("command", "-v"), ("command", "-V")) or parsing.inner_script(call) is not None:
        return 0
    if words[0] in tools.PACKAGE_RUNNERS and set(words[1:2]) & tools.PACKAGE_PROGRAMS:
        return 1
    length = next((len(wrapper) for wrapper in tools.WRAPPERS if words[: len(wrapper)] == wrapper), 0)
    if words[0] == "mise" and length and "--" in words:
        return words.index("--") + 1
    return length or int(words[0] in tools.OTHER_LAUNCHERS)
