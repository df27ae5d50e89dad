"""A proposal's life cycle: the only writer of proposals, and so of their status.

Callers say what happened. Whatever follows from that follows here: the counts and the score, the place against the
guidance and against other proposals, the index that repeats are found by, and the scores of the sessions.
Call these inside a transaction. docs/maintainers/architecture.md draws the states.
"""

from collections.abc import Iterable, Sequence

from curator.base import checkout, clock
from curator.base.records import GUARD, Author, Decision, Edit, Evidence, Proposal, Reason, Status, Verdict
from curator.guidance.index import Rule
from curator.language.comparing import TERMS_VERSION
from curator.language.comparing.parsed_rule import terms
from curator.proposals import precedence, rescoring
from curator.store import decisions, evidence, facts, proposal_writes, proposals
from curator.store.database import Store
from curator.workspace import Workspace

# curator itself moves a proposal between these, as its evidence and the guidance change.
UNDECIDED = {Status.CANDIDATE, Status.PENDING, Status.COVERED, Status.SUPERSEDED}
_DECIDED = {Status.ACCEPTED, Status.REJECTED, Status.KEPT}

# Every proposal starts as a candidate.
MOVES: dict[Status, set[Status]] = {
    Status.CANDIDATE: UNDECIDED | {Status.MERGED, Status.WITHDRAWN},
    Status.PENDING: UNDECIDED | _DECIDED | {Status.MERGED, Status.WITHDRAWN},
    Status.COVERED: UNDECIDED | {Status.WITHDRAWN},
    Status.SUPERSEDED: UNDECIDED | {Status.WITHDRAWN},
    Status.MERGED: {Status.PENDING},
    Status.ACCEPTED: {Status.PENDING},
    Status.REJECTED: {Status.PENDING},
    Status.KEPT: {Status.PENDING, Status.WITHDRAWN},
    Status.WITHDRAWN: {Status.PENDING},
}

# A new wording or new evidence can change where these belong. A covered one waits for the guidance to change.
OPEN = (Status.CANDIDATE, Status.PENDING, Status.SUPERSEDED)


def add(workspace: Workspace, proposal: Proposal, item: Evidence | None = None) -> None:
    proposal.arrived = clock.now()
    proposal_writes.add(workspace.store, proposal)
    if item:
        attach(workspace, proposal, item)
    else:
        update(workspace, proposal)


def update(workspace: Workspace, proposal: Proposal, added: Evidence | None = None) -> None:
    """Store a change to a proposal's fields, with all that follows from it. `added` is its new evidence."""
    store, score_before = workspace.store, proposal.score
    lead = evidence.strongest(store, proposal.id)
    if lead is None and proposal.is_detected and not decisions.any_on(store, proposal.id):
        remove(workspace, proposal)
        return
    rescoring.follow_evidence(store, proposal, lead, added)
    if proposal.status == Status.REJECTED and rescoring.has_come_back(store, proposal):
        proposal.revived = True
        _move(proposal, Status.PENDING)
    if proposal.status in OPEN:
        _place(workspace, proposal)
    proposal_writes.save(store, proposal)
    if proposal.action == Edit.ADD:
        proposal_writes.index(store, proposal, terms(proposal.shown_text))
    for older in proposals.children(store, proposal.id, Status.SUPERSEDED):
        if proposal.dropped or not precedence.are_opposed(older, proposal):  # it may have been reworded since
            update(workspace, older)
    if proposal.score != score_before:
        rescoring.rescore_sessions_of(store, [proposal])


def update_afresh(workspace: Workspace, proposal: Proposal) -> None:
    """`update`, leaving no word of its earlier wordings in the index."""
    proposal_writes.unindex(workspace.store, proposal)
    update(workspace, proposal)


def attach(workspace: Workspace, proposal: Proposal, item: Evidence) -> Proposal:
    """Add evidence. Returns the proposal that holds it, which is another if this one was merged."""
    holder = proposals.after_merges(workspace.store, proposal)
    item.first_proposal, item.proposal, item.ingested = proposal.id, holder.id, clock.now()
    holder.arrived = item.ingested
    evidence.add(workspace.store, item)
    update(workspace, holder, item)
    rescoring.rescore_sessions(workspace.store, [item.session])
    return holder


