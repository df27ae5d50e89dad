"""Taking decisions back."""

from curator.base.errors import CuratorError
from curator.base.records import Decision
from curator.proposals import lifecycle, precedence, rescoring
from curator.reports import outcomes
from curator.review import writing
from curator.review.scope import Scope
from curator.store import decisions, proposals


def undo_last(scope: Scope) -> list[Decision]:
    """Take back the last decision, with any that the same key or command made."""
    with writing.deciding(scope.store):
        last = decisions.standing(scope.store, scope.project_id, limit=1)
        if not last:
            raise CuratorError("There is no decision to undo.")
        return [_undo(scope, decision) for decision in decisions.of_batch(scope.store, last[0].batch)]


def undo_on(scope: Scope, proposal_id: str) -> Decision:
    """Take back the latest decision on a proposal. For a part of a merge, that is the merge."""
    with writing.deciding(scope.store):
        proposal = scope.proposal(proposal_id)
        decision = decisions.latest_on(scope.store, proposal.parent if proposal.status == "merged" else proposal.id)
        if decision is None:
            raise CuratorError(f"Proposal {proposal.id} has no decision to undo. `curator history` lists them.")
        return _undo(scope, decision)


def undo_decision(scope: Scope, decision_id: int) -> Decision:
    with writing.deciding(scope.store):
        decision = decisions.get(scope.store, decision_id)
        if decision is None or decision.state != "done":
            raise CuratorError("That decision has already been undone.")
        return _undo(scope, decision)


def _undo(scope: Scope, decision: Decision) -> Decision:
    store, workspace = scope.store, scope.workspace(decision.project)
    _require_latest(scope, decision)
    if decision.journal:
        if later := writing.overwritten_by(store, decision):
            raise CuratorError(f"Proposal {later.proposal} has changed that rule since. Undo that first.")
        writing.take_back(store, decision)
        workspace.forget_guidance()
    with store.transaction():
        if not decision.journal:
            lifecycle.reverse(store, decision)
        proposal = proposals.get(store, decision.proposal)
        if proposal and decision.action == "rejected":
            precedence.place(workspace, proposal)
        elif proposal and proposal.status == "pending" and proposal.action == "add":
            precedence.yield_to_newer(workspace, proposal)
        outcomes.refit_after_undo(store)
    return decision


def _require_latest(scope: Scope, decision: Decision) -> None:
    holder = rescoring.after_merges(scope.store, scope.proposal(decision.proposal))
    latest = decisions.latest_on(scope.store, holder.id)
    if latest and latest.id != decision.id:
        raise CuratorError(f"Proposal {holder.id} has been {latest.action} since. Undo that first.")
