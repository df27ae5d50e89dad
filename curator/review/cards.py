"""A proposal with everything that a reviewer is shown beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from curator.base.errors import CuratorError
from curator.base.guard import Guard
from curator.base.records import MANUAL, Audience, Author, Evidence, Proposal, SessionSummary, Status
from curator.base.text import counted
from curator.guidance.index import Rule
from curator.guidance.plans import Plan
from curator.proposals import guard_offers, lifecycle, queue
from curator.proposals.preview import AUDIENCE_NAMES, preview
from curator.review.scope import Scope
from curator.signals.kinds import DISCOVERY, INSTRUCTION, KINDS, is_a_note
from curator.store import evidence, proposals, sessions
from curator.team import files as team_files
from curator.team import sightings
from curator.workspace import Workspace

_WORDED_BY = {Author.DRAFTER: "A model worded this.", Author.AGENT: "An agent worded this."}


class Card(NamedTuple):
    entry: queue.QueueEntry
    workspace: Workspace
    # Newest first.
    evidence: list[tuple[Evidence, SessionSummary]]
    # None where it cannot be written, and `problem` then says why.
    plan: Plan | None
    problem: str
    # Older rules that it contradicts and stands in the place of.
    supersedes: list[Proposal]

    @property
    def proposal(self) -> Proposal:
        return self.entry.proposal

    @property
    def best_evidence(self) -> list[tuple[Evidence, SessionSummary]]:
        """One item of each session comes first: that from the lesson's own source, and not the agent's echo of it."""
        ranked = sorted(self.evidence, key=lambda pair: pair[0].kind != self.proposal.kind)
        firsts = {item.session: item for item, _ in reversed(ranked)}
        return sorted(ranked, key=lambda pair: firsts[pair[0].session] is not pair[0])

    @property
    def warnings(self) -> list[str]:
        if self.plan:
            return list(self.plan.warnings)
        return [self.problem] if self.problem else []

    @property
    def guard(self) -> Guard | None:
        """The one that accepting writes, or else the one that is suggested."""
        return (self.plan.guard or self.plan.suggested_guard) if self.plan else None

    @property
    def related(self) -> Rule | None:
        return self.plan.related if self.plan else None

    @property
    def source(self) -> str:
        """Where the lesson came from: you, the agent or a failed command. Empty for a clean-up."""
        if self.proposal.kind == MANUAL:
            return (DISCOVERY if self.proposal.worded_by == Author.AGENT else INSTRUCTION).source
        kind = self.evidence[0][0].kind if self.proposal.about and self.evidence else self.proposal.kind
        return KINDS[kind].source if kind in KINDS else ""

    @property
    def notes(self) -> list[str]:
        proposal = self.proposal
        author = "" if is_a_note(proposal) else _WORDED_BY.get(proposal.worded_by)
        others = f"Also seen by {counted(proposal.others, 'other')}." if proposal.others else ""
        notes = [note for note in (*proposal.objections, others, proposal.note, author) if note]
        if proposal.kind == DISCOVERY.name:
            notes.append("It rests on the agent's words alone, which may come from a page or a file that it read.")
        if proposal.audience != Audience.TEAM:
            notes.append(f"This is {AUDIENCE_NAMES[proposal.audience]}.")
        if proposal.revived:
            notes.append("It was rejected once, and has come up again since.")
        return notes + [f"It replaces the earlier proposal: {each.shown_text}" for each in self.supersedes]


def follow_guidance(scope: Scope) -> None:
    """Bring the queue into line with the guidance as it is now."""
    counts = proposals.pending_counts(scope.store)
    for workspace in scope.workspaces():
        if workspace.project.id in counts or workspace is scope.here:
            lifecycle.follow_guidance(workspace)
            guard_offers.follow(workspace)
            sightings.follow(workspace)


def skipped_team_files(scope: Scope) -> list[str]:
    return [problem for each in scope.workspaces() for problem in team_files.read(each.root).problems]


def leaves_queue(scope: Scope, proposal: Proposal) -> bool:
    """Whether the guidance has come to say a pending proposal. Looking at one is quick enough for every key."""
    return lifecycle.follow_guidance(scope.workspace(proposal.project), only=proposal)


def pending_cards(scope: Scope) -> list[Card]:
    follow_guidance(scope)
    return cards_for(scope, scope.queue())


def cards_for(scope: Scope, entries: Sequence[queue.QueueEntry]) -> list[Card]:
    store, cards = scope.store, []
    held = evidence.of_proposals(store, [entry.proposal.about or entry.proposal.id for entry in entries])
    where = sessions.summaries_of(store, {item.session for items in held.values() for item in items})
    replaced = proposals.children_of(store, [entry.proposal.id for entry in entries], Status.SUPERSEDED)
    for entry in entries:
        proposal, workspace = entry.proposal, scope.workspace(entry.proposal.project)
        items = held[proposal.about or proposal.id]
        if proposal.about:
            items = [item for item in items if item.session in proposal.broken_in]
        seen = [(item, where[item.session]) for item in items if item.session in where]
        older = [each for each in replaced if each.parent == proposal.id]
        cards.append(Card(entry, workspace, seen, *planned(workspace, proposal), older))
    return cards


def card_of(scope: Scope, proposal: Proposal) -> Card:
    sightings.follow(scope.workspace(proposal.project))
    proposal = proposals.get(scope.store, proposal.id) or proposal
    return cards_for(scope, queue.assess(scope.store, [proposal], scope.config))[0]


def planned(workspace: Workspace, proposal: Proposal) -> tuple[Plan | None, str]:
    """What accepting would write, or else why nothing can be."""
    if proposal.status not in (Status.PENDING, Status.CANDIDATE):
        return None, ""
    try:
        return preview(workspace, proposal), ""
    except CuratorError as error:
        return None, str(error)
