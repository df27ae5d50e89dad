"""The files that a checkout has, ignores and once had."""

import os
import posixpath
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path

from curator.git import git

_FILES_WITHOUT_GIT = 200_000
_RENAMES_FOLLOWED = 6


class Tree:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._deleted_in: dict[str, str] = {}
        self._asked: set[str] = set()
        self._renames: dict[str, dict[str, str]] = {}

    @cached_property
    def files(self) -> list[str]:
        listed = git(self.root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        if listed is not None:
            return listed.split("\0")[:-1]
        walked = (os.path.join(folder, name) for folder, _, names in os.walk(self.root) for name in names)
        return [os.path.relpath(path, self.root) for path in islice(walked, _FILES_WITHOUT_GIT)]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        """Every file and folder, by its last part."""
        folders = {path.rpartition("/")[0] for path in self.files}
        for folder in list(folders):
            while (folder := folder.rpartition("/")[0]) not in folders:
                folders.add(folder)
        found: dict[str, list[str]] = {}
        for path in (*self.files, *folders):
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found

    @cached_property
    def _submodules(self) -> list[str]:
        listed = git(self.root, "config", "-f", ".gitmodules", "--get-regexp", r"\.path$") or ""
        return [line.partition(" ")[2] + "/" for line in listed.splitlines()]

    def has(self, path: str) -> bool:
        return os.path.exists(self.root / path) or path.startswith(tuple(self._submodules))

    def named(self, name: str) -> list[str]:
        return [path for path in self._by_name.get(name, []) if self.has(path)]

    def has_anywhere(self, path: str) -> bool:
        """Guidance often gives a path from some package's folder."""
        path = path.rstrip("/")
        return any(f"/{found}".endswith(f"/{path}") for found in self.named(posixpath.basename(path)))

    def ignored(self, paths: Iterable[str]) -> set[str]:
        asked = "".join(f"{path}\0{path.rstrip('/')}/\0" for path in paths if not path.startswith((":", "..")))
        said = git(self.root, "check-ignore", "-z", "--stdin", "--no-index", stdin=asked, ok=(0, 1, 128)) or ""
        return {path.rstrip("/") for path in said.split("\0")}

    def look_up(self, paths: Iterable[str]) -> None:
        """Find the commits that deleted these, in one walk of the history."""
        wanted = sorted({path for path in paths if not path.startswith("..")} - self._asked)
        self._asked.update(wanted)
        if not wanted:
            return
        options = ["--diff-filter=D", "--no-renames", "--name-only", "--relative"]
        specs = [f":(literal){path}" for path in wanted]
        staged = git(self.root, "diff", "HEAD", *options, "--", *specs) or ""
        log = git(self.root, "log", "--format=%x00%H", *options, "--", *specs) or ""
        for commit, *names in (entry.split("\n") for entry in (f"HEAD\n{staged}", *log.split("\0"))):
            for name in filter(None, names):
                self._deleted_in.setdefault(name, commit)

    def once_had(self, path: str) -> bool:
        return bool(self._deleted_below(path))

    def renamed(self, path: str) -> str:
        """What git says a file or folder is called now; empty if it does not say."""
        for _ in range(_RENAMES_FOLLOWED):
            self.look_up([path])
            moves = {self._moved(path, old) for old in self._deleted_below(path)[:20]} - {""}
            if len(moves) != 1:
                return ""
            if self.has(path := moves.pop()):
                return path
        return ""

    def _deleted_below(self, path: str) -> list[str]:
        path = path.rstrip("/")
        return [name for name in self._deleted_in if name == path or name.startswith(f"{path}/")]

    def _moved(self, path: str, old: str) -> str:
        commit = self._deleted_in[old]
        if commit not in self._renames:
            command = ["diff", "HEAD"] if commit == "HEAD" else ["show", "--format=", commit]
            lines = (
                git(self.root, *command, "-M", "--diff-filter=R", "--name-status", "--relative") or ""
            ).splitlines()
            self._renames[commit] = {row[1]: row[2] for line in lines if len(row := line.split("\t")) == 3}
        new, inner = self._renames[commit].get(old, ""), old[len(path.rstrip("/")) :]
        return new.removesuffix(inner) if new.endswith(inner) else ""
