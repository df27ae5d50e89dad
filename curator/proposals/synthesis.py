"""Finding patterns among lessons that are each too weak to stand alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from curator.base.records import Author, Edit, Proposal, Status, Strength
from curator.language.comparing.relation import near_duplicates
from curator.language.comparing.rule_parser import topics
from curator.proposals import folding, lifecycle
from curator.proposals.rescoring import holds_a_note, is_a_fragment
from curator.scoring import rubric
from curator.store import evidence, proposals
from curator.workspace import Workspace

FEWEST_SESSIONS = 3
# A word that more candidates than this share is the project's everyday vocabulary, and no pattern.
_MOST_IN_A_PATTERN = 25


@dataclass(slots=True)
class Synthesis:
    # Lessons taken into this batch, once near-duplicates are counted as one.
    batched: int = 0
    proposed: int = 0
    failure: str = ""


def weak_lessons(workspace: Workspace, session_ids: Sequence[int] | None) -> list[Proposal]:
    """Candidates and review-tier proposals: all of them, or those that lean on these sessions."""
    store, project = workspace.store, workspace.project.id
    pending = proposals.with_status(store, project, Status.PENDING)
    weak = [each for each in pending if not rubric.starts_high(each.score.total, each.confidence)]
    weak += proposals.with_status(store, project, Status.CANDIDATE)
    weak = [each for each in weak if each.sessions and each.action == Edit.ADD and each.worded_by != Author.SYNTHESIS]
    # A model has worded an agent's notes already.
    weak = [each for each in weak if not holds_a_note(store, each)]
    return [each for each in weak if session_ids is None or each.lead_session in session_ids]


def fresh_groups(workspace: Workspace, weak: Sequence[Proposal]) -> list[list[Proposal]]:
    """Those that no synthesis has looked at, with near-duplicates together. Empty if there are too few sessions."""
    fresh = sorted((each for each in weak if not each.batched), key=lambda each: (-each.score.total, -each.last_seen))
    groups: dict[int, list[Proposal]] = {}
    if fresh and count_sessions(workspace, weak) >= FEWEST_SESSIONS:
        for proposal, leader in zip(fresh, near_duplicates([each.text for each in fresh]), strict=True):
            groups.setdefault(leader, []).append(proposal)
    return list(groups.values())


def synthesise_offline(workspace: Workspace, session_ids: Sequence[int] | None) -> Synthesis:
    weak = weak_lessons(workspace, session_ids)
    groups = fresh_groups(workspace, weak)
    if not groups:
        return Synthesis()
    with workspace.store.transaction():
        proposed = _by_topic(workspace, [each for each in weak if each.status == Status.CANDIDATE and not each.dropped])
        lifecycle.mark_batched(workspace.store, chain(*groups))
    return Synthesis(len(groups), proposed)


def count_sessions(workspace: Workspace, lessons: Sequence[Proposal]) -> int:
    return len({session for _, session in evidence.sessions_of(workspace.store, [each.id for each in lessons])})


def _by_topic(workspace: Workspace, candidates: list[Proposal]) -> int:
    sharing: dict[str, list[Proposal]] = {}
    for candidate in candidates:
        for topic in _topics(candidate.text):
            sharing.setdefault(topic, []).append(candidate)
    taken: set[str] = set()
    proposed = 0
    for topic in sorted(sharing, key=lambda topic: (-len(sharing[topic]), -len(topic), topic)):
        parts = sorted((p for p in sharing[topic] if p.id not in taken), key=lambda p: -p.last_seen)
        is_new = any(not part.batched for part in parts)
        is_a_pattern = FEWEST_SESSIONS <= len(parts) <= _MOST_IN_A_PATTERN
        if is_new and is_a_pattern and count_sessions(workspace, parts) >= FEWEST_SESSIONS:
            note = f"Faint signals from several sessions share `{topic}`. The others' wordings are passed over."
            # The newest that reads alone speaks for all, and the others are its evidence.
            if text := next((part.text for part in parts if not is_a_fragment(workspace.store, part)), ""):
                proposed += _propose_pattern(workspace, parts, text, note)
                taken.update(part.id for part in parts)
    return proposed


def _topics(text: str) -> set[str]:
    """A command is also a topic without its flags, and so is each path in it."""
    found = set(topics(text))
    for command in [topic for topic in found if " " in topic]:
        found |= {command.partition(" -")[0], *(word for word in command.split() if "/" in word)}
    return found


def _propose_pattern(workspace: Workspace, parts: list[Proposal], text: str, note: str) -> bool:
    """The parts that are still candidates become the evidence of one proposal. Returns whether that was queued."""
    current = proposals.several(workspace.store, [part.id for part in parts]).values()
    candidates = [part for part in current if part.status == Status.CANDIDATE]
    if not candidates or folding.is_decided(workspace, text):
        return False
    whole = parts[0].successor(text, Author.SYNTHESIS)
    whole.note, whole.strength, whole.batched, whole.paths = note, Strength.BORDERLINE, True, []
    lifecycle.merge(workspace, whole, candidates)
    return whole.status == Status.PENDING
