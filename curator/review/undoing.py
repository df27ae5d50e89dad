"""Taking decisions back: all of a batch, or none of it."""

from collections.abc import Sequence
from typing import NamedTuple

from curator.base.errors import CuratorError
from curator.base.records import Decision, DecisionState, Status
from curator.base.text import one_line
from curator.proposals import precedence, queue
from curator.review import writing
from curator.review.reversal import Reversal
from curator.review.scope import Scope
from curator.store import decisions, facts, proposals
from curator.store.store_errors import DamagedMidway, StoreFailure, is_damage

# The batches that `undo_last` has already said it cannot undo.
_STUCK = "batches that could not be undone"
_REMEMBERED = 100


class Undone(NamedTuple):
    # Newest first.
    decisions: list[Decision]
    notes: list[str]


class _Stuck(CuratorError):
    def __init__(self, decision: Decision, reason: CuratorError) -> None:
        super().__init__(f"Cannot undo {decision.proposal} ({one_line(decision.text, 40)}): {reason}")


def undo_last(scope: Scope, leave_files: bool = False) -> Undone:
    """Take back the last decision, with any that the same key or command made.

    One that cannot be undone is refused once. If it is still so the next time, the one before it is meant.
    """
    store, passed = scope.store, list[str]()
    with writing.one_at_a_time(store):
        stuck = facts.get(store, _STUCK, [])
        for batch in decisions.batches(store, scope.project_id):
            members = decisions.of_batch(store, batch)
            try:
                undone = _undo(scope, members, leave_files)
            except _Stuck as error:
                passed.append(f"{error}{_about_the_rest(members)}")
                if batch not in stuck:
                    facts.put(store, _STUCK, [*stuck, batch][-_REMEMBERED:])
                    raise CuratorError(f"{passed[-1]} Until then, another undo passes over it.") from error
            else:
                return undone._replace(notes=[*(f"Passed over. {error}" for error in passed), *undone.notes])
    raise CuratorError(passed[0] if passed else "There is no decision to undo.")


def _about_the_rest(batch: Sequence[Decision]) -> str:
    if len(batch) == 1:
        return ""
    ids = ", ".join(decision.proposal for decision in batch[:8])
    return f" Nothing of its batch ({ids}) was undone; History, or `curator undo ID`, takes one alone."


def undo_on(scope: Scope, proposal_id: str, leave_files: bool = False) -> Undone:
    """Take back the latest decision on a proposal. For a part of a merge, that is the merge."""
    with writing.one_at_a_time(scope.store):
        proposal = scope.proposal(proposal_id)
        decided = proposal.parent if proposal.status == Status.MERGED else proposal.id
        decision = decisions.latest_on(scope.store, decided)
        if decision is None:
            raise CuratorError(f"Proposal {proposal.id} has no decision to undo. `curator history` lists them.")
        return _undo(scope, [decision], leave_files)


def undo_decision(scope: Scope, decision_id: int) -> Undone:
    with writing.one_at_a_time(scope.store):
        decision = decisions.get(scope.store, decision_id)
        if decision is None or decision.state != DecisionState.DONE:
            raise CuratorError("That decision has already been undone.")
        return _undo(scope, [decision], leave_files=False)


def _undo(scope: Scope, members: list[Decision], leave_files: bool) -> Undone:
    batch = [(scope.workspace(decision.project), decision) for decision in members]
    reversal, together = Reversal(), {decision.id for decision in members}
    for workspace, decision in batch:
        try:
            _require_latest(scope, decision, together)
            if leave_files:
                decision.journal = [entry | {"hunks": [], "made_folders": 0} for entry in decision.journal]
            elif decision.journal:
                _require_not_overwritten(scope, decision, together)
                reversal.add(workspace, decision)
        except CuratorError as error:
            raise _Stuck(decision, error) from error
    try:
        writing.write_undo(scope.store, batch, reversal.changes)
        still_said = [note for each in members if (note := _still_said(scope, each))]
    except StoreFailure as error:
        if is_damage(error):  # to run the command again would undo the decision before these
            raise DamagedMidway(str(error)) from error
        raise
    return Undone(members, [*dict.fromkeys(reversal.notes), *still_said])


def whereabouts(scope: Scope, undone: Decision) -> str:
    """Where its proposal is now, as a sentence."""
    if undone.is_combination:
        return "Its parts stand alone again."
    proposal = proposals.get(scope.store, undone.proposal)
    if proposal is None or proposal.status == Status.WITHDRAWN:
        return ""
    if proposal.status != Status.PENDING:
        return "It is among what was passed over."
    (entry,) = queue.assess(scope.store, [proposal], scope.config)
    return "It is pending again, and folded." if entry.is_hidden else "It is back in the queue."


def _require_latest(scope: Scope, decision: Decision, together: set[int]) -> None:
    holder = proposals.after_merges(scope.store, scope.proposal(decision.proposal))
    latest = decisions.latest_on(scope.store, holder.id)
    if latest and latest.id not in together:
        raise CuratorError(f"Proposal {holder.id} has been {latest.action} since. Undo that first.")


def _require_not_overwritten(scope: Scope, decision: Decision, together: set[int]) -> None:
    later = precedence.overwritten_by(scope.store, decision)
    if later and later.id not in together:
        raise CuratorError(f"Proposal {later.proposal} has changed that rule since. Undo that first.")


def _still_said(scope: Scope, decision: Decision) -> str:
    proposal = proposals.get(scope.store, decision.proposal)
    is_covered = decision.journal and proposal and proposal.status == Status.COVERED
    rule = scope.workspace(decision.project).guidance.covering(decision.text) if is_covered else None
    return f"{rule.target}:{rule.line} still says it, so it does not return to the queue." if rule else ""
