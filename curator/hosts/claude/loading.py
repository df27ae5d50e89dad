"""Which guidance files Claude Code loads in a checkout."""

import os
import posixpath
from functools import cached_property
from pathlib import Path

from curator.base import globs
from curator.base.checkout import git, shown
from curator.base.files import FileChange
from curator.hosts import common
from curator.hosts.base import Loading
from curator.hosts.settings import settings_in

# While one of these exists, here or in any folder above, AGENTS.md is read only where it is imported or linked.
_OWN_FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"]
_FALLBACKS = ["AGENTS.md", ".claude/AGENTS.md"]
_EXCLUDES = "claudeMdExcludes"


class Checkout:
    def __init__(self, root: Path, settings_files: list[Path]) -> None:
        self._root = root
        listed = {path: settings_in(path, root).get(_EXCLUDES) for path in settings_files}
        self._excludes = [
            (str(each), path) for path, value in listed.items() if isinstance(value, list) for each in value
        ]

    def loading(self, target: str) -> Loading:
        if self._is_read_by_name(target):
            return Loading.ALWAYS
        if self.obstacle(target):
            return Loading.NEVER
        if target in _OWN_FILES or common.reaches(self._root, self._entries, target):
            return Loading.ALWAYS
        folder, name = posixpath.split(target)
        is_nested = name == "AGENTS.md" and not self._has_own_file
        is_nested |= bool(folder) and common.reaches(self._root, [f"{folder}/CLAUDE.md"], target)
        return Loading.NEARBY if is_nested or target.startswith(".claude/rules/") else Loading.NEVER

    def obstacle(self, target: str) -> str:
        path = str(self._root / target)
        for pattern, source in self._excludes:
            if globs.matches_whole(pattern, path):
                return f'"{_EXCLUDES}" in {shown(source)} leaves it out, by the pattern {pattern}.'
        return ""

    def caveat(self, target: str) -> str:
        if self._is_read_by_name(target) or target in _OWN_FILES:
            return ""
        return f"Started in a subfolder, Claude Code skips the import of {target} until you approve it there."

    def changes_to_load(self, target: str) -> list[FileChange]:
        """A link loads from a subfolder with no approval. An import works in a checkout that has no links."""
        if self.obstacle(target) or not self.caveat(target):
            return []
        free = [name for name in _OWN_FILES[:2] if not os.path.lexists(self._root / name) and not self.obstacle(name)]
        has_links = git(self._root, "config", "--type=bool", "core.symlinks") != "false\n"
        links = common.link(self._root, free[0], target) if free and has_links else []
        if self.loading(target) is Loading.ALWAYS or (links and not self._own) or not (self._own or free):
            return links
        return [common.import_line(self._root / (self._own or free)[0], self._root, target), *links]

    def _is_read_by_name(self, target: str) -> bool:
        return common.reaches(self._root, self._entries, target, imports=False)

    @cached_property
    def _own(self) -> list[str]:
        return [name for name in _OWN_FILES if (self._root / name).exists() and not self.obstacle(name)]

    @cached_property
    def _has_own_file(self) -> bool:
        personal = Path.home() / ".claude/CLAUDE.md"
        above = (folder / name for folder in self._root.parents for name in _OWN_FILES)
        found = (path for path in above if path != personal and os.path.isfile(path) and os.path.getsize(path))
        return bool(self._own) or any(not self.obstacle(str(path)) for path in found)

    @cached_property
    def _entries(self) -> list[str]:
        return self._own if self._has_own_file else [name for name in _FALLBACKS if not self.obstacle(name)]
