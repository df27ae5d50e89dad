"""What each decision, and its undoing, changes in the store."""

from curator.base.enums import Status
from curator.base.records import Decision, Proposal
from curator.proposals import rescoring
from curator.store import decisions, evidence, learnings, proposals
from curator.store.database import Store


def carry_out(store: Store, decision: Decision) -> None:
    decision.state = "done"
    (decisions.save if decision.id else decisions.add)(store, decision)
    if is_combination(decision) or (proposal := proposals.get(store, decision.proposal)) is None:
        return
    statuses: dict[str, Status] = {"rejected": "rejected", "kept": "kept"}
    proposal.status = statuses.get(decision.action, "accepted")
    if decision.action == "rejected":
        proposal.repeats_at_rejection = proposal.repeats
        _hide_from_memory(store, proposal, True)
    proposals.save(store, proposal)
    if decision.action == "edited":
        from curator.language.comparing.gist import terms

        proposals.index(store, proposal, terms(decision.text))


def reverse(store: Store, decision: Decision) -> None:
    decision.state, decision.reversal = "undone", []
    decisions.save(store, decision)
    if (proposal := proposals.get(store, decision.proposal)) is None:
        return
    if is_combination(decision):
        split(store, proposal)
        return
    _hide_from_memory(store, proposal, False)
    for learning in learnings.of_proposal(store, proposal.id):
        if decision.action == "kept" and learning.source == "kept":
            learnings.remove(store, learning)
    proposal.status = "pending"
    proposals.save(store, proposal)


def is_combination(decision: Decision) -> bool:
    """A merge of proposals into one, as opposed to a merge into a rule of the guidance."""
    return decision.action == "merged" and not decision.journal


def family(store: Store, proposal: Proposal) -> list[str]:
    """A proposal's id, and those of all that were merged into it."""
    parts = proposals.children(store, proposal.id, "merged")
    return [proposal.id, *(member for part in parts for member in family(store, part))]


def _hide_from_memory(store: Store, proposal: Proposal, hidden: bool) -> None:
    for member in family(store, proposal):
        for learning in learnings.of_proposal(store, member):
            learning.hidden = hidden
            learnings.save(store, learning)


def split(store: Store, merged: Proposal) -> None:
    """Withdraw a merged proposal, and give its parts their evidence back."""
    parts = proposals.children(store, merged.id, "merged")
    for part in parts:
        evidence.move(store, merged.id, part.id, family(store, part))
    if parts:
        evidence.move(store, merged.id, parts[0].id)
    merged.status = "withdrawn"
    proposals.save(store, merged)
    for part in parts:
        part.status, part.parent = "pending", ""
        rescoring.settle(store, part)
    rescoring.rescore_sessions(store, [session for _, session in evidence.sessions_of(store, [p.id for p in parts])])
