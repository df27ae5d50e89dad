"""The audit's clear fixes, as proposals."""

from collections import Counter

from curator.audit.finding import FailingCommand, Finding
from curator.audit.run import audit
from curator.base import clock
from curator.base.enums import Strength
from curator.base.records import Proposal
from curator.base.state_files import digest
from curator.guidance.planning import Request
from curator.proposals import folding, rescoring
from curator.store import learnings, proposals
from curator.workspace import Workspace

_FEWEST_FAILURES = 2


def findings_of(workspace: Workspace) -> list[Finding]:
    workspace.require_folder()
    # A missing set-up step is no fault of the command.
    records = [r for r in learnings.failures_in(workspace.store, workspace.project.id) if r.kind != "missing_setup"]
    fixes = {record.subject: record.fix for record in records if record.fix}
    counts = Counter(record.subject for record in records)
    programs = {record.subject for record in records if record.kind == "missing_tool" and "/" not in record.subject}
    failing = [
        FailingCommand(command, count, fixes.get(command, ""), command in programs)
        for command, count in counts.items()
        if count >= _FEWEST_FAILURES or command in fixes
    ]
    return audit(workspace.guidance, failing)


def queue_fixes(workspace: Workspace, findings: list[Finding]) -> list[Proposal | None]:
    """Each finding's proposal, if it has one. A pending clean-up that is no longer called for is withdrawn."""
    store = workspace.store
    with store.transaction():
        # Two fixes of one sentence cannot both apply, so the second waits for the next audit.
        first = {_key(finding.fix): finding for finding in reversed(findings) if finding.fix}
        queued = [
            queue_fix(workspace, each) if each.fix and each.fix == first[_key(each.fix)].fix else None
            for each in findings
        ]
        for proposal in proposals.with_status(store, workspace.project.id, "pending"):
            if proposal.kind == "cleanup" and all(proposal.id != each.id for each in queued if each):
                proposal.status = "withdrawn"
                proposals.save(store, proposal)
    return queued


def _key(fix: Request) -> str:
    return digest("cleanup", fix.target, fix.section, fix.replaces)


def queue_fix(workspace: Workspace, finding: Finding) -> Proposal | None:
    from curator.redaction.redact import holds_secret

    # A proposal is stored, so a line with a secret in it is only reported.
    if (fix := finding.fix) is None or holds_secret(fix.text) or holds_secret(fix.replaces):
        return None
    store, project, now = workspace.store, workspace.project.id, clock.now()
    key = _key(fix)
    if known := next((p for p in proposals.with_key(store, project, key) if p.status in ("pending", "rejected")), None):
        if known.status == "rejected" or (known.action, known.text) == (fix.action, fix.text) or known.edited_text:
            return known
        # The file was renamed again, say, so the older fix is stale itself.
        known.status = "withdrawn"
        proposals.save(store, known)
    proposal = Proposal(
        project, "cleanup", fix.text, "pending", key=key, action=fix.action, first_seen=now, last_seen=now
    )
    proposal.target, proposal.section, proposal.replaces = fix.target, fix.section, fix.replaces
    proposal.note = f"{finding.target}:{finding.line}: {finding.message}"
    proposal.strength = Strength.CLEAR if fix.action == "rewrite" else Strength.BORDERLINE
    proposal.cues = [f"audit_{finding.kind}"]
    folding.add_proposal(store, proposal)
    rescoring.settle(store, proposal)
    return proposal
