"""What a decision, and its undoing, changes in the store. Call these inside a transaction."""

from curator.base.enums import DecisionState, Verdict
from curator.base.records import Decision
from curator.memory import remembering
from curator.proposals import lifecycle
from curator.review import calibrating
from curator.store import decisions
from curator.workspace import Workspace


def record(workspace: Workspace, decision: Decision) -> None:
    decision.state = DecisionState.DONE
    if decision.id:
        decisions.save(workspace.store, decision)
    else:
        decisions.add(workspace.store, decision)
    lifecycle.decide(workspace, decision)
    if decision.action == Verdict.REJECTED:
        remembering.hide(workspace.store, decision.proposal, True)


def reverse(workspace: Workspace, decision: Decision) -> None:
    store = workspace.store
    decision.state, decision.reversal = DecisionState.UNDONE, []
    decisions.save(store, decision)
    if decision.action == Verdict.REJECTED:
        remembering.hide(store, decision.proposal, False)
    elif decision.action == Verdict.KEPT:
        remembering.unkeep(store, decision.proposal)
    lifecycle.undo(workspace, decision)
    calibrating.refit_after_undo(store)
