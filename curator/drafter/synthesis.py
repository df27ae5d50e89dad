"""Having the drafter find patterns among lessons that are each too weak to stand alone."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.records import Author, Proposal, Status
from curator.drafter import context
from curator.drafter.client import Drafter, OutOfCalls
from curator.proposals import lifecycle, synthesis
from curator.store import proposals
from curator.workspace import Workspace

_LESSONS_AT_ONCE = 40
_SHAPE = '{"patterns": [{"ids": ["<id>", "<id>"], "text": "<the rule>"}]}'
_NOTE = "A model worded this pattern, from several sessions."


def synthesise(workspace: Workspace, session_ids: Sequence[int] | None) -> synthesis.Synthesis:
    drafter, result = Drafter(workspace), synthesis.Synthesis()
    groups = synthesis.fresh_groups(workspace, synthesis.weak_lessons(workspace, session_ids))
    try:
        for start in range(0, len(groups), _LESSONS_AT_ONCE):
            batch = {group[0].id: group for group in groups[start : start + _LESSONS_AT_ONCE]}
            if synthesis.count_sessions(workspace, list(chain(*batch.values()))) >= synthesis.FEWEST_SESSIONS:
                result.proposed += _word_patterns(workspace, drafter, batch)
                result.batched += len(batch)
    except OutOfCalls:
        pass
    except CuratorError as error:
        result.failure = str(error)
    return result


def _word_patterns(workspace: Workspace, drafter: Drafter, batch: dict[str, list[Proposal]]) -> int:
    rows = []
    for group in batch.values():
        seen = {"sessions": synthesis.count_sessions(workspace, group), "date": clock.date(group[0].last_seen)}
        rows.append(context.lesson_row(workspace, group[0]) | seen)
    guidance = context.relevant_guidance(workspace, [group[0].text for group in batch.values()])
    values = {"reviewSessions": context.lines_of(rows), "guidance": guidance}

    def read(reply: Any) -> list[tuple[list[str], Any]]:
        return [([str(each) for each in list(row["ids"])], row["text"]) for row in list(reply["patterns"])]

    patterns, proposed = drafter.ask("synthesise-learnings.md", values, _SHAPE, read), 0
    with workspace.store.transaction():
        for ids, wording in patterns:
            parts = [part for each in dict.fromkeys(ids) for part in batch.get(each, [])]
            text = context.grounded_text(workspace, wording, " ".join(values.values()))
            if text and synthesis.count_sessions(workspace, parts) > 1:
                proposed += _propose(workspace, parts, text)
        lifecycle.mark_batched(workspace.store, chain(*batch.values()))
    return proposed


def _propose(workspace: Workspace, parts: list[Proposal], text: str) -> bool:
    """Candidates become its evidence. A proposal that is already in the queue stays there."""
    current = proposals.several(workspace.store, [part.id for part in parts]).values()
    if any(part.status == Status.CANDIDATE for part in current):
        return synthesis.propose_pattern(workspace, parts, text, _NOTE)
    lead = next((part for part in current if part.status == Status.PENDING and part.is_detected), None)
    if lead:
        lead.text, lead.worded_by, lead.note = text, Author.DRAFTER, _NOTE
        lifecycle.update(workspace, lead)
    return lead is not None
