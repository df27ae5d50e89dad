"""Where a lesson stands against the guidance and against other proposals: covered, superseded, or open."""

from pathlib import Path
from typing import TYPE_CHECKING

from curator import clock
from curator.guidance.dating import WRITTEN_EARLIER, written_at
from curator.proposals import standing
from curator.proposals.workspace import Workspace
from curator.records import Proposal
from curator.store import decisions, proposals

if TYPE_CHECKING:
    from curator.guidance.library import Rule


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
    moved += [p for p in once_queued if not covering_rule(workspace, p) and not _has_stood_long(p)]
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
    if proposal.action != "add" or proposal.draft or not workspace.root.is_dir():
        return None
    rule = workspace.guidance.covering(proposal.text)
    if rule is None and proposal.key.startswith("command\n") and proposal.text == proposal.wording:
        rule = workspace.guidance.recommending(proposal.text.split("`")[1])
    is_wanted_elsewhere = rule and proposal.kind == "manual" and proposal.target not in ("", rule.target)
    return None if is_wanted_elsewhere else rule


def has_lapsed(workspace: Workspace, proposal: Proposal, time: float) -> bool:
    """Whether a rule that was once in the guidance had left it by `time`, so that saying it again is news."""
    if proposal.status == "covered":
        return covering_rule(workspace, proposal) is None
    decision = decisions.latest_on(workspace.store, proposal.id) if proposal.status == "accepted" else None
    if decision is None or time <= proposal.last_seen or workspace.guidance.covering(decision.text):
        return False
    if decision.git_state in ("removed", "missing"):
        return time > decision.time
    return workspace.guidance.contradicted(decision.text) is not None


def release_older(workspace: Workspace, proposal: Proposal) -> None:
    """Return to the queue what a proposal had superseded, now that it no longer stands."""
    for older in proposals.children(workspace.store, proposal.id, "superseded"):
        place(workspace, older)


def rule_path(workspace: Workspace, target: str) -> Path:
    return Path(target).expanduser() if target.startswith("~/") else workspace.root / target


def _has_stood_long(proposal: Proposal) -> bool:
    # A rule that stood for a while and then went was removed on purpose. One that went at once was undone.
    return clock.now() - proposal.covered_since > 7 * clock.DAY


def _cover(workspace: Workspace, proposal: Proposal, rule: "Rule") -> None:
    written = written_at(rule_path(workspace, rule.target), rule.line)
    proposal.status = "covered"
    # While it was in the queue, the guidance did not say it.
    proposal.covered_since = max(written, proposal.last_seen) if proposal.was_queued else written


def _rank_against_rivals(workspace: Workspace, proposal: Proposal) -> None:
    from curator.meaning.gist import terms
    from curator.meaning.relation import Relation, relate

    store = workspace.store
    rivals = [
        other
        for other in proposals.sharing_terms(store, proposal.project, terms(proposal.text))
        if other.id != proposal.id
        and other.status in ("pending", "accepted")
        and relate(other.shown_text, proposal.text) is Relation.CONTRADICTS
    ]
    newer = [rival for rival in rivals if _stated_at(rival) > proposal.last_seen]
    is_outdated = bool(newer) or (not rivals and _guidance_is_newer(workspace, proposal))
    if is_outdated and standing.is_detected(proposal):
        proposal.status, proposal.parent = "superseded", newer[0].id if newer else ""
        return
    proposal.status, proposal.parent = "pending", ""
    for older in rivals:
        if older.status == "pending" and older.last_seen <= proposal.last_seen:
            older.status, older.parent = "superseded", proposal.id
            proposals.save(store, older)


def _stated_at(proposal: Proposal) -> float:
    is_written_down = proposal.status == "accepted" and not proposal.sessions
    return proposal.last_seen - WRITTEN_EARLIER * is_written_down


def _guidance_is_newer(workspace: Workspace, proposal: Proposal) -> bool:
    rule = workspace.guidance.contradicted(proposal.text) if workspace.root.is_dir() else None
    return rule is not None and written_at(rule_path(workspace, rule.target), rule.line) > proposal.last_seen
