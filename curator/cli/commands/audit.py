from argparse import Namespace

from curator.audit import cleanup
from curator.audit.finding import Finding
from curator.base.records import Status
from curator.base.text import counted, one_line
from curator.cli.command import Parser, add_json, command, open_scope, working_folder
from curator.cli.output import print_json, say, warn


def add_arguments(parser: Parser) -> None:
    add_json(parser)
    parser.add_argument("--check", action="store_true", help="queue nothing, and exit 1 on any finding")


@command("audit", "audit --check", arguments=add_arguments)
def run(options: Namespace) -> int:
    """Find stale, duplicate, contradictory or oversize guidance."""
    show = _print_json if options.json else _print_lines
    if options.check:
        findings = cleanup.findings_in(working_folder())
        show([(finding, None) for finding in findings])
        return int(bool(findings))
    with open_scope(options) as scope:
        findings = cleanup.findings_of(scope.project())
        queued = cleanup.queue_fixes(scope.project(), findings)
        ids = [each.id if each and each.status == Status.PENDING else None for each in queued]
        show(list(zip(findings, ids, strict=True)))
    return 0


def _print_json(findings: list[tuple[Finding, str | None]]) -> None:
    rows = []
    for each, proposal in findings:
        place = {"kind": each.kind, "file": each.target, "line": each.line}
        rows.append(place | {"message": each.message, "evidence": each.evidence, "proposal": proposal})
    print_json(rows)


def _print_lines(findings: list[tuple[Finding, str | None]]) -> None:
    for finding, proposal in findings:
        fix = f" (proposal {proposal})" if proposal else ""
        say(f"{finding.target}:{finding.line}: {finding.kind}: {finding.message}{fix}")
        if finding.evidence:
            say(f"    {one_line(finding.evidence, 200)}")
    fixes = len({proposal for _, proposal in findings if proposal})
    waiting = f" {counted(fixes, 'fix', 'fixes')} queued: run `curator` to review." if fixes else ""
    warn(f"{counted(len(findings), 'finding')}.{waiting}" if findings else "Nothing is stale.")
