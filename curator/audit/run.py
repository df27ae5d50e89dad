"""The whole audit."""

from collections.abc import Sequence
from dataclasses import replace

from curator.audit import anchors, consistency, patterns, pointers, size
from curator.audit.copies import dangling_links, drift
from curator.audit.finding import FailingCommand, Finding, FindingKind
from curator.audit.hidden_text import hidden_text
from curator.audit.passages import passages
from curator.audit.renames import with_one_fix_each
from curator.audit.stale_commands import failing_commands, missing_scripts
from curator.audit.stale_guards import stale_guards
from curator.audit.standing import is_a_record
from curator.audit.tree import Tree
from curator.base.errors import CuratorError
from curator.base.records import Edit
from curator.guidance import generators
from curator.guidance.index import Guidance
from curator.guidance.planning import plan
from curator.guidance.plans import Plan, Request
from curator.redaction.redact import redact

# Each fix is tried out on its whole file. The rest are reported, and get theirs once earlier findings are mended.
_MOST_FIXES, _MOST_LINES = 100, 500


def find(guidance: Guidance, failing: Sequence[FailingCommand] = ()) -> list[Finding]:
    """Their fixes are untried. `with_fixes` makes them fit to propose."""
    tree = Tree(guidance.root)
    own = [file for file in guidance.files if file.kind != "personal" and not is_a_record(file)]
    read = {file: list(passages(file)) for file in own}
    every = [passage for found in read.values() for passage in found]
    problems = {name: problem for name, problem in guidance.problems.items() if not name.startswith("~")}
    findings = [
        *(Finding(FindingKind.UNREADABLE, name, 1, problem, "") for name, problem in problems.items()),
        *pointers.stale_pointers(tree, read),
        *(finding for file, found in read.items() for finding in anchors.broken_anchors(guidance, file, found)),
        *missing_scripts(tree, every),
        *consistency.repeats_and_conflicts(guidance, read),
        *(finding for file in guidance.files if file.kind != "personal" for finding in hidden_text(file)),
        *drift(guidance),
        *dangling_links(guidance),
        *patterns.dead_patterns(guidance, tree),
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
    return [_redacted(unique[key]) for key in sorted(unique)]


def _redacted(finding: Finding) -> Finding:
    return replace(
        finding, evidence=redact(finding.evidence), message=redact(finding.message), subject=redact(finding.subject)
    )


def with_fixes(guidance: Guidance, findings: list[Finding]) -> list[Finding]:
    found = _with_joint_fixes(findings)
    # What is proven comes first, and the lines of one rename count once.
    ranked = sorted((each for each in found if each.fix), key=lambda each: not each.is_proven)
    chosen = set(list(dict.fromkeys(each.rename or each.fix for each in ranked))[:_MOST_FIXES])
    tried = set([each for each in ranked if (each.rename or each.fix) in chosen][:_MOST_LINES])
    checked = [_checked(guidance, each) if each in tried else replace(each, fix=None) for each in found]
    return [replace(each, fix=each.fix and _exactly(each.fix)) for each in with_one_fix_each(checked)]


def _exactly(fix: Request) -> Request:
    """Only a step can say that it means a later one of several like sentences."""
    if not fix.occurrence:
        return fix
    return Request(fix.text, fix.target, replaces=fix.replaces, action=Edit.SEVERAL, steps=(fix,))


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
    assert finding.fix
    try:
        is_generated = generators.is_generated(guidance, guidance.open(finding.target))
        is_safe = not is_generated and redact(finding.fix.replaces) == finding.fix.replaces
        if is_safe and _lands_in_place(finding, plan(guidance, _exactly(finding.fix))):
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
