"""Where a write is to be found when the file that took it no longer holds it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from curator.base import gate
from curator.base.checkout import git
from curator.base.errors import CuratorError
from curator.guidance.index import Guidance
from curator.markdown import journal
from curator.markdown.journal import Record

_MOST_BRANCHES = 200


def other_files(guidance: Guidance, entry: Record, written: float, is_file_gone: bool) -> list[Path]:
    """The guidance that has gained its lines since. A file that is gone may have been given any name."""
    if not journal.added_lines(entry):
        return []
    paths = [file.path for file in guidance.files if file.root]
    if is_file_gone:
        word = max(" ".join(journal.added_lines(entry)).split(), key=lambda word: (word.isalnum(), len(word)))
        listed = git(guidance.root, "grep", "--untracked", "-I", "-l", "-z", "-F", "-e", word) or ""
        paths += [guidance.root / name for name in listed.split("\0") if gate.is_guidance(name)]
    holders = []
    for path in paths:
        with suppress(CuratorError):
            if journal.is_written(entry, gate.read(path, guidance.root)):
                holders.append(gate.resolve(path, guidance.root))
    then = (git(guidance.root, "rev-list", "-1", f"--before={int(written) - 1}", "HEAD") or "").strip() or "none"
    names = {path: gate.named(path, guidance.root) for path in holders}
    return [path for path, name in names.items() if not _holds(guidance.root, then, name, entry)]


def _holds(root: Path, commit: str, name: str, entry: Record) -> bool:
    text = git(root, "show", f"{commit}:./{name}")
    return text is not None and journal.is_written(entry, text.encode(errors="surrogateescape"))


def in_git(root: Path, entry: Record, name: str) -> str:
    """The branch or the stash that holds the write and never gave it to this one, in words; empty if none does."""
    for commit, place in _commits_aside(root):
        if _holds(root, commit, name, entry):
            # What this branch once had was taken out here on purpose.
            shared = (git(root, "merge-base", "HEAD", commit) or "none").strip()
            if not _holds(root, shared, name, entry):
                return place
    return ""


def _commits_aside(root: Path) -> Iterator[tuple[str, str]]:
    for stash in (git(root, "stash", "list", "--format=%gd") or "").split():
        yield stash, f"in the stash {stash}"
        yield f"{stash}^3", f"in the stash {stash}"  # its untracked files
    options = ["--no-merged=HEAD", "--sort=-committerdate", f"--count={_MOST_BRANCHES}", "--format=%(refname)"]
    for kind in ("refs/heads/", "refs/remotes/"):
        for ref in (git(root, "for-each-ref", *options, kind) or "").split():
            yield ref, f"on the branch {ref.removeprefix(kind)}"
