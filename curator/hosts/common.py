"""Habits that several hosts share."""

import os
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from curator.base import clock, gate
from curator.base.files import FileChange
from curator.hosts.base import HookCall, HookEvent
from curator.hosts.machine_text import human_text
from curator.markdown import inline

SESSION_ID = re.compile(r"[\w][\w.:-]{0,127}")
_IMPORT_DEPTH = 4


def home_folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser()


def hook_call(event: HookEvent, session: Any, cwd: Any, payload: Mapping[str, Any], **details: Any) -> HookCall | None:
    if not isinstance(session, str) or not SESSION_ID.fullmatch(session) or not isinstance(cwd, str) or not cwd:
        return None
    prompt = payload.get("prompt") if event == HookEvent.PROMPT else None
    given: dict[str, Any] = {key: value for key, value in details.items() if isinstance(value, str | bool)}
    typed, is_active = human_text(prompt) if isinstance(prompt, str) else "", bool(payload.get("stop_hook_active"))
    return HookCall(event, session, cwd, clock.now(), prompt=typed, stop_hook_active=is_active, **given)


def is_skill_in(target: str, folders: tuple[str, ...]) -> bool:
    return target.endswith("/SKILL.md") and posixpath.dirname(posixpath.dirname(target)) in folders


def reaches(root: Path, entries: list[str], target: str, imports: bool = True) -> bool:
    """Whether one of these files is `target`, links to it or, through `@path` lines, imports it."""
    wanted, paths = os.path.realpath(root / target), [root / entry for entry in entries]
    for _ in range(_IMPORT_DEPTH):
        if any(os.path.realpath(path) == wanted for path in paths):
            return True
        paths = [path.parent / name.rstrip(".") for path in paths for name in _imports(path, root)] if imports else []
    return False


def import_line(path: Path, root: Path, target: str) -> FileChange:
    """The change that makes `path` import the main guidance file. The line goes last, after any front matter."""
    before = gate.read(path, root)
    newline = b"\r\n" if b"\r\n" in (before or b"") else b"\n"
    gap = b""
    if before and not before.endswith(newline * 2):
        gap = newline if before.endswith(b"\n") else newline * 2
    line = f"@{os.path.relpath(root / target, path.parent)}".encode()
    return FileChange(path, root, before, (before or b"") + gap + line + newline)


def link(root: Path, name: str, target: str) -> list[FileChange]:
    """The change that makes `name` a symbolic link to the main guidance file, unless something has that name."""
    path = root / name
    destination = os.fsencode(os.path.relpath(root.resolve() / target, path.parent.resolve()))
    return [] if os.path.lexists(path) else [FileChange(path, root, None, destination, is_link=True)]


def _imports(path: Path, root: Path) -> list[str]:
    return inline.imports(gate.text_or_nothing(path, root))[:50] if gate.is_guidance(path.name) else []
