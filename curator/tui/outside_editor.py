"""Editing a wording in the user's own editor."""

import os
import shlex
import subprocess
from pathlib import Path

from textual.app import App, SuspendNotSupported

from curator.base import scratch
from curator.base.errors import CuratorError


def edit_outside(app: App[None], text: str) -> str:
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    with scratch.folder() as folder:
        (path := Path(folder, "rule.md")).write_text(text + "\n", encoding="utf-8")
        try:
            with app.suspend():
                problem = _run(named, path)
        except SuspendNotSupported:
            problem = _run(named, path)
        if problem:
            raise CuratorError(f"The editor `{named}` {problem}, so nothing was changed. Check $EDITOR.")
        return path.read_text(encoding="utf-8-sig", errors="replace").strip()


def _run(editor: str, path: Path) -> str:
    """Nothing may be raised while the app is suspended, or the terminal is not given back."""
    try:
        code = subprocess.call([*shlex.split(editor), str(path)])
    except (OSError, ValueError) as error:
        return f"could not be started ({getattr(error, 'strerror', error)})"
    return f"exited with code {code}" if code else ""
