"""Which repository an address names."""

import re
from functools import cached_property
from pathlib import Path

from curator.base.checkout import git

_ADDRESS = re.compile(r"(?:[a-z+]+://)?(?:[^/]*@)?([^/:@]+)(?::\d+(?=/))?[:/]/?(.+?)(?:\.git)?/*")


def remote_name(address: str) -> str:
    """The host and path, which are the same over SSH and HTTPS. Any user name or token is left out."""
    found = _ADDRESS.fullmatch(address.strip().partition("?")[0].lower())
    return f"{found[1]}/{found[2]}" if found else ""


class Repository:
    """Knows a session of a local repository that ran elsewhere: in a worktree that is gone, or in a container."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._commits: dict[str, bool] = {}

    @cached_property
    def _remotes(self) -> set[str]:
        listed = (git(self._root, "remote", "--verbose") or "").splitlines()
        return {remote_name(line.split()[1]) for line in listed if len(line.split()) > 1}

    def is_named(self, remote: str, commit: str) -> bool:
        """A fork has our commits too, so a commit decides only where one side has no remote."""
        if remote and any(self._remotes):
            return remote in self._remotes
        if commit not in self._commits:
            is_hash = re.fullmatch("[0-9a-f]{40,64}", commit) is not None
            self._commits[commit] = is_hash and git(self._root, "cat-file", "-e", f"{commit}^{{commit}}") is not None
        return self._commits[commit]