def detach(workspace: Workspace, items: Sequence[Evidence]) -> None:
    """Remove evidence. A proposal that stood on it alone goes too."""
    for item in items:
        evidence.remove(workspace.store, item)
    for holder_id in dict.fromkeys(item.proposal for item in items):
        if holder := proposals.get(workspace.store, holder_id):
            update(workspace, holder)
    rescoring.rescore_sessions(workspace.store, {item.session for item in items})


def follow_guidance(workspace: Workspace, only: Proposal | None = None) -> bool:
    """What the guidance now says leaves the queue, and comes back if it stops saying it. Returns whether any did.

    Comparing takes a while, so this alone is called outside a transaction.
    """
    misplaced = precedence.misplaced(workspace, only)
    for stale in misplaced:
        with workspace.store.transaction():
            proposal = proposals.get(workspace.store, stale.id)
            if proposal and proposal.status == stale.status:
                _place(workspace, proposal)
                proposal_writes.save(workspace.store, proposal)
    return bool(misplaced)


def decide(workspace: Workspace, decision: Decision) -> None:
    store, proposal = workspace.store, proposals.get(workspace.store, decision.proposal)
    if proposal is None or decision.is_combination:
        return
    if decision.action == Verdict.REJECTED:
        _move(proposal, Status.REJECTED)
        proposal.repeats_at_rejection = proposal.repeats
        proposal_writes.save(store, proposal)
        follow_reason(workspace, proposal, decision.reason)
    elif decision.action == Verdict.KEPT:
        keep(store, proposal)
    else:
        # While the file was being written, another process may have seen it and taken the proposal off the queue.
        _move(proposal, Status.PENDING)
        _move(proposal, Status.ACCEPTED)
        proposal_writes.save(store, proposal)
        if decision.action == Verdict.EDITED:
            proposal_writes.index(store, proposal, terms(decision.text))


def follow_reason(workspace: Workspace, rejected: Proposal, reason: Reason) -> None:
    """A rule that was rejected as covered still holds, so its older opposites stay out. Otherwise they return."""
    if reason == Reason.COVERED:
        _supersede_older(workspace, rejected, precedence.rivals_of(workspace, rejected))
    else:
        _release_older(workspace, proposals.with_parts(workspace.store, rejected))


def undo(workspace: Workspace, decision: Decision) -> None:
    proposal = proposals.get(workspace.store, decision.proposal)
    if proposal is None:
        return
    if decision.is_combination:
        split(workspace, proposal)
        return
    _move(proposal, Status.PENDING)
    if proposal.kind == GUARD and proposal.worded_by == Author.PERSON:  # it never waited in the queue
        withdraw(workspace.store, proposal)
        return
    waiting = [rival for rival in precedence.rivals_of(workspace, proposal) if rival.status == Status.PENDING]
    if newer := precedence.newer_rival(proposal, waiting):
        _move(proposal, Status.SUPERSEDED, newer.id)
    update(workspace, proposal)


def requeue(workspace: Workspace, proposal: Proposal) -> None:
    """`update`, for one that a person has asked for again."""
    _move(proposal, Status.PENDING)
    update(workspace, proposal)


def bring_forward(workspace: Workspace, proposal: Proposal) -> None:
    """A person queues what was passed over. Having been touched, it is not passed over on a guess again."""
    store = workspace.store
    group = proposals.after_merges(store, proposal) if proposal.status == Status.MERGED else None
    if group:
        evidence.move(store, group.id, proposal.id, [proposal.id])
    proposal.touched, proposal.arrived = True, clock.now()
    proposal.revived |= proposal.status == Status.REJECTED
    requeue(workspace, proposal)
    if group:
        update(workspace, group)


def keep(store: Store, proposal: Proposal) -> None:
    _move(proposal, Status.KEPT)
    proposal_writes.save(store, proposal)


def withdraw(store: Store, proposal: Proposal) -> None:
    _move(proposal, Status.WITHDRAWN)
    proposal_writes.save(store, proposal)


def merge(workspace: Workspace, whole: Proposal, parts: Sequence[Proposal]) -> None:
    """Add `whole` in the place of `parts`, with all their evidence."""
    store = workspace.store
    whole.arrived = clock.now()
    proposal_writes.add(store, whole)
    for part in parts:
        _move(part, Status.MERGED, whole.id)
        proposal_writes.save(store, part)
        evidence.move(store, part.id, whole.id)
    update(workspace, whole)
    rescoring.rescore_sessions_of(store, [whole])


