"""Guards that cannot be read, or whose rule or path is gone."""

import re
from collections.abc import Iterator

from curator.audit.finding import Finding, FindingKind
from curator.audit.tree import Tree
from curator.base import globs
from curator.base.guard import Guard
from curator.guards.files import GuardFile
from curator.guards.rules import rule_saying
from curator.guidance.index import Guidance

# Such a rule is about files that are not meant to exist.
_AGAINST_NEW_FILES = re.compile(r"\b(?:creat(?:e|ing)|add(?:ing)?|put(?:ting)?|new)\b", re.IGNORECASE)


def stale_guards(guidance: Guidance, tree: Tree) -> Iterator[Finding]:
    file = GuardFile.of(guidance.root)
    entries, problems = file.read()
    yield from (Finding(FindingKind.UNREADABLE, file.name, 1, problem, "") for problem in problems)
    for guard, _, line in entries:
        remedy = f"Mend it, or run `curator guards remove {guard.id}`."
        if not _is_still_said(guidance, guard.rule):
            yield Finding(
                FindingKind.GUARD, file.name, line, f"No guidance file has this guard's rule. {remedy}", guard.rule
            )
        if guard.path and is_gone(guard, tree):
            yield Finding(FindingKind.GUARD, file.name, line, f"`{guard.path}` matches no file. {remedy}", guard.rule)


def _is_still_said(guidance: Guidance, text: str) -> bool:
    """A guard may word its rule more briefly than the guidance does."""
    return bool(rule_saying(guidance, text) or (guidance.relatives(text) and not guidance.contradicted(text)))


def is_gone(guard: Guard, tree: Tree) -> bool:
    """A pattern for a kind of file, as `*.snap` is, names no place that could go."""
    named = re.split(r"[*?\[{]", guard.path.removeprefix("./").lstrip("/"))[0]
    if not named or guard.path.startswith("~") or _AGAINST_NEW_FILES.search(guard.rule):
        return False
    literal = globs.literal_of(guard.path)
    if any(literal in path and globs.covers(guard.path, path) for path in tree.files):
        return False
    return not tree.ignored([named, f"{named.rstrip('/')}/any"]) - {""}
