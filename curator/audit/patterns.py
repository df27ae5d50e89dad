"""Patterns of instruction files that match nothing."""

import re
from collections.abc import Iterator
from dataclasses import replace

from curator.audit.finding import Finding, FindingKind
from curator.audit.renames import what_moved
from curator.audit.tree import Tree
from curator.base import globs
from curator.base.records import Edit
from curator.guidance import discovery
from curator.guidance.index import Guidance, GuidanceFile
from curator.guidance.plans import Request


def dead_patterns(guidance: Guidance, tree: Tree) -> Iterator[Finding]:
    for file in guidance.files:
        patterns = discovery.patterns_in(file.document.front_matter) if file.kind == "scoped" else []
        # One live pattern is enough for the file to load, and lists often name suffixes that a project may yet use.
        dead = [pattern for pattern in patterns if not pattern.startswith("!") and not _matches_any(pattern, tree)]
        for pattern in dead if len(dead) == len(patterns) else [each for each in dead if re.match(r"[\w.-]+/", each)]:
            if not tree.ignored([pattern.partition("*")[0].rstrip("/") or "."]) - {""}:
                yield _dead_pattern(file, pattern, tree)


def _dead_pattern(file: GuidanceFile, pattern: str, tree: Tree) -> Finding:
    line = next((n for n, text in enumerate(file.document.lines, 1) if pattern in text), 1)
    evidence = file.document.lines[line - 1].strip()
    folder = pattern.partition("*")[0].rpartition("/")[0]
    new = tree.renamed(folder) if folder and not tree.has(folder) else ""
    fix = Request(evidence.replace(f"{folder}/", f"{new}/"), file.target, "", evidence, Edit.REWRITE) if new else None
    tree.look_up([folder] if folder else [])
    finding = Finding(FindingKind.PATTERN, file.target, line, f"`{pattern}` matches no file.", evidence, fix)
    is_proven = bool(folder) and tree.once_had(folder) and not tree.has(folder)
    return replace(finding, is_proven=is_proven, subject=pattern, rename=what_moved(folder, new) if new else None)


def _matches_any(pattern: str, tree: Tree) -> bool:
    for alternative in globs.alternatives(pattern):
        literal = globs.literal_of(alternative)
        if any(literal in path and globs.matches(alternative, path) for path in tree.files):
            return True
    return False
