"""The audit's clear fixes, as proposals."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from curator.audit import silencing
from curator.audit.finding import FailingCommand, Finding
from curator.audit.run import find, with_fixes
from curator.audit.silencing import Audited
from curator.base import clock
from curator.base.checkout import place_of
from curator.base.errors import CuratorError
from curator.base.records import CLEANUP, Author, Edit, Proposal, Status, Strength
from curator.base.state_files import digest
from curator.config.load import load_config
from curator.guidance.index import Guidance, Layout
from curator.guidance.plans import Request
from curator.proposals import lifecycle
from curator.proposals.preview import preview
from curator.redaction.redact import holds_secret
from curator.signals.recoveries.failures import FailureKind
from curator.store import learnings, proposals
from curator.workspace import Workspace

_FEWEST_FAILURES = 2


def findings_of(workspace: Workspace) -> Audited:
    workspace.require_folder()
    # A missing set-up step is no fault of the command.
    failures = learnings.failures_in(workspace.store, workspace.project.id)
    records = [record for record in failures if record.kind != FailureKind.MISSING_SETUP]
    fixes = {record.subject: record.fix for record in records if record.fix}
    counts = Counter(record.subject for record in records)
    programs = {each.subject for each in records if each.kind == FailureKind.MISSING_TOOL and "/" not in each.subject}
    often = [command for command, count in counts.items() if count >= _FEWEST_FAILURES or command in fixes]
    failing = [FailingCommand(each, counts[each], fixes.get(each, ""), each in programs) for each in often]
    guidance = workspace.guidance
    audited = silencing.sorted_out(guidance, workspace.config["audit.ignore"], find(guidance, failing))
    return audited._replace(findings=with_fixes(guidance, audited.findings))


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
        still_wanted = {each.id for each in queued if each}
        for proposal in proposals.with_status(store, workspace.project.id, Status.PENDING):
            if proposal.kind == CLEANUP and proposal.id not in still_wanted and not _still_stands(workspace, proposal):
                lifecycle.withdraw(store, proposal)
    return queued


def _still_stands(workspace: Workspace, proposal: Proposal) -> bool:
    """No pattern finds the drafter's again, so those stay for as long as they can be written."""
    with suppress(CuratorError):
        return proposal.worded_by == Author.DRAFTER and bool(preview(workspace, proposal))
    return False


def _key(fix: Request) -> str:
    return digest(CLEANUP, "" if fix.steps else fix.target, fix.section, fix.replaces)


def queue_fix(workspace: Workspace, finding: Finding) -> Proposal | None:
    store, project, fix, now = workspace.store, workspace.project.id, finding.fix, clock.now()
    # A proposal is stored, so a line with a secret in it is only reported.
    if fix is None or any(holds_secret(each.text) or holds_secret(each.replaces) for each in (fix, *fix.steps)):
        return None
    proposal = Proposal(project, CLEANUP, fix.text, key=_key(fix), action=fix.action, first_seen=now, last_seen=now)
    proposal.target, proposal.section, proposal.replaces = fix.target, fix.section, fix.replaces
    proposal.note = f"{finding.target}:{finding.line}: {finding.message}"
    if len(fix.steps) > 1 and finding.rename:
        proposal.note = "`{}` is now `{}`.".format(*finding.rename)
    proposal.steps = [step.as_a_step for step in fix.steps]
    is_clear = finding.is_proven and fix.action in (Edit.REWRITE, Edit.SEVERAL)
    proposal.strength = Strength.CLEAR if is_clear else Strength.BORDERLINE
    proposal.cues = [f"audit_{finding.kind}"]
    with store.transaction():
        for known in proposals.with_key(store, project, proposal.key):
            if known.status == Status.REJECTED:
                return known
            if known.status == Status.PENDING:
                is_the_same = (known.action, known.text, known.steps) == (fix.action, fix.text, proposal.steps)
                if is_the_same or known.edited_text:
                    return known
                lifecycle.withdraw(store, known)  # the file was renamed again, say, so that fix is stale itself
                break
        lifecycle.add(workspace, proposal)
    return proposal


def findings_in(folder: Path) -> Audited:
    """Without the store or the user's hosts, and so the same on every machine, as CI needs."""
    checkout, project = place_of(folder) or (folder, folder)
    config = load_config(project, checkout)
    guidance = Guidance(checkout, (), Layout.of(config))
    audited = silencing.sorted_out(guidance, config["audit.ignore"], find(guidance))
    audited.warnings.extend(config.warnings)  # elsewhere, opening the store gives them
    return audited
