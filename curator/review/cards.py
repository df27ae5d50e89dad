"""A proposal with everything that a reviewer is shown beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from curator.base.errors import CuratorError
from curator.base.records import Evidence, Proposal, SessionSummary
from curator.proposals import precedence, queue
from curator.proposals.preview import describe_audience, preview
from curator.review.scope import Scope
from curator.store import evidence, proposals, sessions
from curator.workspace import Workspace

if TYPE_CHECKING:
    from curator.guidance.planning import Plan

_WORDED_BY = {"drafter": "A model worded this.", "agent": "An agent worded this."}


@dataclass(frozen=True, slots=True)
class Card:
    item: queue.Item
    # Newest first.
    evidence: list[tuple[Evidence, SessionSummary]]
    # None where it cannot be written, and `problem` then says why.
    plan: "Plan | None"
    problem: str
    # Older rules that it contradicts and stands in the place of.
    supersedes: list[Proposal]

    @property
    def proposal(self) -> Proposal:
        return self.item.proposal

    @property
    def warnings(self) -> list[str]:
        return list(self.plan.warnings) if self.plan else [self.problem] * bool(self.problem)

    @property
    def notes(self) -> list[str]:
        proposal = self.proposal
        audience = f"This is {describe_audience(proposal)}." * (proposal.audience != "team")
        older = [f"It replaces the earlier proposal: {each.shown_text}" for each in self.supersedes]
        revived = "It was rejected once, and has come up again since." * proposal.revived
        return list(filter(None, (proposal.note, _WORDED_BY.get(proposal.worded_by), audience, revived, *older)))


def pending_items(scope: Scope) -> list[queue.Item]:
    """The queue, once it has followed the guidance as it is now."""
    counts = proposals.pending_counts(scope.store)
    for workspace in scope.workspaces():
        if workspace.project.id in counts or workspace is scope.here:
            precedence.reconcile(workspace)
    return queue.queue(scope.store, scope.project_id, scope.config)


def cards_for(scope: Scope, items: Sequence[queue.Item]) -> list[Card]:
    store = scope.store
    held = evidence.of_proposals(store, [item.proposal.id for item in items])
    where = sessions.summaries_of(store, {each.session for own in held.values() for each in own})
    return [
        Card(
            item,
            [(each, where[each.session]) for each in held[item.proposal.id] if each.session in where],
            *planned(scope.workspace(item.proposal.project), item.proposal),
            proposals.children(store, item.proposal.id, "superseded"),
        )
        for item in items
    ]


def card_of(scope: Scope, proposal: Proposal) -> Card:
    return cards_for(scope, queue.assess(scope.store, [proposal], scope.config))[0]


def planned(workspace: Workspace, proposal: Proposal) -> "tuple[Plan | None, str]":
    if proposal.status not in ("pending", "candidate"):
        return None, ""
    try:
        return preview(workspace, proposal), ""
    except CuratorError as error:
        return None, str(error)


def told(item: Evidence) -> list[tuple[str, str]]:
    """One piece of evidence as labelled lines."""
    if item.kind == "recovery":
        lines = [("failed", item.before), ("error", item.error), ("worked", item.quote)]
    else:
        lines = [("agent", item.before), ("agent wrote" if item.kind == "manual" else "you", item.quote)]
    return [(label, text) for label, text in lines if text]
