"""The calls of a command event, with their paths as seen from the checkout."""

import posixpath
import re
from dataclasses import replace
from functools import lru_cache

from curator.base.events import Event
from curator.shell import parsing, tools
from curator.shell.invocations import Invocation, invocation_of

_DO_NO_WORK = tools.CHANGE_FOLDER | tools.RESTORE_FOLDER | {"set"}
_WORKTREE = re.compile(r"^(?:\.\w+/)?\.?worktrees/[^/]+/?")
_STOPS_ON_ERROR = re.compile(r"\bset -[a-z]*e")


def invocations(event: Event, checkout: str) -> tuple[Invocation, ...]:
    return _invocations(event.text, event.cwd, checkout)


@lru_cache(maxsize=256)
def _invocations(script: str, cwd: str, checkout: str) -> tuple[Invocation, ...]:
    calls, found = parsing.parse(script), []
    for at, call in enumerate(calls):
        if call.program.lower() not in _DO_NO_WORK:
            directory = parsing.relative(parsing.join_path(cwd, call.directory), checkout)
            if checkout and directory.startswith((f"{checkout}.", f"{checkout}-")):  # a worktree beside the checkout
                directory = ""
            directory = _WORKTREE.sub("", directory)
            argv = tuple(_inside(word, checkout, directory) for word in call.argv)
            found.append(invocation_of(replace(call, argv=argv, directory=directory), _is_masked(script, calls, at)))
    return tuple(found)


def _is_masked(script: str, calls: list[parsing.Call], at: int) -> bool:
    """A script that exits 0 shows that a call worked only if it had to run, and nothing ran after it but on success."""
    hiding = {"||"} | (set() if "pipefail" in script else {"|"}) | (set() if _STOPS_ON_ERROR.search(script) else {";"})
    later = [call.joiner for call in calls[at + 1 :]]
    # A pipe hides only the call before it: in `a && b | tail`, b runs only if a has worked.
    is_hidden = not hiding.isdisjoint(later[:1]) or not (hiding - {"|"}).isdisjoint(later)
    return is_hidden or calls[at].joiner == "||" or (not later and script.rstrip().endswith("&"))


def _inside(word: str, checkout: str, directory: str) -> str:
    if not checkout or not word.startswith(checkout + "/"):
        return word
    path = posixpath.relpath(word, posixpath.join(checkout, directory))
    return path if "/" in path else f"./{path}"
