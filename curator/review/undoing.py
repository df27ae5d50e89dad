"""Taking decisions back."""

from curator.base.errors import CuratorError
from curator.base.records import Decision, DecisionState, Status
from curator.proposals import precedence
from curator.review import writing
from curator.review.scope import Scope
from curator.store import decisions, proposals


def undo_last(scope: Scope) -> list[Decision]:
    """Take back the last decision, with any that the same key or command made."""
    with writing.one_at_a_time(scope.store):
        last = decisions.active(scope.store, scope.project_id, limit=1)
        if not last:
            raise CuratorError("There is no decision to undo.")
        return [_undo(scope, decision) for decision in decisions.of_batch(scope.store, last[0].batch)]


def undo_on(scope: Scope, proposal_id: str) -> Decision:
    """Take back the latest decision on a proposal. For a part of a merge, that is the merge."""
    with writing.one_at_a_time(scope.store):
        proposal = scope.proposal(proposal_id)
        decided = proposal.parent if proposal.status == Status.MERGED else proposal.id
        decision = decisions.latest_on(scope.store, decided)
        if decision is None:
            raise CuratorError(f"Proposal {proposal.id} has no decision to undo. `curator history` lists them.")
        return _undo(scope, decision)


def undo_decision(scope: Scope, decision_id: int) -> Decision:
    with writing.one_at_a_time(scope.store):
        decision = decisions.get(scope.store, decision_id)
        if decision is None or decision.state != DecisionState.DONE:
            raise CuratorError("That decision has already been undone.")
        return _undo(scope, decision)


def _undo(scope: Scope, decision: Decision) -> Decision:
    workspace = scope.workspace(decision.project)
    _require_latest(scope, decision)
    # Placing the proposal again needs the config. If that is broken, it is better said before a file has changed.
    _ = workspace.config
    if not decision.journal:
        with scope.store.transaction():
            writing.reverse(workspace, decision)
    elif later := precedence.overwritten_by(scope.store, decision):
        raise CuratorError(f"Proposal {later.proposal} has changed that rule since. Undo that first.")
    else:
        writing.write_undo(workspace, decision)
    return decision


def _require_latest(scope: Scope, decision: Decision) -> None:
    holder = proposals.after_merges(scope.store, scope.proposal(decision.proposal))
    latest = decisions.latest_on(scope.store, holder.id)
    if latest and latest.id != decision.id:
        raise CuratorError(f"Proposal {holder.id} has been {latest.action} since. Undo that first.")
