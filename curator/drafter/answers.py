"""Taking the reply to a request: its lessons join the queue and its sessions are read, all at once or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from curator.base.records import Proposal, Status
from curator.base.text import counted
from curator.conversations.lines import PROSE
from curator.drafter import quoting
from curator.drafter.batches import Passage
from curator.drafter.proposing import Proposer
from curator.drafter.replies import Lesson
from curator.drafter.requests import Request
from curator.proposals import lifecycle, rescoring
from curator.store import proposals, sessions, unread
from curator.workspace import Workspace


@dataclass(slots=True)
class Findings:
    # Sessions that were read to their end.
    sessions: int = 0
    # Ids of proposals: those in the queue, those that the guidance already says, and offline ones that left the queue.
    queued: set[str] = field(default_factory=set)
    covered: set[str] = field(default_factory=set)
    passed_over: set[str] = field(default_factory=set)
    # Lessons without a real quote.
    unfounded: int = 0

    def add(self, later: "Findings") -> None:
        self.sessions += later.sessions
        self.queued |= later.queued
        self.covered |= later.covered
        self.passed_over = (self.passed_over | later.passed_over) - self.queued
        self.unfounded += later.unfounded

    def sentences(self) -> list[str]:
        told = [f"Read {counted(self.sessions, 'session')}, and found {counted(len(self.queued), 'lesson')} to review."]
        if self.covered:
            told.append(f"{counted(len(self.covered), 'written rule')} came up again; see `curator rules`.")
        if self.passed_over:
            left = counted(len(self.passed_over), "proposal")
            told.append(f"Passed over {left} that the drafter did not take up; see `curator list --passed-over`.")
        if self.unfounded:
            told.append(f"Dropped {counted(self.unfounded, 'lesson')} whose quotes are in no session.")
        return told


def take(workspace: Workspace, request: Request, lessons: Sequence[Lesson], may_confirm: bool) -> Findings:
    """`may_confirm`: whether a sure lesson may count as confirmed, which lets the policy `auto` write it."""
    store, findings = workspace.store, Findings()
    workspace.drop_stale_guidance()
    with store.transaction():
        # A session may have been erased while the model was reading.
        current = {each.id: each for each in sessions.several(store, [each.session.id for each in request.passages])}
        passages = [p for p in request.passages if p.session.id in current and not current[p.session.id].is_drafting]
        witnessed = " ".join(line.text for each in passages for line in each.lines if line.voice not in PROSE)
        proposer = Proposer(workspace, request.text, witnessed if may_confirm else "")
        taught: dict[int, list[Proposal]] = {passage.session.id: [] for passage in passages}
        for lesson in lessons:
            items = quoting.evidence_for(lesson, passages)
            findings.unfounded += not items
            if items and (holder := proposer.propose(lesson, items)):
                for item in items:
                    taught[item.session].append(holder)
        for passage in passages:
            _mark_read(workspace, passage, taught[passage.session.id])
            findings.sessions += passage.is_last
        findings.passed_over = {each for session in taught for each in _pass_over(workspace, session)}
        held = proposals.several(store, {holder.id for holders in taught.values() for holder in holders}).values()
        findings.queued = {each.id for each in held if each.status == Status.PENDING}
        findings.covered = {each.id for each in held if each.status == Status.COVERED}
    return findings


def _mark_read(workspace: Workspace, passage: Passage, taught: list[Proposal]) -> None:
    store, as_read = workspace.store, passage.session
    session = sessions.get(store, as_read.id) or as_read
    lines = passage.conversation[: passage.end]
    unread.mark_lines(store, session.id, [(line.identity, line.origin) for line in lines])
    if lines:
        session.read_until = max(session.read_until, as_read.updated * passage.is_last, *(line.time for line in lines))
        is_new = any(each.status not in (Status.COVERED, Status.REJECTED) for each in taught)
        if taught or not session.semantic:
            actionability, gap = (
                max(bool(taught), session.semantic.get("actionability", 0)),
                max(is_new, session.semantic.get("gap", 0)),
            )
            session.semantic = {
                "actionability": int(actionability),
                "gap": int(gap),
                "reason": _REASONS[actionability + gap],
            }
    session.failed_reads = 0
    if passage.is_last:
        session.read_activity = as_read.prompts + as_read.commands
        session.read_replies = as_read.replies if workspace.config.reads_prose else session.read_replies
    rescoring.save_session(store, session)


_REASONS = ("It taught nothing that lasts.", "What it taught is known already.", "It taught something new.")


def _pass_over(workspace: Workspace, session: int) -> list[str]:
    """The life cycle takes an offline proposal off the queue once all its evidence is read. Returns those that left."""
    left = []
    for stale in proposals.of_session(workspace.store, session):
        proposal = proposals.get(workspace.store, stale.id)
        if proposal and proposal.status in lifecycle.OPEN and rescoring.is_offline(workspace.store, proposal):
            was_pending = proposal.status == Status.PENDING
            lifecycle.update(workspace, proposal)
            if was_pending and proposal.dropped:
                left.append(proposal.id)
    return left
