"""The audit's clear fixes, as proposals."""

from collections import Counter

from curator import clock
from curator.guidance.audit.finding import FailingCommand, Finding
from curator.guidance.audit.run import audit
from curator.private import digest
from curator.proposals import folding, standing
from curator.proposals.workspace import Workspace
from curator.records import Proposal
from curator.signals.signal import Strength
from curator.store import learnings, proposals

_FEWEST_FAILURES = 2


def findings_of(workspace: Workspace) -> list[Finding]:
    workspace.require_folder()
    # A missing set-up step is no fault of the command.
    records = [r for r in learnings.failures_in(workspace.store, workspace.project.id) if r.kind != "missing_setup"]
    fixes = {record.subject: record.fix for record in records if record.fix}
    counts = Counter(record.subject for record in records)
    failing = [FailingCommand(c, n, fixes.get(c, "")) for c, n in counts.items() if n >= _FEWEST_FAILURES or c in fixes]
    return audit(workspace.guidance, failing)


def queue_fixes(workspace: Workspace, findings: list[Finding]) -> list[Proposal | None]:
    """Each finding's proposal, if it has one. A pending clean-up that is no longer called for is withdrawn."""
    store = workspace.store
    with store.transaction():
        queued = [queue_fix(workspace, finding) for finding in findings]
        for proposal in proposals.with_status(store, workspace.project.id, "pending"):
            if proposal.kind == "cleanup" and all(proposal.id != each.id for each in queued if each):
                proposal.status = "withdrawn"
                proposals.save(store, proposal)
    return queued


def queue_fix(workspace: Workspace, finding: Finding) -> Proposal | None:
    if (fix := finding.fix) is None:
        return None
    store, project, now = workspace.store, workspace.project.id, clock.now()
    # Two fixes of one sentence cannot both apply, so the second waits for the next audit.
    key = digest("cleanup", fix.target, fix.section, fix.replaces)
    if known := next((p for p in proposals.with_key(store, project, key) if p.status in ("pending", "rejected")), None):
        return known
    proposal = Proposal(
        project, "cleanup", "pending", fix.text, key=key, action=fix.action, first_seen=now, last_seen=now
    )
    proposal.target, proposal.section, proposal.replaces = fix.target, fix.section, fix.replaces
    proposal.note = f"{finding.target}:{finding.line}: {finding.message}"
    proposal.strength = Strength.CLEAR if fix.action == "rewrite" else Strength.BORDERLINE
    proposal.cues = [f"audit_{finding.kind}"]
    folding.add_proposal(store, proposal)
    standing.settle(store, proposal)
    return proposal
