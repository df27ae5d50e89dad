"""Lessons that are kept out of the queue on a guess: listing them with the reason, and queueing one all the same."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from curator.base.errors import CuratorError
from curator.base.records import Author, Proposal, Status
from curator.base.text import one_line
from curator.language.comparing.relation import is_same_wording
from curator.proposals import lifecycle, precedence, rescoring
from curator.review import writing
from curator.review.scope import Scope
from curator.signals.kinds import RECOVERY
from curator.store import decisions, evidence, proposals
from curator.store.database import Store
from curator.workspace import Workspace

_STATUSES = (Status.CANDIDATE, Status.COVERED, Status.SUPERSEDED, Status.MERGED, Status.REJECTED)
_QUOTED_CHARS = 200
_COMES_BACK = "It is queued if it comes up in another session."


class PassedOver(NamedTuple):
    proposal: Proposal
    # A few words, as JSON gives them.
    reason: str


def listed(scope: Scope) -> list[PassedOver]:
    """Newest first."""
    found = (each for status in _STATUSES for each in proposals.with_status(scope.store, scope.project_id, status))
    lessons = [lesson for proposal in found for lesson in _passed_over(scope.store, proposal)]
    return sorted(lessons, key=lambda lesson: -lesson.proposal.last_seen)


def explanation(workspace: Workspace, proposal: Proposal) -> str:
    """The reason in full, with the rule that it rests on."""
    if proposal.status == Status.COVERED:
        rule = precedence.covering_rule(workspace, proposal)
        said = f"{rule.target}:{rule.line} says: {one_line(rule.text, _QUOTED_CHARS)}" if rule else ""
        return said or "The guidance said this when it came up."
    if proposal.status == Status.CANDIDATE:
        return "The drafter read its sessions, and did not take it up." if proposal.dropped else _COMES_BACK
    if proposal.status == Status.REJECTED:
        rejection = decisions.latest_on(workspace.store, proposal.id)
        return f"You rejected: {one_line(rejection.text if rejection else '', _QUOTED_CHARS)}"
    parent = proposals.get(workspace.store, proposal.parent)
    other = (
        parent.shown_text if parent else next((r.text for r in workspace.guidance.contradictions(proposal.text)), "")
    )
    opening = "It is evidence for" if proposal.status == Status.MERGED else "The newer rule is"
    return f"{opening}: {one_line(other, _QUOTED_CHARS)}" if other else ""


def queue(workspace: Workspace, proposal_id: str) -> Proposal:
    store = workspace.store
    with writing.one_at_a_time(store), store.transaction():
        proposal = proposals.get(store, proposal_id)
        if proposal and proposal.status == Status.PENDING:
            return proposal
        lesson = next(_passed_over(store, proposal), None) if proposal else None
        if lesson is None:
            raise CuratorError(f"Proposal {proposal_id} is not passed over. `curator list --passed-over` lists those.")
        if rule := precedence.covering_rule(workspace, replace(lesson.proposal, touched=True)):
            raise CuratorError(f"{rule.target}:{rule.line} already says exactly that.")
        lifecycle.bring_forward(workspace, lesson.proposal)
    return lesson.proposal


def _passed_over(store: Store, proposal: Proposal) -> Iterator[PassedOver]:
    """The proposal with its reason, or nothing if it is queued or a person has settled it."""
    if proposal.status == Status.CANDIDATE:
        yield PassedOver(proposal, _why_a_candidate(store, proposal))
    elif proposal.status == Status.COVERED:
        yield PassedOver(proposal, "already covered")
    elif proposal.status == Status.SUPERSEDED:
        yield PassedOver(proposal, "superseded by a newer rule")
    elif proposal.status == Status.MERGED:
        group = proposals.get(store, proposal.parent)
        if group and group.worded_by == Author.SYNTHESIS and group.text != proposal.text:
            yield PassedOver(proposal, "grouped with another")
    elif proposal.status == Status.REJECTED and (text := _said_since_rejection(store, proposal)):
        yield PassedOver(replace(proposal, text=text, edited_text=""), "like one that you rejected")


def _why_a_candidate(store: Store, proposal: Proposal) -> str:
    if proposal.dropped:
        return "dropped by the drafter"
    if proposal.kind == RECOVERY.name:
        return "a slip, seen once"
    return "cannot stand alone" if rescoring.is_a_fragment(store, proposal) else "too faint"


def _said_since_rejection(store: Store, rejected: Proposal) -> str:
    """The newest other wording that was taken for the rejected lesson. A recovery is known by its key, exactly."""
    rejection = decisions.latest_on(store, rejected.id)
    if rejection is None or rejected.arrived <= rejection.time or rejected.kind == RECOVERY.name:
        return ""
    since = (item.rule for item in evidence.of_proposal(store, rejected.id) if item.ingested > rejection.time)
    known = (rejected.text, rejected.wording, rejection.text)
    return next((text for text in since if not any(is_same_wording(text, each) for each in known)), "")
