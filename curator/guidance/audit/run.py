"""The whole audit."""

from collections.abc import Sequence
from dataclasses import replace

from curator.errors import CuratorError
from curator.guidance import markers
from curator.guidance.audit import commands, consistency, pointers, shape
from curator.guidance.audit.finding import FailingCommand, Finding
from curator.guidance.audit.passages import passages
from curator.guidance.audit.tree import Tree
from curator.guidance.library import Guidance
from curator.guidance.planning import plan
from curator.redaction import redact


def audit(guidance: Guidance, failing: Sequence[FailingCommand] = ()) -> list[Finding]:
    tree = Tree(guidance.root)
    own = [file for file in guidance.files if file.kind != "personal" and not _is_a_record(file.target)]
    read = {file: list(passages(file)) for file in own}
    every = [passage for found in read.values() for passage in found]
    findings = [
        *(Finding("unreadable", name, 1, problem, "") for name, problem in guidance.problems.items() if name[0] != "~"),
        *pointers.stale_pointers(guidance, tree, read),
        *commands.missing_scripts(tree, every),
        *consistency.repeats_and_conflicts(read),
        *consistency.drift(guidance),
        *shape.dead_patterns(guidance, tree),
        *shape.over_budget(guidance),
    ]
    reported = {(finding.target, finding.line) for finding in findings}
    findings += [each for each in commands.failing_commands(every, failing) if (each.target, each.line) not in reported]
    unique = {(finding.target, finding.line, finding.message): finding for finding in findings}
    return [_checked(guidance, unique[key]) for key in sorted(unique)]


def _is_a_record(target: str) -> bool:
    """Such a page tells of the past or the future, where paths need not be today's."""
    parts = (
        "changelog",
        "history",
        "adr",
        "decisions",
        "plans",
        "rfc",
        "release",
        "migrat",
        "archive",
        "roadmap",
        "specs/",
    )
    return (
        "SKILL.md" not in target
        and any(f"/{part}" in f"/{target.lower()}" for part in parts)
        and not target.endswith(("AGENTS.md", "CLAUDE.md"))
    )


def _checked(guidance: Guidance, finding: Finding) -> Finding:
    """A fix stands only if it can be written, and would store no secret."""
    finding = replace(finding, evidence=redact(finding.evidence), message=redact(finding.message))
    if finding.fix is None:
        return finding
    try:
        is_generated = markers.says_generated(guidance.open(finding.target).document.lines[:5])
        if not is_generated and redact(finding.fix.replaces) == finding.fix.replaces and plan(guidance, finding.fix):
            return finding
    except CuratorError:
        pass
    return replace(finding, fix=None)
