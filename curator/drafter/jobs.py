"""The drafter's jobs: wording lessons, scoring them, and finding what was passed over or recurs."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

from curator.base import clock, state_files
from curator.base.errors import CuratorError
from curator.base.events import Event
from curator.base.machine_paths import without_machine_paths
from curator.base.records import Author, Edit, Evidence, Proposal, Session, Status, Strength, Tier
from curator.base.text import one_line
from curator.drafter import context
from curator.drafter.client import Drafter, OutOfCalls
from curator.drafter.context import lines_of
from curator.proposals import folding, lifecycle, rescoring, synthesis
from curator.scoring import rubric
from curator.signals.kinds import INSTRUCTION
from curator.store import events, evidence, proposals, sessions
from curator.workspace import Workspace

_WORDING = '{"lessons": [{"id": "<id>", "durable": true, "text": "<the rule>", "target": "<path, or empty>"}]}'
_SCORES = (
    '{"sessions": [{"session": <number>, "actionability": <0 or 1>, "gap": <0 or 1>, "reason": "<one sentence>"}]}'
)
_FOUND = '{"lessons": [{"prompt": <number>, "quote": "<the exact words>", "text": "<the rule>"}]}'
_SESSIONS_AT_ONCE, _PROMPTS_AT_ONCE, _PROMPT_CHARS = 8, 40, 1_200
_SHORTEST_QUOTE = 6


@dataclass(slots=True)
class Work:
    scored: int = 0
    worded: int = 0
    found: int = 0
    is_unfinished: bool = False
    failure: str = ""


def run_semantic(workspace: Workspace, session_ids: Sequence[int]) -> Work:
    """The first failure ends the run, so a broken drafter costs one call."""
    drafter, work = Drafter(workspace), Work()
    with state_files.lock("drafter"):
        try:
            pending = [session for session in _pending_sessions(workspace) if session.id in session_ids]
            unscored = [session for session in pending if not session.semantic]
            for start in range(0, len(unscored), _SESSIONS_AT_ONCE):
                work.scored += _score(workspace, drafter, unscored[start : start + _SESSIONS_AT_ONCE])
            for session in filter(_wants_wording, pending):
                work.worded += _word(workspace, drafter, session)
            while prompts := events.unswept_prompts(workspace.store, session_ids, _PROMPTS_AT_ONCE):
                work.found += _sweep(workspace, drafter, prompts)
        except OutOfCalls:
            work.is_unfinished = True
        except CuratorError as error:
            work.failure = str(error)
    return work


def draft_ended_sessions(workspace: Workspace) -> None:
    with state_files.lock("drafter", wait=False) as is_free, suppress(OutOfCalls):
        drafter = Drafter(workspace, background=True)
        for session in _pending_sessions(workspace) if is_free else ():
            if session.ended and _wants_wording(session):
                _word(workspace, drafter, session)


def _pending_sessions(workspace: Workspace) -> list[Session]:
    found = sessions.several(workspace.store, evidence.sessions_with_status(workspace.store, Status.PENDING))
    return [session for session in found if session.project == workspace.project.id]


def _wants_wording(session: Session) -> bool:
    return session.drafted < session.updated and rubric.tier(session.score.total) == Tier.HIGH


def _lessons(workspace: Workspace, session: Session) -> list[Proposal]:
    held = proposals.of_session(workspace.store, session.id)
    return [proposal for proposal in held if proposal.status == Status.PENDING and proposal.action == Edit.ADD]


def _score(workspace: Workspace, drafter: Drafter, batch: list[Session]) -> int:
    store, lessons = workspace.store, [_lessons(workspace, session) for session in batch]
    described = [[context.lesson_row(workspace, proposal) for proposal in own[:5]] for own in lessons]
    rows = [{"session": number, "lessons": own} for number, own in enumerate(described)]
    guidance = context.relevant_guidance(workspace, [proposal.text for own in lessons for proposal in own])
    values = {"sessions": lines_of(rows), "guidance": guidance}

    def read(reply: Any) -> dict[int, dict[str, Any]]:
        scores = {row["session"]: row for row in reply["sessions"] if row["session"] in range(len(batch))}
        if not scores or any(row[part] not in (0, 1) for row in scores.values() for part in ("actionability", "gap")):
            raise ValueError
        return scores

    scores = drafter.ask("score-sessions.md", values, _SCORES, read)
    with store.transaction():
        for number, row in scores.items():
            if session := sessions.get(store, batch[int(number)].id):
                reason = one_line(str(row.get("reason", "")), 300)
                session.semantic = {"actionability": int(row["actionability"]), "gap": int(row["gap"])}
                session.semantic["reason"] = reason
                rescoring.save_session(store, session)
    return len(scores)


def _word(workspace: Workspace, drafter: Drafter, session: Session) -> int:
    store = workspace.store
    lessons = {p.id: p for p in _lessons(workspace, session) if not p.worded_by and not p.edited_text}
    values = _session_values(workspace, session, list(lessons.values()))
    rows = drafter.ask("promote-learnings.md", values, _WORDING, _rows) if lessons else []
    worded = 0
    with store.transaction():
        for row in rows:
            proposal = proposals.get(store, row["id"]) if str(row.get("id")) in lessons else None
            text = context.grounded_text(workspace, row.get("text"), " ".join(values.values()))
            # A person may have decided or edited it while the model was thinking.
            if proposal and proposal.status == Status.PENDING and not (proposal.worded_by or proposal.edited_text):
                if row.get("durable") is False:
                    proposal.note = "The drafter doubts that this will hold in later sessions."
                elif text:
                    proposal.target = proposal.target or context.allowed_target(workspace, row.get("target"))
                    proposal.text, proposal.worded_by, proposal.confirmed = text, Author.DRAFTER, True
                    worded += 1
                lifecycle.update(workspace, proposal)
        if current := sessions.get(store, session.id):
            current.drafted = max(clock.now(), current.updated)
            sessions.save(store, current)
    return worded


def _session_values(workspace: Workspace, session: Session, lessons: list[Proposal]) -> dict[str, str]:
    def short(text: str) -> str:
        return one_line(without_machine_paths(text, session.checkout), context.QUOTE_CHARS)

    recent = events.latest(workspace.store, session.id, 200)
    failures = [{"command": short(e.text), "output": short(e.output)} for e in recent if e.failed][-5:]
    counts = Counter(worked=session.commands - session.failed_commands, failed=session.failed_commands)
    return {
        "lessons": lines_of([context.lesson_row(workspace, proposal) for proposal in lessons]),
        "guidance": context.relevant_guidance(workspace, [proposal.text for proposal in lessons]),
        "prompts": lines_of([short(event.text) for event in events.latest_prompts(workspace.store, session.id, 12)]),
        "changedFiles": lines_of([short(name) for name in session.files[-25:]]),
        "toolOutcomes": lines_of([{"commands": counts}, *failures]),
        "knowledgeTypes": ", ".join(session.knowledge) or "general",
    }


def _sweep(workspace: Workspace, drafter: Drafter, prompts: list[tuple[int, Event]]) -> int:
    texts = [_both_ends(one_line(event.text)) for _, event in prompts]
    values = {"prompts": lines_of([{"prompt": n, "text": text} for n, text in enumerate(texts)])}
    rows, found = drafter.ask("find-lessons.md", values, _FOUND, _rows), 0
    with workspace.store.transaction():
        for row in rows:
            number, quote = row.get("prompt"), one_line(str(row.get("quote", "")))
            is_a_quote = len(quote) >= _SHORTEST_QUOTE
            if isinstance(number, int) and 0 <= number < len(texts) and is_a_quote and quote in texts[number]:
                text = context.grounded_text(workspace, row.get("text"), texts[number])
                found += bool(text) and _propose(workspace, *prompts[number], quote, text)
        events.mark_swept(workspace.store, prompts)
    return found


def _propose(workspace: Workspace, session_id: int, prompt: Event, quote: str, text: str) -> bool:
    store = workspace.store
    if (session := sessions.get(store, session_id)) is None:
        return False
    origin = events.origins(store, session_id).get(prompt.key, prompt.key)
    quote = without_machine_paths(quote, session.checkout)
    item = Evidence(session_id, INSTRUCTION.name, Strength.BORDERLINE, prompt.key, prompt.time, origin, text, quote)
    item.features = {"found_by_drafter": 0.0}
    if evidence.is_copy(store, session.project, item, session.may_replay):
        return False
    proposal = folding.holder_of(workspace, text, prompt.time)
    if proposal is None:
        proposal = Proposal(session.project, item.kind, text, wording=text, worded_by=Author.DRAFTER)
        lifecycle.add(workspace, proposal, item)
        return proposal.status == Status.PENDING
    if proposal.status == Status.CANDIDATE:
        proposal.text, proposal.worded_by = text, Author.DRAFTER
    return lifecycle.attach(workspace, proposal, item).status == Status.PENDING


def _rows(reply: Any) -> list[dict[str, Any]]:
    if not isinstance(reply["lessons"], list):
        raise TypeError
    return [dict(row) for row in reply["lessons"]]


def _both_ends(text: str) -> str:
    half = _PROMPT_CHARS // 2
    return text if len(text) <= _PROMPT_CHARS else f"{text[:half]} … {text[-half:]}"


_LESSONS_AT_ONCE = 40
_PATTERNS = '{"patterns": [{"ids": ["<id>", "<id>"], "text": "<the rule>"}]}'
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

    patterns, proposed = drafter.ask("synthesise-learnings.md", values, _PATTERNS, read), 0
    with workspace.store.transaction():
        for ids, wording in patterns:
            parts = [part for each in dict.fromkeys(ids) for part in batch.get(each, [])]
            text = context.grounded_text(workspace, wording, " ".join(values.values()))
            if text and synthesis.count_sessions(workspace, parts) > 1:
                proposed += _propose_pattern(workspace, parts, text)
        lifecycle.mark_batched(workspace.store, chain(*batch.values()))
    return proposed


def _propose_pattern(workspace: Workspace, parts: list[Proposal], text: str) -> bool:
    """Candidates become its evidence. A proposal that is already in the queue stays there."""
    current = proposals.several(workspace.store, [part.id for part in parts]).values()
    if any(part.status == Status.CANDIDATE for part in current):
        return synthesis.propose_pattern(workspace, parts, text, _NOTE)
    lead = next((part for part in current if part.status == Status.PENDING and part.is_detected), None)
    if lead:
        lead.text, lead.worded_by, lead.note = text, Author.DRAFTER, _NOTE
        lifecycle.update(workspace, lead)
    return lead is not None
