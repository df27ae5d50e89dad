"""The markdown hook pack's records, as sessions."""

import re
from dataclasses import dataclass
from pathlib import Path

from curator.base import clock, gate, project_flags
from curator.base.events import Event, EventKind
from curator.base.records import Session
from curator.capture import erasing, ingest
from curator.hosts import records, transcripts
from curator.hosts.machine_text import human_text
from curator.hosts.reading import SessionInfo, clean, name
from curator.store import events, sessions
from curator.workspace import Workspace

RECORDS = ".github/hooks/.runtime/records/*.json"
ID_PREFIX = "hook-pack-"
# The only host that the pack ran in.
_HOST = "copilot"

_CLOCK_SLACK = 120.0
# The pack cut each prompt at 400 characters, and may have cut a secret's pattern with it.
_COMPARED_CHARS = 60
_PLACEHOLDER = re.compile(r"\(?(?:none|no\b.{0,60}(?:captured|recorded|detected|observed))\W{0,2}", re.IGNORECASE)
_OUTCOME_FIELDS = ("status", "agent", "notes", "test_results", "recorded_at", "verified_at")


@dataclass(frozen=True, slots=True)
class Record:
    id: str
    started: float
    ended: float
    prompts: list[str]
    files: list[str]
    failures: list[str]
    outcomes: list[dict[str, str]]


def read_record(path: Path, root: Path | None) -> Record | None:
    row = (records.parsed(gate.read(path, root) or b"") if root else next(transcripts.head(path), None)) or {}
    text = row.get("description")
    if row.get("type") != "reference" or not isinstance(text, str) or "## Prompt summary" not in text:
        return None
    ended = clock.parse(row.get("recorded_at"))
    number, start = (re.search(rf"^- {label}: (\S+)", text, re.MULTILINE) for label in ("Session", "Started"))
    outcomes = [each for each in _list(row.get("outcomes")) if isinstance(each, dict)][:20]
    return Record(
        id=ID_PREFIX + name(number[1] if number else path.stem, 60),
        started=clock.parse(start[1] if start else None) or ended,
        ended=ended,
        prompts=[typed for line in _bullets(text, "Prompt summary") if (typed := human_text(line))],
        files=[clean(each, 400) for each in _list(row.get("files")) if isinstance(each, str)],
        failures=[clean(line, 400) for line in _bullets(text, "Failures observed")],
        outcomes=[{key: clean(str(each[key]), 400) for key in _OUTCOME_FIELDS if key in each} for each in outcomes],
    )


def import_record(workspace: Workspace, record: Record) -> Session | None:
    """None if it adds nothing."""
    store = workspace.store
    if project_flags.is_excluded("session", _HOST, record.id) or sessions.find(store, _HOST, record.id):
        return None
    with store.transaction():
        near = _overlapping(workspace, _HOST, record.started, record.ended)
        transcribed = [each for each in near if not each.native_id.startswith(ID_PREFIX)]
        same = (each for each in transcribed if _shares_prompts(workspace, each, record.prompts))
        session = next(same, None)
        if session:
            _hand_over(workspace, session, record.id, record.outcomes)
            return session
        session = ingest.session_for(workspace, _HOST, SessionInfo(record.id, record.started, root=str(workspace.root)))
        session.imported_outcomes, session.updated = record.outcomes, record.ended
        session.evaluated = record.ended if any(o.get("agent") == "markdown-eval" for o in record.outcomes) else 0.0
        prompts = enumerate(record.prompts)
        found = [Event(EventKind.PROMPT, f"p{n}", record.started + n / 1000, text) for n, text in prompts]
        found += [Event(EventKind.EDIT, f"f{n}", record.ended, path) for n, path in enumerate(record.files)]
        for n, (tool, _, error) in enumerate(line.partition(": ") for line in record.failures):
            found.append(Event(EventKind.TOOL_ERROR, f"e{n}", record.ended, tool, error))
        ingest.store_events(workspace, session, found)
    return session


def absorb_records(workspace: Workspace, session_id: int) -> None:
    """A transcript takes the place of any record of the same session that was imported before it."""
    store = workspace.store
    with store.transaction():
        session = sessions.get(store, session_id)
        for other in _overlapping(workspace, session.host, session.started, session.updated) if session else ():
            prompts = [event.text for event in events.latest_prompts(store, other.id)]
            if session and other.native_id.startswith(ID_PREFIX) and _shares_prompts(workspace, session, prompts):
                _hand_over(workspace, session, other.native_id, other.imported_outcomes)
                erasing.remove_session(workspace, other)


def _hand_over(workspace: Workspace, session: Session, record_id: str, outcomes: list[dict[str, str]]) -> None:
    session.imported_outcomes += [outcome for outcome in outcomes if outcome not in session.imported_outcomes]
    sessions.save(workspace.store, session)
    project_flags.exclude("session", _HOST, record_id)


def _overlapping(workspace: Workspace, host: str, start: float, end: float) -> list[Session]:
    return sessions.overlapping(workspace.store, workspace.project.id, host, start - _CLOCK_SLACK, end + _CLOCK_SLACK)


def _shares_prompts(workspace: Workspace, session: Session, prompts: list[str]) -> bool:
    held = {_opening(event.text) for event in events.latest_prompts(workspace.store, session.id)}
    return 2 * sum(_opening(prompt) in held for prompt in prompts) >= len(prompts) > 0


def _opening(prompt: str) -> str:
    return " ".join(prompt.split())[:_COMPARED_CHARS]


def _bullets(description: str, title: str) -> list[str]:
    section = description.partition(f"## {title}")[2].partition("\n## ")[0]
    lines = [line[2:].strip() for line in section.splitlines() if line.startswith("- ")]
    return [] if len(lines) == 1 and _PLACEHOLDER.fullmatch(lines[0]) else lines


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else []
