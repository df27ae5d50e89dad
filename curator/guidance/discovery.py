"""Finding the files that hosts read by name, without walking a large checkout, and the paths that each covers."""

import os
import posixpath
import re
from collections import deque
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Literal

from curator.base import gate, locations
from curator.base.checkout import git, is_ignored
from curator.hosts.registry import all_hosts

# "agents" is AGENTS.md or a relative; "scoped" is an instruction file, which may name the paths that it covers.
Kind = Literal["agents", "scoped", "skill", "page", "personal"]

_NAMES = [host.guidance_names for host in all_hosts()]
# AGENTS.md comes first, and each file before its variants.
_ANYWHERE = {name for each in _NAMES for name in each.anywhere}
AGENT_FILES = tuple(sorted(_ANYWHERE, key=lambda name: (name.partition(".")[0], len(name))))
ROOT_FILES = (*AGENT_FILES, *(name for each in _NAMES for name in each.at_root))
_SCOPED = {pattern for each in _NAMES for pattern in each.scoped}
_RULE_FOLDERS = sorted({folder for each in _NAMES for folder in each.scoped_folders})
SKILL_FOLDERS = sorted({folder for each in _NAMES for folder in each.skill_folders})

# Guidance in these is somebody else's, or a sample.
_FOREIGN = frozenset(
    "node_modules vendor third_party third-party site-packages venv fixtures __fixtures__ testdata template "
    "templates __snapshots__".split()
)
# Looking for untracked files visits every folder. An index of this size lists about 20,000 files.
_LARGE_INDEX = 2_000_000
_FOLDERS_WITHOUT_GIT = 2_000


def kind_of(target: str) -> Kind:
    name = posixpath.basename(target)
    if target.startswith(("~/", "/")):
        return "personal"
    if name in AGENT_FILES or target in ROOT_FILES:
        return "agents"
    if name == "SKILL.md":
        return "skill"
    return "scoped" if any(fnmatchcase(target, pattern) for pattern in _SCOPED) else "page"


def is_personal(target: str) -> bool:
    """Whether it is one person's, outside the repository or named as local."""
    return target.startswith(("~", "/")) or ".local." in target


def is_private(root: Path, target: str) -> bool:
    """The same, and git is asked too."""
    return is_personal(target) or is_ignored(root, target)


def folder_of(target: str) -> str:
    """The folder that a file speaks for; empty for the whole project."""
    return posixpath.dirname(target) if kind_of(target) == "agents" and target not in ROOT_FILES else ""


def named_files(root: Path, near: Collection[str] | None = None) -> list[str]:
    """Those for the whole project come first. With `near`, no skill, and no folder's file but above those paths."""
    patterns = [f"{folder}/**/*.md*" for folder in _RULE_FOLDERS]
    patterns += [f"{folder}/*/SKILL.md" for folder in SKILL_FOLDERS if near is None]
    fixed = [path.relative_to(root).as_posix() for pattern in patterns for path in gate.matching(root, pattern)]
    listed = _listed_by_git(root) if near is None else _above(near)
    nested = [name for name in (_walked(root) if listed is None else listed) if _FOREIGN.isdisjoint(name.split("/"))]
    others = sorted(
        {name for name in (*filter(gate.is_guidance, fixed), *nested) if kind_of(name) != "page"}, key=_order
    )
    return [name for name in dict.fromkeys([*ROOT_FILES, *others]) if os.path.lexists(root / name)]


def _above(paths: Collection[str]) -> list[str]:
    places = [PurePosixPath(path) for path in paths if not path.startswith(("/", "~", ".."))]
    folders = {folder for place in places for folder in (place, *place.parents)}
    return [str(folder / name) for folder in folders for name in AGENT_FILES]


def _order(name: str) -> tuple[int, str]:
    return ("agents", "scoped", "skill", "personal").index(kind_of(name)), name


def _listed_by_git(root: Path) -> list[str] | None:
    index = Path(locations.git_folder(str(root)), "index")
    is_large = index.is_file() and index.stat().st_size > _LARGE_INDEX
    untracked = [] if is_large else ["--others", "--exclude-standard"]
    listed = git(root, "ls-files", "-z", "--cached", *untracked, "--", "*.md")
    return None if listed is None else [name for name in listed.split("\0") if _is_found_anywhere(name)]


def _is_found_anywhere(name: str) -> bool:
    return name.rpartition("/")[2] in (*AGENT_FILES, "SKILL.md")


def _walked(root: Path) -> list[str]:
    found: list[str] = []
    waiting = deque([""])
    for _ in range(_FOLDERS_WITHOUT_GIT):
        if not waiting:
            break
        folder = waiting.popleft()
        _, folders, names = next(os.walk(root / folder), ("", [], []))
        found += [folder + name for name in names if _is_found_anywhere(name)]
        visible = (name for name in sorted(folders) if name[0] != "." and name not in _FOREIGN)
        waiting += (f"{folder}{name}/" for name in visible if not (root / folder / name).is_symlink())
    return found


_KEY = re.compile(r"^(?:applyTo|paths|globs):[ \t]*+(.*+(?:\r?\n[ \t-].*+)*+)", re.MULTILINE)
_PATTERN = re.compile(r"""(?:\{[^{}]{0,200}+\}|(?<=[/\w])\[[^\]\s]{1,40}+\]|[^\s,"'\[\]])++""")


def patterns_in(front_matter: str) -> list[str]:
    key = _KEY.search(front_matter)
    value = re.sub(r"(?m)(?:^|\s)#.*", "", key[1]) if key else ""
    return [pattern for pattern in _PATTERN.findall(value) if pattern.strip("->|")]
