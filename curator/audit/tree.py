"""The files and scripts that a checkout has, ignores and once had."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from itertools import accumulate, islice
from pathlib import Path

from curator.base import gate
from curator.base.checkout import git, refusal
from curator.base.errors import CuratorError
from curator.guidance.manifests import Recipes, Runner, recipes_in, task_named_by

_FILES_WITHOUT_GIT = 200_000
_RENAMES_FOLLOWED = 6
_PATHS_IN_A_CALL = 1000
_KINDRED_ENDINGS = (
    "js jsx mjs cjs ts tsx mts cts vue", "json jsonc json5 yml yaml toml ini cfg js mjs cjs ts", "md mdx rst txt adoc",
    "css scss sass less", "sh bash py js mjs ts", "c cc cpp", "h hpp", "java kt", "gradle kts", "png jpg jpeg svg webp",
)  # fmt: skip


class Tree:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._deleted_in: dict[str, str] = {}
        self._deleted_under: dict[str, list[str]] = {}
        self._asked: set[str] = set()
        self._renames: dict[str, dict[str, str]] = {}
        self._texts: dict[str, str] = {}
        self._versions: dict[str, str] = {}
        self._last_recipes: dict[tuple[str, str], dict[str, str]] = {}

    @cached_property
    def files(self) -> list[str]:
        listed = git(self.root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        if listed is not None:
            return listed.split("\0")[:-1]
        if refused := refusal(self.root):
            raise CuratorError(" ".join(refused))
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
    def _by_folder(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, paths in self._by_name.items():
            for path in paths:
                found.setdefault(path.rpartition("/")[0], []).append(name)
        return found

    @cached_property
    def _elsewhere(self) -> tuple[str, ...]:
        """What the repository has and this checkout may lack: submodules, and what a sparse checkout leaves out."""
        marked = (git(self.root, "ls-files", "-z", "-t", "--sparse") or "").split("\0")
        left_out = [f"{entry[2:].rstrip('/')}/" for entry in marked if entry.startswith("S ")]
        listed = git(self.root, "config", "-f", ".gitmodules", "--get-regexp", r"\.path$") or ""
        return *left_out, *(line.partition(" ")[2] + "/" for line in listed.splitlines())

    def has(self, path: str) -> bool:
        return os.path.exists(self.root / path) or f"{path}/".startswith(self._elsewhere)

    def named(self, name: str) -> list[str]:
        return [path for path in self._by_name.get(name, []) if self.has(path)]

    def has_anywhere(self, path: str) -> bool:
        """Guidance often gives a path from some package's folder."""
        return bool(self.ending_in(path.rstrip("/")))

    def ending_in(self, path: str) -> list[str]:
        return [found for found in self.named(posixpath.basename(path)) if f"/{found}".endswith(f"/{path}")]

    def recipes(self, runner: Runner, manifest: str) -> Recipes:
        return recipes_in(runner, self.text_of(manifest))

    def task_files(self, runner: Runner) -> set[str]:
        """The tasks that are files, in any package."""
        marks = [f"/{folder}/" for folder in runner.task_folders]
        return {task_named_by(f"/{path}".partition(m)[2]) for m in marks for path in self.files if m in f"/{path}"}

    def text_of(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = gate.text_or_nothing(self.root / path, self.root)
        return self._texts[path]

    def last_recipes_with(self, runner: Runner, manifest: str, script: str) -> Recipes:
        """The recipes of the last version that had this script; empty if none had."""
        if (manifest, script) not in self._last_recipes:
            name = script.replace(".", r"\.")
            pattern = f'^[ @"\']*(\\[tasks\\.["\']?)?{name}[]"\': ]|"{name}" *:'
            log = git(self.root, "log", "-5", "--format=%H^", f"-G{pattern}", "--", f":(literal){manifest}") or ""
            versions = (recipes_in(runner, self._text_at(commit, manifest)) for commit in ("HEAD", *log.split()))
            self._last_recipes[manifest, script] = next((found for found in versions if script in found), {})
        return self._last_recipes[manifest, script]

    def near(self, path: str) -> str:
        """The only thing in a missing path's folder with nearly its name, or with its name further down."""
        folder, name = posixpath.split(path)
        siblings, near = self._by_folder.get(folder, []), self.retyped(path)
        if not near and not self.once_had(path):  # a file that was deleted is no slip of the pen
            close = get_close_matches(name, [other for other in siblings if other[:1] == name[:1]], 2, 0.9)
            deeper = [found for found in self.named(name) if found.startswith(f"{folder}/")]
            near = [posixpath.join(folder, other) for other in close] or deeper
        return near[0] if len(near) == 1 and self.has(near[0]) else ""

    def retyped(self, path: str) -> list[str]:
        """What has its name but for the case or a kindred suffix."""
        folder, name = posixpath.split(path)
        siblings = self._by_folder.get(folder, [])
        return [posixpath.join(folder, each) for each in siblings if _is_retyped(name.lower(), each.lower())]

    def said_before_deletion(self, target: str, words: str, path: str) -> bool:
        """Whether the guidance file `target` had these words while `path` was still there."""
        commit = self._deleted_in[self._deleted_below(path)[0]]
        return words in self._text_at(commit if commit == "HEAD" else f"{commit}^", target)

    def _text_at(self, commit: str, path: str) -> str:
        version = f"{commit}:./{path}"
        if version not in self._versions:
            self._versions[version] = git(self.root, "show", version) or ""
        return self._versions[version]

    def ignored(self, paths: Iterable[str]) -> set[str]:
        # git gives up at the first path that lies beyond a symlink.
        plain = (path for path in paths if os.path.realpath(self.root / path) == os.path.join(self.root, path))
        asked = "".join(f"{path}\0{path}/\0" for path in plain if not path.startswith((":", "..")))
        said = git(self.root, "check-ignore", "-z", "--stdin", "--no-index", stdin=asked, ok=(0, 1, 128)) or ""
        return {path.rstrip("/") for path in said.split("\0")}

    def look_up(self, paths: Iterable[str]) -> None:
        """Find the commits that deleted these, in one walk of the history."""
        wanted = sorted({path for path in paths if not path.startswith(("..", "/"))} - self._asked)
        self._asked.update(wanted)
        for start in range(0, len(wanted), _PATHS_IN_A_CALL):
            self._look_up(wanted[start : start + _PATHS_IN_A_CALL])

    def _look_up(self, wanted: list[str]) -> None:
        options = ["--diff-filter=D", "--no-renames", "--name-only", "--relative"]
        specs = [f":(literal){path}" for path in wanted]
        staged = git(self.root, "diff", "HEAD", *options, "--", *specs) or ""
        log = git(self.root, "log", "--format=%x00%H", *options, "--", *specs) or ""
        for commit, *names in (entry.split("\n") for entry in (f"HEAD\n{staged}", *log.split("\0"))):
            for name in filter(None, names):
                if name not in self._deleted_in:
                    self._deleted_in[name] = commit
                    for above in accumulate(name.split("/"), posixpath.join):
                        self._deleted_under.setdefault(above, []).append(name)

    def once_had(self, path: str) -> bool:
        return bool(self._deleted_below(path))

    def renamed(self, path: str) -> str:
        """What git says a file or folder is called now; empty if it does not say."""
        for _ in range(_RENAMES_FOLLOWED):
            self.look_up([path])
            # A folder's fate is that of the files that left it last.
            below = self._deleted_below(path)
            last = [old for old in below if self._deleted_in[old] == self._deleted_in[below[0]]]
            moved = Counter(self._moved(path, old) for old in last)
            moves = {new for new, count in moved.items() if new and 2 * count >= len(last)}
            if len(moves) != 1:
                return ""
            path = moves.pop()
            if self.has(path):
                return path
        return ""

    def _deleted_below(self, path: str) -> list[str]:
        return self._deleted_under.get(path.rstrip("/"), [])

    def _moved(self, path: str, old: str) -> str:
        commit = self._deleted_in[old]
        if commit not in self._renames:
            command = ["diff", "HEAD"] if commit == "HEAD" else ["show", "--format=", commit]
            listed = git(self.root, *command, "-M", "--diff-filter=R", "--name-status", "--relative") or ""
            rows = (line.split("\t") for line in listed.splitlines())
            self._renames[commit] = {row[1]: row[2] for row in rows if len(row) == 3}
        new, inner = self._renames[commit].get(old, ""), old[len(path.rstrip("/")) :]
        return new.removesuffix(inner) if new.endswith(inner) else ""


def _is_retyped(name: str, other: str) -> bool:
    """`app.ts` may be what became of `app.js`, and `app.css` is not."""
    (stem, _, ending), (other_stem, _, other_ending) = name.rpartition("."), other.rpartition(".")
    is_kin = ending == other_ending or any({ending, other_ending} <= set(kin.split()) for kin in _KINDRED_ENDINGS)
    return bool(stem) and stem == other_stem and is_kin
