"""What accepting a proposal would write, against the files as they are now."""

from dataclasses import replace

from curator.base.errors import CuratorError
from curator.base.machine_paths import names_a_home
from curator.base.records import CLEANUP, GUARD, Audience, Edit, Proposal
from curator.base.text import one_line
from curator.guidance.plans import Plan, Request
from curator.proposals import guarding
from curator.redaction.redact import REDACTED
from curator.store import sessions
from curator.workspace import Workspace

AUDIENCE_NAMES = {Audience.PERSONAL: "a personal taste", Audience.MACHINE: "a fact about one machine"}


def preview(workspace: Workspace, proposal: Proposal) -> Plan:
    workspace.require_folder()
    workspace.config.require_sound()  # it may name the file
    if proposal.kind == GUARD:
        return guarding.guard_alone(workspace, proposal)
    request = Request(
        text=proposal.shown_text,
        target=proposal.target,
        section=proposal.section,
        replaces=proposal.replaces,
        action=proposal.action,
        paths=tuple(proposal.paths),
        skills=tuple(proposal.skills),
        personal=proposal.audience != Audience.TEAM and not proposal.target,
        original=proposal.wording,
        is_correction=proposal.kind == CLEANUP,
        learned_on=sessions.branch_of(workspace.store, proposal.lead_session),
        steps=tuple(map(Request.of_step, proposal.steps)),
    )
    planned = _plan(workspace, request, is_drafted=bool(proposal.confidence))
    said = workspace.guidance.coverings(planned.text) if proposal.edited_text and proposal.action == Edit.ADD else ()
    if any((rule.target, rule.text) == (planned.target, planned.text) for rule in said):
        raise CuratorError(f"{planned.target} already says exactly that.")
    warnings = list(planned.warnings)
    if proposal.audience != Audience.TEAM and not planned.target.startswith("~/"):
        warnings.append(f"This is {AUDIENCE_NAMES[proposal.audience]}, and {planned.target} is the team's file.")
    elif not planned.target.startswith("~/") and planned.only_adds and names_a_home(planned.text, str(workspace.root)):
        warnings.append(f"This names a home folder, and {planned.target} is the team's file.")
    if REDACTED in planned.text:
        warnings.append("Part of this looked like a secret and was removed. Reword it, or add the rule by hand.")
    return guarding.with_guard(workspace, proposal, replace(planned, warnings=tuple(warnings)))


def _plan(workspace: Workspace, request: Request, is_drafted: bool) -> Plan:
    """The line that a drafted lesson was to replace may have changed since, and the lesson is still worth having."""
    from curator.guidance import spans  # these are slow to load, and the app's first frame needs neither
    from curator.guidance.planning import plan

    is_a_rewrite = is_drafted and request.action == Edit.REWRITE
    if is_a_rewrite and not spans.find(workspace.guidance.open(request.target).document, request.replaces):
        added = plan(workspace.guidance, replace(request, action=Edit.ADD, replaces=""))
        gone = f"It was to replace a line that has changed since: {one_line(request.replaces, 80)}"
        return replace(added, warnings=(gone, *added.warnings))
    return plan(workspace.guidance, request)