def split(workspace: Workspace, whole: Proposal) -> None:
    """Withdraw a merged proposal, and give its parts their evidence back."""
    store = workspace.store
    parts = proposals.children(store, whole.id, Status.MERGED)
    for part in parts:
        evidence.move(store, whole.id, part.id, [member.id for member in proposals.with_parts(store, part)])
    if parts:
        evidence.move(store, whole.id, parts[0].id)
    withdraw(store, whole)
    for part in parts:
        requeue(workspace, part)
    _release_older(workspace, [whole])
    rescoring.rescore_sessions_of(store, parts)


def remove(workspace: Workspace, proposal: Proposal) -> None:
    """Delete a proposal with its parts, its evidence and its decisions."""
    family = proposals.with_parts(workspace.store, proposal)
    for member in family:
        proposal_writes.remove(workspace.store, member)
    _release_older(workspace, family)


def mark_batched(store: Store, batch: Iterable[Proposal]) -> None:
    """Synthesis has looked at these."""
    proposal_writes.mark_batched(store, [proposal.id for proposal in batch])


def expire_candidates(store: Store, before: float) -> None:
    proposal_writes.expire_candidates(store, before)


def index_again(store: Store) -> None:
    """An earlier release may have filed its proposals under other terms, by which no repeat would find them."""
    with store.transaction():
        for proposal in proposals.every(store):
            if proposal.action == Edit.ADD:
                proposal_writes.index(store, proposal, {*terms(proposal.shown_text), *terms(proposal.wording)})
        facts.put(store, proposals.INDEXED_BY, TERMS_VERSION)


def count_again(store: Store) -> None:
    """After damage, some of the evidence that was counted may be gone."""
    for proposal in proposals.every(store):
        proposal.sessions, proposal.repeats, *_ = evidence.tally(store, proposal.id)
        proposal_writes.save(store, proposal)


def _move(proposal: Proposal, status: Status, parent: str = "") -> None:
    if status != proposal.status and status not in MOVES[proposal.status]:
        raise ValueError(f"Proposal {proposal.id} cannot go from {proposal.status} to {status}.")
    proposal.status, proposal.parent = status, parent
    proposal.was_queued |= status == Status.PENDING and proposal.action == Edit.ADD


def _place(workspace: Workspace, proposal: Proposal) -> None:
    """Decide whether an undecided lesson belongs in the queue."""
    if rule := precedence.covering_rule(workspace, proposal):
        _cover(workspace, proposal, rule)
        return
    if proposal.is_too_faint or proposal.dropped:
        _move(proposal, Status.CANDIDATE)
        return
    rivals = precedence.rivals_of(workspace, proposal)
    newer = precedence.newer_rival(proposal, rivals)
    if newer and precedence.gives_way(proposal):
        _move(proposal, Status.SUPERSEDED, newer.id)
    elif not rivals and precedence.is_overtaken_by_guidance(workspace, proposal):
        _move(proposal, Status.SUPERSEDED)
    else:
        _move(proposal, Status.PENDING)
        _supersede_older(workspace, proposal, rivals)


def _cover(workspace: Workspace, proposal: Proposal, rule: Rule) -> None:
    _move(proposal, Status.COVERED)
    written = precedence.time_of(workspace, rule)
    # While it was in the queue, the guidance did not say it.
    proposal.covered_since = max(written, proposal.last_seen) if proposal.was_queued else written
    proposal.covered_on = checkout.branch(workspace.root)


def _supersede_older(workspace: Workspace, proposal: Proposal, rivals: Sequence[Proposal]) -> None:
    for older in precedence.older_rivals(proposal, rivals):
        _move(older, Status.SUPERSEDED, proposal.id)
        proposal_writes.save(workspace.store, older)


def _release_older(workspace: Workspace, gone: Sequence[Proposal]) -> None:
    """Find a new place for what these had superseded, now that they no longer hold."""
    for proposal in gone:
        for older in proposals.children(workspace.store, proposal.id, Status.SUPERSEDED):
            update(workspace, older)
