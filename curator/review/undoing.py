"""Taking decisions back."""

from curator.errors import CuratorError
from curator.proposals import precedence, standing
from curator.records import Decision
from curator.review import outcomes, transitions, writing
from curator.review.desk import Desk
from curator.store import decisions, proposals


def undo_last(desk: Desk) -> list[Decision]:
    """Take back the last decision, with any that the same key or command made."""
    with writing.deciding(desk.store):
        last = decisions.standing(desk.store, desk.scope, limit=1)
        if not last:
            raise CuratorError("There is no decision to undo.")
        return [_undo(desk, decision) for decision in decisions.of_batch(desk.store, last[0].batch)]


def undo_on(desk: Desk, proposal_id: str) -> Decision:
    """Take back the latest decision on a proposal. For a part of a merge, that is the merge."""
    with writing.deciding(desk.store):
        proposal = desk.proposal(proposal_id)
        decision = decisions.latest_on(desk.store, proposal.parent if proposal.status == "merged" else proposal.id)
        if decision is None:
            raise CuratorError(f"Proposal {proposal.id} has no decision to undo. `curator history` lists them.")
        return _undo(desk, decision)


def undo_decision(desk: Desk, decision_id: int) -> Decision:
    with writing.deciding(desk.store):
        decision = decisions.get(desk.store, decision_id)
        if decision is None or decision.state != "done":
            raise CuratorError("That decision has already been undone.")
        return _undo(desk, decision)


def _undo(desk: Desk, decision: Decision) -> Decision:
    store, workspace = desk.store, desk.workspace(decision.project)
    _require_latest(desk, decision)
    if decision.journal:
        if later := writing.overwritten_by(store, decision):
            raise CuratorError(f"Proposal {later.proposal} has changed that rule since. Undo that first.")
        writing.take_back(store, decision)
        workspace.forget_guidance()
    with store.transaction():
        if not decision.journal:
            transitions.reverse(store, decision)
        proposal = proposals.get(store, decision.proposal)
        if proposal and decision.action == "rejected":
            precedence.place(workspace, proposal)
        elif proposal and proposal.status == "pending" and proposal.action == "add":
            precedence.yield_to_newer(workspace, proposal)
        outcomes.refit_after_undo(store)
    return decision


def _require_latest(desk: Desk, decision: Decision) -> None:
    holder = standing.after_merges(desk.store, desk.proposal(decision.proposal))
    latest = decisions.latest_on(desk.store, holder.id)
    if latest and latest.id != decision.id:
        raise CuratorError(f"Proposal {holder.id} has been {latest.action} since. Undo that first.")
