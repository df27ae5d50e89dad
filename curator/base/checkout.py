"""Asking git about a checkout. curator only ever reads from it."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from curator.base import locations

if TYPE_CHECKING:
    from subprocess import CompletedProcess

# Inside a git hook these would point every call at that hook's repository.
_REDIRECTING = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


def git(folder: Path, *arguments: str, stdin: str = "", ok: tuple[int, ...] = (0,)) -> str | None:
    """git's output, or None where git is missing, `folder` is no repository, or the call fails."""
    done = _run(folder, arguments, stdin)
    return os.fsdecode(done.stdout) if done and done.returncode in ok else None


def refusal(root: Path) -> tuple[str, str] | None:
    """The problem and its remedy, if git will not read this checkout because it is another user's."""
    done = _run(root, ["rev-parse", "--git-dir"], "")
    if done is None or done.returncode == 0 or b"safe.directory" not in done.stderr:
        return None
    problem = f"git refuses {shown(root)}, which has another owner, so ignore rules and history go unseen."
    return problem, f"If you trust it, run `git config --global --add safe.directory {shlex.quote(str(root))}`."


def _run(folder: Path, arguments: Sequence[str], stdin: str) -> "CompletedProcess[bytes] | None":
    import subprocess  # slow to load, and most turns do not ask git

    env = {name: value for name, value in os.environ.items() if name not in _REDIRECTING}
    command = ["git", "--no-optional-locks", "-c", "core.quotepath=false", "-c", "core.fsmonitor=false", *arguments]
    try:
        return subprocess.run(command, cwd=folder, env=env, input=os.fsencode(stdin), capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None


class Place(NamedTuple):
    checkout: Path
    # The project's main folder, which differs in a linked worktree.
    project: Path


def place_of(folder: Path | str) -> Place | None:
    """None outside any project."""
    found = locations.locate(str(folder))
    return Place(Path(found[0]), Path(found[1])) if found else None


def branch(checkout: Path) -> str:
    """The branch, or the start of the commit if HEAD is detached; empty outside git."""
    head = locations.first_line(os.path.join(locations.git_folder(str(checkout)), "HEAD"))
    if head == "ref: refs/heads/.invalid":  # the reftable format keeps a placeholder here
        return (git(checkout, "branch", "--show-current") or "").strip()
    return head.removeprefix("ref: refs/heads/") if head.startswith("ref: ") else head[:8]


def worktrees(project: Path) -> list[Path]:
    """Every checkout that git lists, the main one first, including those whose folder is gone."""
    blocks = [block.splitlines() for block in (git(project, "worktree", "list", "--porcelain") or "").split("\n\n")]
    return [Path(lines[0].removeprefix("worktree ")) for lines in blocks if lines and "bare" not in lines]


def is_ignored(root: Path, path: str) -> bool:
    return git(root, "check-ignore", "-q", "--", path) is not None


def is_bare(folder: Path) -> bool:
    """Whether it is a bare repository, or holds one as its .git."""
    own = folder if (folder / "objects").is_dir() and (folder / "HEAD").is_file() else None
    git_folder = own or Path(locations.git_folder(str(folder)))
    # A checkout with any file has an index, which spares most of them the call.
    may_be = (git_folder / "HEAD").is_file() and (own or not (git_folder / "index").exists())
    return bool(may_be) and git(folder, "rev-parse", "--is-bare-repository") == "true\n"


def working_tree(folder: Path) -> Path:
    """The folder itself or, for a bare repository, a worktree: that of its default branch if there is one."""
    if not is_bare(folder):
        return folder
    default = (git(folder, "symbolic-ref", "--short", "HEAD") or "").strip()
    return max(filter(Path.is_dir, worktrees(folder)), key=lambda tree: branch(tree) == default, default=folder)


def first_commit(project: Path) -> str:
    """What every clone of a repository shares. Empty if it has no commit."""
    if not os.path.lexists(project / ".git"):
        return ""
    return min((git(project, "rev-list", "--max-parents=0", "HEAD") or "").split(), default="")


def clone_id(project: Path) -> str:
    """What this clone alone keeps when it is moved: the time of a file that git writes once. Empty outside git."""
    description = Path(locations.git_folder(str(project)), "description")
    return str(description.stat().st_mtime_ns) if description.exists() else ""


def shown(path: Path | str) -> str:
    """A path as a person would type it."""
    text, home = str(path), str(Path.home())
    return "~" + text[len(home) :] if text.startswith(home + "/") else text
