"""The calls of a command event, with their paths as seen from the checkout."""

import posixpath
from dataclasses import replace
from functools import lru_cache

from curator.base.events import Event
from curator.shell import parsing, tools
from curator.shell.invocations import Invocation, invocation_of

_DO_NO_WORK = tools.CHANGE_FOLDER | tools.RESTORE_FOLDER | {"set"}


def invocations(event: Event, checkout: str) -> tuple[Invocation, ...]:
    return _invocations(event.text, event.cwd, checkout)


@lru_cache(maxsize=256)
def _invocations(script: str, cwd: str, checkout: str) -> tuple[Invocation, ...]:
    calls, found = parsing.parse(script), []
    for call, following in zip(calls, [*calls[1:], None], strict=False):
        if call.program.lower() not in _DO_NO_WORK:
            directory = parsing.relative(parsing.join_path(cwd, call.directory), checkout)
            if checkout and directory.startswith((f"{checkout}.", f"{checkout}-")):  # a worktree beside the checkout
                directory = ""
            argv = tuple(_inside(word, checkout, directory) for word in call.argv)
            masked = following is not None and following.joiner in ("|", "||")
            found.append(invocation_of(replace(call, argv=argv, directory=directory), masked))
    return tuple(found)


def _inside(word: str, checkout: str, directory: str) -> str:
    if not checkout or not word.startswith(checkout + "/"):
        return word
    path = posixpath.relpath(word, posixpath.join(checkout, directory))
    return path if "/" in path else f"./{path}"
