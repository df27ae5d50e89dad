"""The scripts that a checkout's package.json files and Makefiles have, and once had."""

import posixpath
import re
from difflib import get_close_matches

from curator.audit.tree import Tree
from curator.base.git import git
from curator.guidance import references
from curator.guidance.references import Script

# `deploy:prod` and `test:watch` do more than `deploy` and `test` did.
_OTHER_JOB = re.compile(r"^[:_-](?:watch|prod|production|staging|debug|fix|reset|force|clean|update)\b")
_SPELLINGS = {"fmt": "format", "tests": "test", "doc": "docs", "types": "typecheck"}


class Manifests:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._earlier: dict[tuple[str, str], dict[str, str]] = {}

    def lacks(self, manifest: str, script: Script) -> bool:
        tree = self.tree
        names = self._names(manifest)
        if names is None and (tree.has(manifest) or not self.once_had(manifest, script.name)):
            return False
        if script.name == "start" and tree.has(posixpath.join(posixpath.dirname(manifest), "server.js")):
            return False
        # The text around a command may say where to run it, so any manifest that has it will do.
        others = [] if script.folder else [other for other in tree.named(script.manifest) if other != manifest]
        return script.name not in (names or ()) and not any(self._may_have(other, script.name) for other in others)

    def once_had(self, manifest: str, name: str) -> bool:
        return name in self._before_it_went(manifest, name)

    def successor(self, manifest: str, name: str) -> str:
        """The script that does what this one did, or else the only one with nearly its name."""
        now, before = references.recipes_in(manifest, self.tree.text(manifest)), self._before_it_went(manifest, name)
        # One that stood beside it is another script.
        fresh = sorted(now.keys() - before.keys())
        same = [other for other in fresh if before.get(name) and now[other] == before[name]]
        respelt = [other for other in now if _spelling(other) == _spelling(name)]
        extended = [other for other in fresh if other.startswith((f"{name}:", f"{name}-", f"{name}_"))]
        close = [other for other in get_close_matches(name, fresh, 3, 0.8) if _is_a_slip(name, other)]
        guess = next((found[0] for found in (same, respelt, extended, close) if len(found) == 1), "")
        return guess if guess in same or not _OTHER_JOB.search(guess.removeprefix(name)) else ""

    def _names(self, manifest: str) -> frozenset[str] | None:
        return references.scripts_of((self.tree.root / manifest).parent, posixpath.basename(manifest))

    def _may_have(self, manifest: str, name: str) -> bool:
        names = self._names(manifest)
        return name in (references.recipes_in(manifest, self.tree.text(manifest)) if names is None else names)

    def _before_it_went(self, manifest: str, name: str) -> dict[str, str]:
        if (manifest, name) not in self._earlier:
            quoted = name.replace(".", r"\.")
            pattern = f'"{quoted}" *:' if manifest.endswith(".json") else f"^{quoted} *:"
            log = git(self.tree.root, "log", "-3", "--format=%H^", f"-G{pattern}", "--", f":(literal){manifest}") or ""
            versions = (git(self.tree.root, "show", f"{commit}:./{manifest}") for commit in ("HEAD", *log.split()))
            recipes = (references.recipes_in(manifest, text or "") for text in versions)
            self._earlier[manifest, name] = next((found for found in recipes if name in found), {})
        return self._earlier[manifest, name]


def _spelling(name: str) -> str:
    """The same for `test:unit` and `unit-tests`."""
    return "".join(sorted(_SPELLINGS.get(word, word) for word in re.split(r"[:_.-]", name.lower())))


def _is_a_slip(name: str, other: str) -> bool:
    """`test:ui` is no slip for `test:unit`, nor `uninstall` for `install`."""
    short, long = sorted((name, other), key=len)
    return len(long) - len(short) < 2 or long.startswith(short)
