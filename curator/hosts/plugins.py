"""Registration with a host that has no hooks: a plugin of curator's own runs the same commands."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from curator.base import gate, resources
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.hosts.base import HOOK_MARKER, HookEvent, Hooks
from curator.hosts.drafting import object_in

_COMMANDS = re.compile(r"^const COMMANDS = (\{.*\})", re.MULTILINE)


def is_plugin(path: Path) -> bool:
    return path.suffix == ".js"


def commands_in(text: str) -> dict[HookEvent, str]:
    commands = object_in(found[1]) if (found := _COMMANDS.search(text)) else {}
    return {event: str(commands[event]) for event in HookEvent if event in commands}


def register(host: Hooks, commands: Mapping[HookEvent, str], root: Path | None) -> FileChange:
    path = host.hooks_file(root)
    if (before := gate.read(path, root)) and HOOK_MARKER.encode() not in before:
        raise CuratorError(f"{path} is not curator's plugin, so it was left alone. Rename it.")
    template = (resources.PACKAGE / "hosts" / host.name / "plugin.js").read_text(encoding="utf-8")
    text = _COMMANDS.sub(lambda _: f"const COMMANDS = {json.dumps(commands)}", template)
    return FileChange(path, root, before, text.encode())


def unregister(host: Hooks, root: Path | None) -> FileChange:
    before = gate.read(path := host.hooks_file(root), root)
    return FileChange(path, root, before, None if HOOK_MARKER.encode() in (before or b"") else before)
