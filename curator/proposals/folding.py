"""Folding a signal into the proposal that already holds its lesson, or starting one."""

from collections.abc import Iterator, Sequence

from curator.base import clock
from curator.base.machine_paths import without_machine_paths
from curator.base.records import Evidence, Proposal, Session
from curator.language.comparing.gist import terms
from curator.language.comparing.relation import Relation, relate
from curator.proposals import precedence, rescoring
from curator.signals.kinds import rule_for
from curator.signals.signal import Signal
from curator.store import evidence, proposals
from curator.store.database import Store
from curator.workspace import Workspace

# Where several proposals hold a lesson, a repeat joins the one that comes first here.
_PRECEDENCE = ("pending", "merged", "accepted", "covered", "kept", "rejected", "superseded", "candidate")


def take_signal(workspace: Workspace, session: Session, signal: Signal, origin: str) -> Evidence | None:
    """Store a signal as evidence. None if it adds nothing: it cannot be worded, or it is a copy."""
    rule = rule_for(signal, session.checkout)
    item = Evidence(
        session=session.id,
        kind=signal.kind,
        strength=int(signal.strength),
        event_key=signal.event_key,
        time=signal.time,
        origin=origin,
        rule=rule,
        quote=without_machine_paths(signal.quote, session.checkout),
        before=without_machine_paths(signal.before, session.checkout),
        error=without_machine_paths(signal.error, session.checkout),
        features=signal.features,
        paths=list(signal.paths),
        audience=signal.audience,
    )
    if not rule or evidence.is_copy(workspace.store, session.project, item, session.may_replay):
        return None
    key = signal.key
    proposal = holder_of(workspace, rule, key, item.time)
    if proposal is None:
        proposal = Proposal(session.project, signal.kind, rule, "candidate", wording=rule, key=key)
        add_proposal(workspace.store, proposal)
    attach(workspace, proposal, item)
    return item


def add_proposal(store: Store, proposal: Proposal) -> None:
    proposals.add(store, proposal)
    if proposal.action == "add":
        index_text(store, proposal)


def index_text(store: Store, proposal: Proposal) -> None:
    proposals.index(store, proposal, terms(proposal.shown_text))


def attach(workspace: Workspace, proposal: Proposal, item: Evidence) -> Proposal:
    """Add evidence; return the proposal that now holds it."""
    store, holder = workspace.store, rescoring.after_merges(workspace.store, proposal)
    item.first_proposal, item.proposal, item.ingested = proposal.id, holder.id, clock.now()
    evidence.add(store, item)
    rescoring.settle(store, holder)
    precedence.place(workspace, holder)
    return holder


def gather(store: Store, whole: Proposal, parts: Sequence[Proposal]) -> None:
    """Store `whole` in the place of `parts`, with all their evidence."""
    add_proposal(store, whole)
    for part in parts:
        part.status, part.parent = "merged", whole.id
        proposals.save(store, part)
        evidence.move(store, part.id, whole.id)
    rescoring.settle(store, whole)
    rescoring.rescore_sessions(store, [session for _, session in evidence.sessions_of(store, [whole.id])])


def holder_of(workspace: Workspace, rule: str, key: str, time: float) -> Proposal | None:
    """The proposal, decided or not, that holds the lesson which came up at `time`."""
    same = [p for p in _same_lesson(workspace, rule, key) if p.status in _PRECEDENCE]
    for proposal in sorted(same, key=lambda p: _PRECEDENCE.index(p.status)):
        if not precedence.has_lapsed(workspace, rescoring.after_merges(workspace.store, proposal), time):
            return proposal
    return None


def _same_lesson(workspace: Workspace, rule: str, key: str) -> Iterator[Proposal]:
    store, project = workspace.store, workspace.project.id
    if key:
        yield from proposals.with_key(store, project, key)
    for proposal in proposals.sharing_terms(store, project, terms(rule)):
        texts = {proposal.shown_text, proposal.wording} - {""}
        if rule in texts:
            yield proposal
        elif key and proposal.kind == "recovery":
            continue  # two recoveries share a template, so only their keys can tell
        elif any(relate(rule, text) is Relation.SAME for text in texts):
            yield proposal


def is_settled(workspace: Workspace, rule: str) -> bool:
    """Whether this lesson has already been decided."""
    return any(p.status in ("accepted", "rejected", "kept") for p in _same_lesson(workspace, rule, ""))
