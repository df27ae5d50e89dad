"""Commands that guidance recommends, and that do not exist or do not work."""

import posixpath
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from curator.guidance import discovery, references
from curator.guidance.audit.finding import FailingCommand, Finding
from curator.guidance.audit.passages import Passage
from curator.guidance.audit.tree import Tree
from curator.guidance.planning import Request
from curator.text import counted


def missing_scripts(tree: Tree, found: Sequence[Passage]) -> Iterator[Finding]:
    for passage in found:
        for script in (script for span in passage.commands for script in references.scripts_in(span)):
            manifest, names = _nearest(tree, passage, script)
            if names is not None and not _is_anywhere(tree, script):
                near = _near(script.name, names)
                message = f"{manifest} has no {script.noun} `{script.name}`" + (f"; it has `{near}`." if near else ".")
                fix = _renamed(passage, script, near) if near else passage.without(script.name)
                yield Finding("script", passage.file.target, passage.line, message, passage.text, fix)


def _nearest(tree: Tree, passage: Passage, script: references.Script) -> tuple[str, frozenset[str] | None]:
    folder = posixpath.join(discovery.folder_of(passage.file.target), script.folder).rstrip("/")
    while folder and not script.folder and not tree.has(f"{folder}/{script.manifest}"):
        folder = posixpath.dirname(folder)
    return posixpath.join(folder, script.manifest), references.scripts_of(tree.root / folder, script.manifest)


def _is_anywhere(tree: Tree, script: references.Script) -> bool:
    """The text around a command may say where to run it, so any manifest that has it will do."""
    known = (references.scripts_of((tree.root / path).parent, script.manifest) for path in tree.named(script.manifest))
    return any(names is None or script.name in names for names in known)


def _near(name: str, names: frozenset[str]) -> str:
    extended = [other for other in names if other.startswith((f"{name}:", f"{name}-"))]
    close = get_close_matches(name, sorted(names), 2, 0.8)
    return extended[0] if len(extended) == 1 else close[0] if len(close) == 1 else ""


def _renamed(passage: Passage, script: references.Script, near: str) -> Request:
    launchers = ("npm run", "pnpm run", "yarn run", "bun run", "pnpm", "yarn", "make", "npm")
    old = next((f"{each} {script.name}" for each in launchers if f"{each} {script.name}" in passage.text), script.name)
    return passage.corrected(old, f"npm run {near}" if old == "npm test" else old.removesuffix(script.name) + near)


def failing_commands(found: Sequence[Passage], failing: Sequence[FailingCommand]) -> Iterator[Finding]:
    for passage in found if failing else ():
        for span in passage.commands:
            for known in (known for known in failing if f"{span} ".startswith(f"{known.command} ")):
                worked = f"; `{known.worked_instead}` worked" if known.worked_instead else ""
                message = f"`{known.command}` failed {counted(known.failures, 'time')} in sessions, and has not worked since{worked}."
                is_clear = known.worked_instead and known.worked_instead not in passage.text
                fix = passage.corrected(known.command, known.worked_instead) if is_clear else None
                yield Finding("failing", passage.file.target, passage.line, message, passage.text, fix)
