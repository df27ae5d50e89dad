"""`learn`: a person or an agent adds a learning, or corrects text in the guidance."""

from dataclasses import replace

from curator.base import clock
from curator.base.enums import Strength
from curator.base.events import Event
from curator.base.limits import RULE_CHARS
from curator.base.machine_paths import without_machine_paths
from curator.base.records import Evidence, Proposal, Session
from curator.base.state_files import digest, lesson_token
from curator.base.text import one_line
from curator.language.comparing.relation import similarity
from curator.memory import remembering
from curator.proposals import folding, lifecycle, precedence, rescoring
from curator.proposals.preview import preview
from curator.proposals.rule_text import validate_rule_text
from curator.review import deciding, policy
from curator.review.submission import Submission
from curator.store import evidence, proposals
from curator.workspace import Workspace

_RECENT_EVIDENCE = 200
_OPEN = ("pending", "candidate", "superseded")


def learn(workspace: Workspace, submission: Submission, source: Evidence | None = None) -> Proposal:
    """Queue a submission; return the proposal that holds it. `source` ties it to the session that it came from."""
    if submission.agent:
        policy.require_may_propose(workspace.config)
    store, wanted = workspace.store, _proposal_for(workspace, submission, source.time if source else clock.now())
    with store.transaction():
        proposal = _holder(workspace, wanted, submission)
        if proposal is None:
            _check_writable(workspace, wanted, submission)
            folding.add_proposal(store, proposal := wanted)
        elif proposal.status in _OPEN or (proposal.status == "kept" and not submission.agent):
            _check_writable(workspace, wanted, submission)
            _reword(workspace, proposal, wanted)
        if source and not evidence.of_event(store, source.session, source.event_key):
            proposal = folding.attach(workspace, proposal, replace(source, rule=wanted.text, quote=wanted.text))
        rescoring.settle(store, proposal)
        precedence.place(workspace, proposal)
        _remember(workspace, proposal, submission)
    return proposal


def _proposal_for(workspace: Workspace, submission: Submission, time: float) -> Proposal:
    text = validate_rule_text(submission.text)
    if submission.agent:
        text = without_machine_paths(text, str(workspace.root))
    replaces = validate_rule_text(submission.replaces, "The text to replace") if submission.replaces else ""
    return Proposal(
        project=workspace.project.id,
        kind="manual",
        status="pending",
        text=text,
        wording=text,
        key=digest("learn", text, replaces, submission.scope),
        worded_by="agent" if submission.agent else "person",
        action="rewrite" if replaces else "add",
        target=submission.target,
        replaces=replaces,
        audience="personal" if submission.scope == "global" else "team",
        category=submission.category,
        strength=Strength.BORDERLINE if submission.agent else Strength.CLEAR,
        first_seen=time,
        last_seen=time,
    )


def _holder(workspace: Workspace, wanted: Proposal, submission: Submission) -> Proposal | None:
    store = workspace.store
    if wanted.action == "add":
        found = folding.holder_of(workspace, wanted.text, "", wanted.last_seen) or _joined(workspace, submission)
    else:
        found = next(iter(proposals.with_key(store, wanted.project, wanted.key)), None) or _joined(
            workspace, submission
        )
    if found is None or found.status == "withdrawn":
        return None
    found = rescoring.after_merges(store, found)
    # A person may overrule an earlier decision, or want the rule in another file too. An agent may not.
    is_settled = found.status in ("accepted", "rejected", "covered")
    return None if is_settled and not submission.agent else found


def _joined(workspace: Workspace, submission: Submission) -> Proposal | None:
    if not submission.joins:
        return None
    recent = evidence.newest(workspace.store, _RECENT_EVIDENCE)
    ids = [item.proposal for item in recent if lesson_token(item.event_key) == submission.joins]
    named = [p for p in proposals.several(workspace.store, ids).values() if p.project == workspace.project.id]
    # A second, different submission is a second lesson, and must not overwrite the first.
    unworded = [p for p in named if p.worded_by != "agent" or p.text == submission.text.strip()]
    return max(unworded, key=lambda proposal: similarity(proposal.text, submission.text), default=None)


def _check_writable(workspace: Workspace, wanted: Proposal, submission: Submission) -> None:
    if not submission.memory_only:
        plan = preview(workspace, wanted)
        if wanted.action == "rewrite":
            wanted.target = plan.target


def _reword(workspace: Workspace, proposal: Proposal, wanted: Proposal) -> None:
    outranked = wanted.worded_by == "agent" and (proposal.worded_by in ("person", "merge") or proposal.edited_text)
    if outranked:
        return
    proposal.text, proposal.worded_by, proposal.edited_text, proposal.status = (
        wanted.text,
        wanted.worded_by,
        "",
        "pending",
    )
    proposal.target, proposal.category = wanted.target or proposal.target, wanted.category or proposal.category
    if wanted.worded_by == "person":
        proposal.audience, proposal.last_seen = wanted.audience, wanted.last_seen
    if wanted.action == "rewrite":
        proposal.action, proposal.replaces, proposal.key = wanted.action, wanted.replaces, wanted.key
    folding.index_text(workspace.store, proposal)


def _remember(workspace: Workspace, proposal: Proposal, submission: Submission) -> None:
    is_trusted = not submission.agent or workspace.config["policy"] == "auto"
    if not is_trusted or proposal.action != "add" or proposal.status == "rejected":
        return
    source = "agent" if submission.agent else "person"
    remembering.remember(workspace.store, proposal, source, pinned=not submission.agent)
    if submission.memory_only and proposal.status == "pending":
        if not submission.agent:
            lifecycle.carry_out(workspace.store, deciding.outcome(workspace, proposal, "kept", ""))
        proposal.status = "kept"
        proposals.save(workspace.store, proposal)


def propose_prompt(workspace: Workspace, session: Session, prompt: Event) -> Proposal:
    """Rescue a lesson that the detector passed over."""
    from curator.signals.instructions.detector import tidy_prompt

    text = without_machine_paths(tidy_prompt(prompt.text), session.checkout)[:RULE_CHARS]
    wanted = _proposal_for(workspace, Submission(text), clock.now())
    store = workspace.store
    with store.transaction():
        held = proposals.several(store, [item.proposal for item in evidence.of_event(store, session.id, prompt.key)])
        if queued := next((proposal for proposal in held.values() if proposal.status == "pending"), None):
            return queued
        folding.add_proposal(store, wanted)
        quote = one_line(prompt.text, RULE_CHARS)
        item = Evidence(session.id, "instruction", Strength.CLEAR, prompt.key, prompt.time, prompt.key, text, quote)
        proposal = folding.attach(workspace, wanted, item)
        rescoring.rescore_sessions(store, [session.id])
    return proposal
