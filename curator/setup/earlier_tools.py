"""Finding the hooks and extensions of the tools that curator takes over from."""

from collections.abc import Iterator
from pathlib import Path

from curator.base.checkout import shown
from curator.hosts.base import HOOK_MARKER, Fault, Hooks
from curator.hosts.settings import commands_in

_EARLIER_TOOLS = {
    "continual-learning": "continual-learning",
    "digivolution": "digivolution",
    "markdown-hook": "the markdown hook pack",
    "markdown-copilot": "the markdown hook pack",
    "sloop": "the markdown hook pack",
    "lanyard": "lanyard",
}
_PACK_RUNTIME = ".github/hooks/.runtime"


def still_running(host: Hooks, root: Path) -> Iterator[Fault]:
    for path in host.hook_sources(root):
        commands = list(commands_in(path))
        said = f"{path.relative_to(path.parents[1])} {' '.join(commands)}".lower()
        tool = next((tool for mark, tool in _EARLIER_TOOLS.items() if mark in said), "")
        if not tool and ".github/hooks" in str(path) and (root / _PACK_RUNTIME).is_dir() and "node " in said:
            tool = _EARLIER_TOOLS["sloop"]
        if tool and any(HOOK_MARKER not in command for command in commands):
            remedy = "Run `curator import`, then remove them from that file."
            yield Fault(f"{shown(path)} still runs the hooks of {tool}.", remedy)
    for path in host.extensions(root):
        if path.name.startswith("digivolution"):
            remedy = "Remove it, and run `curator init --reflect` instead."
            yield Fault(f"{shown(path)} still runs digivolution.", remedy)
