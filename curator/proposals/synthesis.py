"""Finding patterns among lessons that are each too weak to stand alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from curator.base import clock, state_files
from curator.base.enums import Strength
from curator.base.errors import CuratorError
from curator.base.records import Proposal
from curator.drafter import client, context
from curator.language.comparing.gist import topics
from curator.language.comparing.index import near_duplicates
from curator.language.comparing.relation import Relation, relate
from curator.proposals import folding, precedence, rescoring
from curator.scoring import rubric
from curator.store import evidence, proposals
from curator.workspace import Workspace

FEWEST_SESSIONS = 3
_LESSONS_AT_ONCE = 40
_MOST_SENTENCES = 3
# A word that more candidates than this share is the project's everyday vocabulary, and no pattern.
_MOST_IN_A_PATTERN = 25
_PATTERNS = '{"patterns": [{"ids": ["<id>", "<id>"], "text": "<the rule>"}]}'


@dataclass(slots=True)
class Synthesis:
    # Lessons taken into this batch, once near-duplicates are counted as one.
    batched: int = 0
    proposed: int = 0
    failure: str = ""


def synthesise(workspace: Workspace, session_ids: Sequence[int] | None = None) -> Synthesis:
    store, project, result = workspace.store, workspace.project.id, Synthesis()
    with state_files.lock("drafter"):
        pending = [
            p for p in proposals.with_status(store, project, "pending") if rubric.tier(p.score.total) != "promote"
        ]
        weak = [
            p
            for p in (*pending, *proposals.with_status(store, project, "candidate"))
            if p.sessions and p.action == "add"
        ]
        weak = [
            p for p in weak if p.worded_by != "synthesis" and (session_ids is None or p.lead_session in session_ids)
        ]
        fresh = sorted((p for p in weak if not p.batched), key=lambda p: (-p.score.total, -p.last_seen))
        if not fresh or _sessions(workspace, weak) < FEWEST_SESSIONS:
            return result
        groups: dict[int, list[Proposal]] = {}
        for proposal, leader in zip(fresh, near_duplicates([p.text for p in fresh]), strict=True):
            groups.setdefault(leader, []).append(proposal)
        if workspace.config.has_drafter:
            _with_drafter(workspace, list(groups.values()), result)
        else:
            with store.transaction():
                result.proposed = _by_topic(workspace, [p for p in weak if p.status == "candidate"])
                proposals.mark_batched(store, [p.id for p in fresh])
            result.batched = len(groups)
    return result


def _sessions(workspace: Workspace, lessons: Sequence[Proposal]) -> int:
    return len({session for _, session in evidence.sessions_of(workspace.store, [p.id for p in lessons])})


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
        if (
            is_new
            and FEWEST_SESSIONS <= len(parts) <= _MOST_IN_A_PATTERN
            and _sessions(workspace, parts) >= FEWEST_SESSIONS
        ):
            proposed += _propose(
                workspace, parts, _summary(parts), f"Faint signals from several sessions share `{topic}`."
            )
            taken.update(part.id for part in parts)
    return proposed


def _topics(text: str) -> set[str]:
    """A command is also a topic without its flags, and so is each path in it."""
    found = set(topics(text))
    for command in [topic for topic in found if " " in topic]:
        found |= {command.partition(" -")[0], *(word for word in command.split() if "/" in word)}
    return found


def _summary(newest_first: list[Proposal]) -> str:
    """The newer of two that conflict wins."""
    texts = [part.text for part in newest_first]
    kept: list[str] = []
    for position, leader in enumerate(near_duplicates(texts)):
        if leader == position and all(relate(texts[position], other) is not Relation.CONTRADICTS for other in kept):
            kept.append(texts[position])
    return " ".join(kept[:_MOST_SENTENCES])


def _propose(workspace: Workspace, parts: list[Proposal], text: str, note: str) -> bool:
    current = [p for p in proposals.several(workspace.store, [p.id for p in parts]).values() if p.status == "candidate"]
    if not current or folding.is_settled(workspace, text):
        return False
    whole = replace(parts[0], id="", status="pending", text=text, wording="", key="", worded_by="synthesis", note=note)
    whole.strength, whole.batched, whole.paths = Strength.BORDERLINE, True, []
    folding.gather(workspace.store, whole, current)
    precedence.place(workspace, whole)
    return whole.status == "pending"


def _with_drafter(workspace: Workspace, groups: list[list[Proposal]], result: Synthesis) -> None:
    model = client.Drafter(workspace)
    try:
        with suppress(client.OutOfCalls):
            for start in range(0, len(groups), _LESSONS_AT_ONCE):
                batch = {group[0].id: group for group in groups[start : start + _LESSONS_AT_ONCE]}
                if _sessions(workspace, [p for group in batch.values() for p in group]) >= FEWEST_SESSIONS:
                    result.proposed += _word_patterns(workspace, model, batch)
                    result.batched += len(batch)
    except CuratorError as error:
        result.failure = str(error)


def _word_patterns(workspace: Workspace, model: client.Drafter, batch: dict[str, list[Proposal]]) -> int:
    rows = [
        {
            **context.lesson_row(workspace, group[0]),
            "sessions": _sessions(workspace, group),
            "date": clock.date(group[0].last_seen),
        }
        for group in batch.values()
    ]
    guidance = context.relevant_guidance(workspace, [group[0].text for group in batch.values()])
    values = {"reviewSessions": context.lines_of(rows), "guidance": guidance}

    def read(reply: Any) -> list[tuple[list[str], Any]]:
        return [([str(each) for each in list(row["ids"])], row["text"]) for row in list(reply["patterns"])]

    patterns, proposed = model.ask("synthesise-learnings.md", values, _PATTERNS, read), 0
    with workspace.store.transaction():
        for ids, wording in patterns:
            parts = [part for each in dict.fromkeys(ids) for part in batch.get(each, [])]
            if (text := context.grounded_text(workspace, wording, " ".join(values.values()))) and _sessions(
                workspace, parts
            ) > 1:
                proposed += _take_pattern(workspace, parts, text)
        proposals.mark_batched(workspace.store, [p.id for group in batch.values() for p in group])
    return proposed


def _take_pattern(workspace: Workspace, parts: list[Proposal], text: str) -> bool:
    """Candidates become its evidence. A proposal that is already in the queue stays there."""
    store = workspace.store
    current = proposals.several(store, [part.id for part in parts]).values()
    if any(part.status == "candidate" for part in current):
        return _propose(workspace, parts, text, "A model worded this pattern, from several sessions.")
    lead = next((part for part in current if part.status == "pending" and rescoring.is_detected(part)), None)
    if lead:
        lead.text, lead.worded_by, lead.note = text, "drafter", "A model worded this pattern, from several sessions."
        folding.index_text(store, lead)
        rescoring.settle(store, lead)
    return lead is not None
