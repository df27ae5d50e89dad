"""What accepting a proposal would write, against the files as they are now."""

from dataclasses import replace

from curator.base import checkout
from curator.base.records import Proposal
from curator.guidance.cautions import LACKS
from curator.guidance.planning import Plan, Request, plan
from curator.store import sessions
from curator.workspace import Workspace


def preview(workspace: Workspace, proposal: Proposal) -> Plan:
    workspace.require_folder()
    planned = plan(workspace.guidance, request_for(proposal))
    warnings = [_with_branch(workspace, proposal, warning) for warning in planned.warnings]
    if proposal.audience != "team" and not planned.target.startswith("~/"):
        warnings.append(f"This is {describe_audience(proposal)}, and {planned.target} is the team's file.")
    if "[REDACTED]" in planned.text:
        warnings.append("Part of this looked like a secret and was removed. Reword it, or add the rule by hand.")
    return replace(planned, warnings=tuple(warnings))


def request_for(proposal: Proposal) -> Request:
    return Request(
        text=proposal.shown_text,
        target=proposal.target,
        section=proposal.section,
        replaces=proposal.replaces,
        action=proposal.action,  # type: ignore[arg-type]
        paths=tuple(proposal.paths),
        skills=tuple(proposal.skills),
        personal=proposal.audience != "team" and not proposal.target,
        original=proposal.wording,
    )


def describe_audience(proposal: Proposal) -> str:
    return {"personal": "a personal taste", "machine": "a fact about one machine"}.get(proposal.audience, "")


def _with_branch(workspace: Workspace, proposal: Proposal, warning: str) -> str:
    branch = sessions.branch_of(workspace.store, proposal.lead_session) if warning.startswith(LACKS) else ""
    if not branch:
        return warning
    is_here = branch == checkout.branch(workspace.root)
    return f"{warning.rstrip('.')}. It was learned on {'this branch, ' if is_here else 'the branch '}{branch}."
