"""Where a lesson stands against the guidance and against other proposals: covered, superseded, or open."""

from pathlib import Path
from typing import TYPE_CHECKING

from curator.base import checkout, clock
from curator.base.records import Decision, Proposal
from curator.guidance.dating import WRITTEN_EARLIER, written_at
from curator.proposals import rescoring
from curator.store import decisions, proposals
from curator.workspace import Workspace

if TYPE_CHECKING:
    from curator.guidance.index import Rule


def place(workspace: Workspace, proposal: Proposal) -> None:
    """Decide whether an undecided lesson belongs in the queue."""
    if proposal.action != "add" or proposal.status not in ("candidate", "pending", "superseded"):
        return
    if rule := covering_rule(workspace, proposal):
        _cover(workspace, proposal, rule)
    elif proposal.status != "candidate":
        _rank_against_rivals(workspace, proposal)
    proposal.was_queued |= proposal.status == "pending"
    proposals.save(workspace.store, proposal)


def reconcile(workspace: Workspace) -> bool:
    """Follow the guidance: what it now says leaves the queue, and comes back if it stops saying it."""
    store, project = workspace.store, workspace.project.id
    pending = proposals.with_status(store, project, "pending")
    once_queued = [p for p in proposals.with_status(store, project, "covered") if p.was_queued]
    if not workspace.root.is_dir():
        return False
    moved = [p for p in pending if covering_rule(workspace, p)]
    moved += [p for p in once_queued if not covering_rule(workspace, p) and not _was_removed(workspace, p)]
    for stale in moved:
        _place_afresh(workspace, stale)
    guidance = workspace.guidance if pending else None
    if guidance:
        workspace.note_unrelated(
            [p.text for p in pending if not guidance.covering(p.text) and not guidance.contradicted(p.text)]
        )
    return bool(moved)


def leave_if_covered(workspace: Workspace, proposal: Proposal) -> bool:
    """`reconcile` for one pending proposal."""
    if is_covered := covering_rule(workspace, proposal) is not None:
        _place_afresh(workspace, proposal)
    return is_covered


def _place_afresh(workspace: Workspace, stale: Proposal) -> None:
    with workspace.store.transaction():
        if (proposal := proposals.get(workspace.store, stale.id)) and proposal.status == stale.status:
            proposal.status = "pending"
            place(workspace, proposal)


def covering_rule(workspace: Workspace, proposal: Proposal) -> "Rule | None":
    if proposal.action != "add" or proposal.edited_text or not workspace.root.is_dir():
        return None
    if proposal.kind == "manual" and proposal.audience != "team":  # one project's file does not reach the others
        return next((rule for rule in workspace.guidance.coverings(proposal.text) if rule.target[0] == "~"), None)
    rule = workspace.guidance.covering(proposal.text)
    if rule is None and proposal.key.startswith("command\n") and proposal.text == proposal.wording:
        rule = workspace.guidance.recommending(proposal.key.split("\n")[1])
    is_wanted_elsewhere = rule and proposal.kind == "manual" and proposal.target not in ("", rule.target)
    return None if is_wanted_elsewhere else rule


def has_lapsed(workspace: Workspace, proposal: Proposal, time: float) -> bool:
    """Whether a rule that was once in the guidance had left it by `time`, so that saying it again is news."""
    if proposal.status == "covered":
        return covering_rule(workspace, proposal) is None
    decision = decisions.latest_on(workspace.store, proposal.id) if proposal.status == "accepted" else None
    if decision is None or time <= proposal.last_seen or workspace.guidance.covering(decision.text):
        return False
    if time > decision.time and _is_gone(workspace, decision):
        return True
    return workspace.guidance.contradicted(decision.text) is not None


def _is_gone(workspace: Workspace, decision: Decision) -> bool:
    from curator.guidance.history import Written, rule_states

    (state,) = rule_states(workspace.checkout_of(decision), [Written(decision.target, decision.text, decision.time)])
    return state in ("removed", "missing")


def yield_to_newer(workspace: Workspace, proposal: Proposal) -> None:
    """For one that returns to the queue, where the opposite has been proposed since."""
    for rival in _rivals(workspace, proposal):
        if rival.status == "pending" and rival.last_seen > proposal.last_seen and _may_supersede(rival, proposal):
            proposal.status, proposal.parent = "superseded", rival.id
            proposals.save(workspace.store, proposal)
            return


def release_older(workspace: Workspace, proposal: Proposal) -> None:
    """Return to the queue what a proposal had superseded, now that it no longer stands."""
    for older in proposals.children(workspace.store, proposal.id, "superseded"):
        place(workspace, older)


def rule_path(workspace: Workspace, target: str) -> Path:
    return Path(target).expanduser() if target.startswith("~/") else workspace.root / target


def _was_removed(workspace: Workspace, proposal: Proposal) -> bool:
    # A rule that went at once was undone, and another branch may never have had it.
    has_stood_long = clock.now() - proposal.covered_since > 7 * clock.DAY
    return has_stood_long and proposal.covered_on == checkout.branch(workspace.root)


def _cover(workspace: Workspace, proposal: Proposal, rule: "Rule") -> None:
    written = written_at(rule_path(workspace, rule.target), rule.line)
    proposal.status, proposal.covered_on = "covered", checkout.branch(workspace.root)
    # While it was in the queue, the guidance did not say it.
    proposal.covered_since = max(written, proposal.last_seen) if proposal.was_queued else written


def _rivals(workspace: Workspace, proposal: Proposal) -> list[Proposal]:
    from curator.language.comparing.gist import terms
    from curator.language.comparing.relation import Relation, relate

    return [
        other
        for other in proposals.sharing_terms(workspace.store, proposal.project, terms(proposal.text))
        if other.id != proposal.id
        and other.status in ("pending", "accepted")
        and relate(other.shown_text, proposal.text) is Relation.CONTRADICTS
    ]


def _rank_against_rivals(workspace: Workspace, proposal: Proposal) -> None:
    rivals = _rivals(workspace, proposal)
    newer = [rival for rival in rivals if _stated_at(rival) > proposal.last_seen and _may_supersede(rival, proposal)]
    is_outdated = bool(newer) or (not rivals and _guidance_is_newer(workspace, proposal))
    if is_outdated and (rescoring.is_detected(proposal) or (newer and _is_agents_own(proposal))):
        proposal.status, proposal.parent = "superseded", newer[0].id if newer else ""
        return
    proposal.status, proposal.parent = "pending", ""
    for older in rivals:
        if older.status == "pending" and older.last_seen <= proposal.last_seen and _may_supersede(proposal, older):
            older.status, older.parent = "superseded", proposal.id
            proposals.save(workspace.store, older)


def _may_supersede(newer: Proposal, older: Proposal) -> bool:
    """An agent's word does not displace a person's."""
    return not _is_agents_own(newer) or _is_agents_own(older)


def _is_agents_own(proposal: Proposal) -> bool:
    return proposal.kind == "manual" and proposal.worded_by == "agent" and proposal.status != "accepted"


def _stated_at(proposal: Proposal) -> float:
    is_written_down = proposal.status == "accepted" and not proposal.sessions
    return proposal.last_seen - WRITTEN_EARLIER * is_written_down


def _guidance_is_newer(workspace: Workspace, proposal: Proposal) -> bool:
    rule = workspace.guidance.contradicted(proposal.text) if workspace.root.is_dir() else None
    return rule is not None and written_at(rule_path(workspace, rule.target), rule.line) > proposal.last_seen
