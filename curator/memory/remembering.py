"""Memory: what is worth telling the next session, and not worth a commit."""

from collections.abc import Iterable

from curator.base import clock, project_flags
from curator.base.errors import CuratorError
from curator.base.limits import LEARNINGS_CONSIDERED
from curator.base.records import Audience, Evidence, Learning, LearningSource, Proposal, Status
from curator.language.comparing.relation import Relation, relate
from curator.proposals import lifecycle
from curator.signals.kinds import KINDS
from curator.store import learnings, projects, proposals
from curator.store.database import Store
from curator.workspace import Workspace

KEEP_DAYS = 60
HITS_TO_STAY = 3


def remember(store: Store, proposal: Proposal, source: LearningSource, pinned: bool) -> Learning:
    project = proposal.project if proposal.audience == Audience.TEAM else None
    now, text = clock.now(), proposal.shown_text
    learning = next((known for known in learnings.of_proposal(store, proposal.id) if known.project == project), None)
    if learning is None:
        learning = Learning(project, "", text, source, now, now, now, proposal=proposal.id)
        learning.hits, learning.last_session = max(0, proposal.repeats - 1), proposal.lead_session
        learnings.add(store, learning)
    learning.text, learning.last_seen, learning.hidden = text, now, False
    learning.pinned |= pinned
    learning.category = proposal.category or learning.category or _category_of(proposal)
    learnings.save(store, learning)
    return learning


def hide(store: Store, proposal_id: str, hidden: bool) -> None:
    """A rejected lesson is out of memory, with all that was merged into it, for as long as the rejection holds."""
    proposal = proposals.get(store, proposal_id)
    for member in proposals.with_parts(store, proposal) if proposal else ():
        for learning in learnings.of_proposal(store, member.id):
            learning.hidden = hidden
            learnings.save(store, learning)


def unkeep(store: Store, proposal_id: str) -> None:
    for learning in learnings.of_proposal(store, proposal_id):
        if learning.source == LearningSource.KEPT:
            learnings.remove(store, learning)


def note_recurrence(store: Store, project: int, item: Evidence) -> None:
    """Count a hit for each learning that another session has just stated again."""
    for learning in learnings.visible(store, project, LEARNINGS_CONSIDERED):
        if learning.source == LearningSource.FAILURES or learning.last_session == item.session:
            continue
        if learning.proposal == item.proposal or relate(learning.text, item.rule) is Relation.SAME:
            learning.hits += 1
            learning.last_seen, learning.last_session = max(learning.last_seen, item.time), item.session
            learnings.save(store, learning)


def search(store: Store, project: int | None, words: str) -> list[Learning]:
    wanted = words.casefold().split()
    described = [(each, f"{each.text} {each.category} {each.scope}") for each in learnings.visible(store, project)]
    return [learning for learning, text in described if all(word in text.casefold() for word in wanted)]


def of_projects(store: Store, project_ids: Iterable[int]) -> list[Learning]:
    """The global tier, and then each project's own."""
    return list({each.id: each for tier in (None, *project_ids) for each in learnings.visible(store, tier)}.values())


def expiry(learning: Learning) -> float | None:
    """When it goes, unless it recurs. None if it stays."""
    if learning.pinned or learning.hits >= HITS_TO_STAY:
        return None
    return max(learning.last_seen, learning.ingested) + KEEP_DAYS * clock.DAY


def find(store: Store, project: int | None, learning_id: int) -> Learning:
    learning = learnings.get(store, learning_id)
    if learning is None or learning.hidden or learning.project not in (None, project):
        raise CuratorError(f"No learning here has the id {learning_id}. `curator memory` lists them.")
    return learning


def pin(store: Store, learning: Learning, pinned: bool) -> None:
    learning.pinned = pinned
    learnings.save(store, learning)


def forget(store: Store, learning: Learning) -> None:
    with store.transaction():
        learnings.remove(store, learning)
        if learning.source == LearningSource.FAILURES:
            for event in learnings.remove_failures(store, learning.project, learning.key):
                project_flags.exclude("failure", event)  # or a repair, which reads them again, would bring it back
            store.needs_backup = True
        proposal = proposals.get(store, learning.proposal)
        if proposal and proposal.status == Status.KEPT:
            if proposal.sessions:
                lifecycle.withdraw(store, proposal)
            elif project := projects.get(store, proposal.project):
                lifecycle.remove(Workspace(store, project), proposal)
    if learning.source == LearningSource.IMPORTED:
        project_flags.exclude("learning", learning.key)
    store.scrub()


def _category_of(proposal: Proposal) -> str:
    if proposal.kind in KINDS and KINDS[proposal.kind].category:
        return KINDS[proposal.kind].category
    return "convention" if proposal.audience == Audience.TEAM else "preference"
