"""Folding a signal into the proposal that already holds its lesson, or starting one."""

from collections.abc import Iterator

from curator.base.machine_paths import without_machine_paths
from curator.base.records import Evidence, Proposal, Session, Status
from curator.language.comparing.relation import Relation, relate
from curator.proposals import guard_offers, jobs, lifecycle, precedence
from curator.signals.kinds import Signal, audience_for, rule_for
from curator.store import evidence, proposals, sessions
from curator.workspace import Workspace

# Where several proposals hold a lesson, a repeat joins the one that comes first here.
_JOINED_FIRST = (
    Status.PENDING,
    Status.MERGED,
    Status.ACCEPTED,
    Status.COVERED,
    Status.KEPT,
    Status.REJECTED,
    Status.SUPERSEDED,
    Status.CANDIDATE,
)


def fold_signal(workspace: Workspace, session: Session, signal: Signal, origin: str) -> Evidence | None:
    """Store a signal as evidence. None if it adds nothing: it cannot be worded, or it is a copy or a rerun."""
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
        audience=audience_for(signal, session.checkout),
    )
    if not rule or evidence.is_copy(workspace.store, session.project, item, session.may_replay):
        return None
    if proposal := holder_of(workspace, rule, item.time, signal):
        if jobs.is_rerun(workspace.store, proposals.after_merges(workspace.store, proposal), item):
            return None
        proposal = lifecycle.attach(workspace, proposal, item)
    else:
        proposal = Proposal(session.project, signal.kind, rule, wording=rule, key=signal.key)
        lifecycle.add(workspace, proposal, item)
    guard_offers.after_repeat(workspace, proposal, session.id, item.time)
    return item


def disown(workspace: Workspace, session: Session) -> None:
    """A session in which an agent does the drafter's reading is no evidence. Call it inside a transaction."""
    if not session.is_drafting:
        session.is_drafting = True
        sessions.save(workspace.store, session)
        lifecycle.detach(workspace, evidence.of_session(workspace.store, session.id))


def holder_of(workspace: Workspace, rule: str, time: float, signal: Signal | None = None) -> Proposal | None:
    """The proposal, decided or not, that holds the lesson which came up at `time`."""
    same = [each for each in _same_lesson(workspace, rule, signal) if each.status in _JOINED_FIRST]
    for proposal in sorted(same, key=lambda each: _JOINED_FIRST.index(each.status)):
        if not precedence.has_lapsed(workspace, proposals.after_merges(workspace.store, proposal), time):
            return proposal
    return None


def is_decided(workspace: Workspace, rule: str) -> bool:
    decided = (Status.ACCEPTED, Status.REJECTED, Status.KEPT)
    return any(each.status in decided for each in _same_lesson(workspace, rule, None))


def _same_lesson(workspace: Workspace, rule: str, signal: Signal | None) -> Iterator[Proposal]:
    if signal and signal.key:
        yield from proposals.with_key(workspace.store, workspace.project.id, signal.key)
    for proposal in precedence.related_proposals(workspace, rule):
        texts = {proposal.shown_text, proposal.wording} - {""}
        if rule in texts:
            yield proposal
        elif signal and signal.key and signal.kind == proposal.kind:
            continue  # lessons with keys share a template, so only the keys can tell them apart
        elif any(relate(rule, text) is Relation.SAME for text in texts):
            yield proposal
