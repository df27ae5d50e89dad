"""The whole audit."""

import re
from collections.abc import Sequence
from dataclasses import replace

from curator.audit import consistency, pointers, size
from curator.audit.finding import FailingCommand, Finding, FindingKind
from curator.audit.hidden_text import hidden_text
from curator.audit.passages import passages
from curator.audit.stale_commands import failing_commands, missing_scripts
from curator.audit.stale_guards import stale_guards
from curator.audit.tree import Tree
from curator.base.errors import CuratorError
from curator.base.records import Edit
from curator.guidance import generators
from curator.guidance.index import Guidance, GuidanceFile
from curator.guidance.planning import Plan, Request, plan
from curator.redaction.redact import redact

# Such a page tells of the past or the future, where paths need not be today's.
_RECORD = re.compile(
    r"(?:^|/)(?:(?:adrs?|decisions|plans|rfcs?|releases|archived?|specs|proposals)/|"
    r"(?:rfc|adr|plan)[-_]|change(?:log|s\.)|history\.|release.notes|roadmap|(?:migration|upgrade).guide|migrating|upgrading)",
    re.IGNORECASE,
)
# Each fix is tried out on its whole file. The rest are reported, and get theirs once earlier findings are mended.
_MOST_FIXES = 100


def audit(guidance: Guidance, failing: Sequence[FailingCommand] = ()) -> list[Finding]:
    tree = Tree(guidance.root)
    own = [file for file in guidance.files if file.kind != "personal" and not _is_a_record(file)]
    read = {file: list(passages(file)) for file in own}
    every = [passage for found in read.values() for passage in found]
    problems = {name: problem for name, problem in guidance.problems.items() if not name.startswith("~")}
    findings = [
        *(Finding(FindingKind.UNREADABLE, name, 1, problem, "") for name, problem in problems.items()),
        *pointers.stale_pointers(tree, read),
        *(finding for file, found in read.items() for finding in pointers.broken_anchors(guidance, file, found)),
        *missing_scripts(tree, every),
        *consistency.repeats_and_conflicts(guidance, read),
        *(finding for file in guidance.files if file.kind != "personal" for finding in hidden_text(file)),
        *consistency.drift(guidance),
        *pointers.dead_patterns(guidance, tree),
        *stale_guards(guidance, tree),
        *size.over_budget(guidance),
    ]
    # What worked in a session is a better fix than a removal.
    failures = {(each.target, each.line): each for each in failing_commands(every, failing)}
    for at, finding in enumerate(findings):
        is_missing = finding.kind in (FindingKind.SCRIPT, FindingKind.PATH)
        failure = failures.pop((finding.target, finding.line), None) if is_missing else None
        if failure and failure.fix and not (finding.fix and finding.fix.action == Edit.REWRITE):
            findings[at] = failure
    unique = {(each.target, each.line, each.message): each for each in (*findings, *failures.values())}
    found = _with_joint_fixes([unique[key] for key in sorted(unique)])
    waiting = set([at for at, finding in enumerate(found) if finding.fix][_MOST_FIXES:])
    return [_checked(guidance, replace(each, fix=None) if at in waiting else each) for at, each in enumerate(found)]


def _is_a_record(file: GuidanceFile) -> bool:
    return file.kind == "page" and bool(_RECORD.search(file.target))


def _with_joint_fixes(findings: list[Finding]) -> list[Finding]:
    """Words that are corrected in one sentence make one fix, since a second would no longer find its text."""
    joint: dict[tuple[str, str], list[str]] = {}
    for fix in (finding.fix for finding in findings if finding.fix and _swaps_words(finding.fix)):
        words = joint.setdefault((fix.target, fix.replaces), fix.replaces.split(" "))
        for at, (old, new) in enumerate(zip(fix.replaces.split(" "), fix.text.split(" "), strict=True)):
            words[at] = words[at] if old == new else new
    return [
        replace(each, fix=replace(each.fix, text=" ".join(joint[each.fix.target, each.fix.replaces])))
        if each.fix and _swaps_words(each.fix)
        else each
        for each in findings
    ]


def _swaps_words(fix: Request) -> bool:
    return fix.action == Edit.REWRITE and fix.text.count(" ") == fix.replaces.count(" ")


def _checked(guidance: Guidance, finding: Finding) -> Finding:
    """A fix stands only if it can be written, and would store no secret."""
    finding = replace(finding, evidence=redact(finding.evidence), message=redact(finding.message))
    if finding.fix is None:
        return finding
    try:
        is_generated = generators.is_generated(guidance, guidance.open(finding.target))
        is_safe = not is_generated and redact(finding.fix.replaces) == finding.fix.replaces
        if is_safe and _lands_in_place(finding, plan(guidance, finding.fix)):
            return finding
    except CuratorError:
        pass
    return replace(finding, fix=None)


def _lands_in_place(finding: Finding, planned: Plan) -> bool:
    """The same words may also stand elsewhere, within a line that is right."""
    if finding.kind in (FindingKind.SIZE, FindingKind.DUPLICATE):
        return True
    change = planned.changes[0]
    before, after = ((content or b"").splitlines() for content in (change.before, change.after))
    first = next((at for at, pair in enumerate(zip(before, after, strict=False)) if pair[0] != pair[1]), len(after))
    own = before[finding.line - 1]
    is_wrapped = finding.evidence.encode() not in own
    return is_wrapped or own in before[first : first + 2]
