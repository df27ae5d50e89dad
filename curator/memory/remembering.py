"""Memory: what is worth telling the next session, and not worth a commit."""

from curator.base import clock, project_flags
from curator.base.errors import CuratorError
from curator.base.records import Evidence, Learning, Proposal
from curator.store import learnings, proposals
from curator.store.database import Store

KEEP_DAYS = 60
HITS_TO_STAY = 3
# How many of the best learnings a repeat, and prime, are compared with.
CONSIDERED = 300


def remember(store: Store, proposal: Proposal, source: str, pinned: bool) -> Learning:
    project = proposal.project if proposal.audience == "team" else None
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


def note_recurrence(store: Store, project: int, item: Evidence) -> None:
    """Count a hit for each learning that another session has just stated again."""
    from curator.language.comparing.relation import Relation, relate

    for learning in learnings.visible(store, project, CONSIDERED):
        if learning.source == "failures" or learning.last_session == item.session:
            continue
        if learning.proposal == item.proposal or relate(learning.text, item.rule) is Relation.SAME:
            learning.hits += 1
            learning.last_seen, learning.last_session = max(learning.last_seen, item.time), item.session
            learnings.save(store, learning)


def search(store: Store, project: int | None, words: str) -> list[Learning]:
    wanted = words.casefold().split()
    return [
        learning
        for learning in learnings.visible(store, project)
        if all(word in f"{learning.text} {learning.category} {learning.scope}".casefold() for word in wanted)
    ]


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
        if learning.source == "failures":
            learnings.remove_failures(store, learning.project, learning.key)
        if (proposal := proposals.get(store, learning.proposal)) and proposal.status == "kept":
            if proposal.sessions:
                proposal.status = "withdrawn"
                proposals.save(store, proposal)
            else:
                proposals.remove(store, proposal)
    if learning.source == "imported":
        project_flags.exclude("learning", learning.key)
    store.scrub()


def _category_of(proposal: Proposal) -> str:
    if proposal.kind == "recovery":
        return "tool_insight"
    return "convention" if proposal.audience == "team" else "preference"
