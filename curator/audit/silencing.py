"""The findings that a project does not want to hear of: by a comment, in its config, or in its baseline."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from curator.audit.finding import Finding, FindingKind
from curator.base import gate, globs
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.guidance.index import Guidance
from curator.markdown import inline
from curator.markdown.blocks import CODE
from curator.markdown.document import Document

BASELINE = ".curator/audit-baseline.json"
# It is loose, so that a slip in one is reported.
_COMMENT = re.compile(r"<!--\s*(?P<name>curator\W?ignore(?:-\w+)*+)(?P<kinds>[^<>]*?)(?:\s--\s[^<>]*?)?-->", re.I)
_NAMES = ("curator-ignore", "curator-ignore-file")
_FIELDS = ("file", "kind", "subject")


class Audited(NamedTuple):
    root: Path
    findings: list[Finding]
    # By a comment or the config.
    silenced: list[Finding]
    in_baseline: list[Finding]
    # Of comments and entries that do not do what they seem to.
    warnings: list[str]


def sorted_out(guidance: Guidance, ignored: Sequence[str], findings: Sequence[Finding]) -> Audited:
    audited, known = Audited(guidance.root, [], [], [], []), _baseline(guidance.root)
    documents = {file.target: file.document for file in guidance.files}
    comments = cache(
        lambda target: _comments_in(target, documents[target], audited.warnings) if target in documents else []
    )
    for finding in findings:
        is_commented = any(
            finding.line - 1 in lines and (not kinds or finding.kind in kinds)
            for lines, kinds in comments(finding.target)
        )
        if is_commented or any(_names(entry, finding) for entry in ignored):
            audited.silenced.append(finding)
        elif known[_identity(finding)] > 0:
            known[_identity(finding)] -= 1
            audited.in_baseline.append(finding)
        else:
            audited.findings.append(finding)
    idle = [entry for entry in ignored if not any(_names(entry, each) for each in findings)] if audited.findings else []
    audited.warnings.extend(
        f"`{entry}` in `audit.ignore` is no kind, and matches no finding."
        for entry in idle
        if entry.partition(":")[0] not in set(FindingKind)
    )
    return audited


def new_baseline(audited: Audited) -> FileChange:
    """It holds no line numbers, so that editing a file does not bring its old findings back."""
    rows = sorted(map(_identity, [*audited.findings, *audited.in_baseline]))
    lines = ",\n".join(f"  {json.dumps(dict(zip(_FIELDS, row, strict=True)))}" for row in rows)
    path = audited.root / BASELINE
    return FileChange(path, audited.root, gate.read(path, audited.root), f"[\n{lines}\n]\n".encode() if rows else None)


def _identity(finding: Finding) -> tuple[str, ...]:
    return finding.target, finding.kind, finding.subject or finding.evidence


def _baseline(root: Path) -> Counter[tuple[str, ...]]:
    try:
        rows = json.loads(gate.read_settings(root / BASELINE, root) or "[]")
        return Counter(tuple(str(row[name]) for name in _FIELDS) for row in rows)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        remedy = "Mend it, or delete it and run `curator audit --write-baseline`."
        raise CuratorError(f"{BASELINE} is not a list of findings, as curator writes it. {remedy}") from error


def _names(entry: str, finding: Finding) -> bool:
    """A kind, a glob, or both with a colon between. The glob may match the file, or the name that is stale."""
    kind, _, pattern = entry.partition(":")
    if kind not in set(FindingKind):
        kind, pattern = finding.kind, entry
    names = filter(None, (finding.target, finding.subject.removeprefix("./")))
    return kind == finding.kind and (entry == kind or any(globs.covers(pattern.strip(), name) for name in names))


def _comments_in(target: str, document: Document, warnings: list[str]) -> list[tuple[range, set[str]]]:
    """The lines that each silences, and its kinds. One on a line of its own is about what follows."""
    found = []
    for number, line in enumerate(document.lines):
        leaf = document.leaves[number] if "curator" in line.lower() else None
        for comment in _COMMENT.finditer(inline.CODE_SPAN.sub("", line)) if leaf and leaf.kind not in CODE else ():
            name, kinds = comment["name"].lower(), set(re.findall(r"\w+", comment["kinds"].lower()))
            if name not in _NAMES or not kinds <= set(FindingKind):
                form = f"`<!-- curator-ignore: KINDS -- a reason -->`, with kinds from {', '.join(FindingKind)}"
                warnings.append(f"{target}:{number + 1}: This comment silences nothing. Write {form}.")
                continue
            following = (each for each in document.leaves[number + 1 :] if each and each is not leaf)
            about = leaf if inline.flat(inline.COMMENT.sub("", line)) else next(following, leaf)
            lines = (
                range(len(document.lines) + 1) if name.endswith("-file") or not about else range(about.start, about.end)
            )
            found.append((lines, kinds))
    return found
