"""Asking git. curator only ever reads from it."""

import os
import subprocess
from pathlib import Path

# Inside a git hook these would point every call at that hook's repository.
_REDIRECTING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


def git(folder: Path, *arguments: str, stdin: str = "", ok: tuple[int, ...] = (0,)) -> str | None:
    """git's output, or None where git is missing, `folder` is no repository, or the call fails."""
    env = {name: value for name, value in os.environ.items() if name not in _REDIRECTING}
    command = ["git", "--no-optional-locks", "-c", "core.quotepath=false", "-c", "core.fsmonitor=false", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, env=env, input=os.fsencode(stdin), capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return os.fsdecode(done.stdout) if done.returncode in ok else None
