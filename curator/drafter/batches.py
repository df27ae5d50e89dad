"""Cutting a project's unread conversations into batches that each fit one request."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from curator.base import clock
from curator.base.records import Session
from curator.base.text import both_ends, one_line
from curator.conversations import quotes
from curator.conversations.lines import Line, Voice
from curator.conversations.loading import conversation_of
from curator.store import evidence, sessions, unread
from curator.workspace import Workspace

_LABELS = {
    Voice.USER: "USER:",
    Voice.AGENT: "agent:",
    Voice.NOTE: "agent wrote to",
    Voice.DID: "agent",
    Voice.STOPPED: "stopped by the user,",
    Voice.FAILED: "failed:",
    Voice.WORKED: "then worked:",
}
_MESSAGE_CHARS = 1_500
LONGEST_LINE = _MESSAGE_CHARS + 100
_GAP = " … "
_HEADING_CHARS = 60
_SUSPECTS_TOGETHER = 4


class Passage(NamedTuple):
    """The part of one session's conversation that a request shows. It is empty if nothing in it is new."""

    session: Session
    conversation: list[Line]
    start: int
    end: int

    @property
    def lines(self) -> list[Line]:
        return self.conversation[self.start : self.end]

    @property
    def is_last(self) -> bool:
        return self.end == len(self.conversation)

    @property
    def chars(self) -> int:
        return _HEADING_CHARS + sum(len(shown(line)) + 1 for line in self.lines) if self.lines else 0


def label(line: Line) -> str:
    return _LABELS[line.voice]


def shown(line: Line) -> str:
    """Always one line, so that no captured text can pose as another voice or as a part of the request."""
    return f"{label(line)} {both_ends(line.text, _MESSAGE_CHARS)}"


def text_of(batch: Sequence[Passage]) -> str:
    """Oldest first, so that a later word can overrule an earlier one."""
    parts = []
    for number, passage in enumerate((each for each in reversed(batch) if each.lines), 1):
        notes = [
            clock.date(passage.lines[0].time),
            *["continued"] * bool(passage.start),
            *["goes on"] * (not passage.is_last),
        ]
        parts.append("\n".join([f"## Session {number} ({', '.join(notes)})", *map(shown, passage.lines)]))
    return "\n\n".join(parts)


def lines_for_drafter(workspace: Workspace, session: Session) -> list[Line]:
    """A long message loses its middle, but not what the patterns found there, which the drafter has to judge."""
    lines = conversation_of(workspace, session, workspace.config.reads_prose)
    for at, line in enumerate(lines):
        if line.voice == Voice.USER and len(line.text) > _MESSAGE_CHARS:
            found = (item.quote for item in evidence.of_event(workspace.store, session.id, line.key))
            if hidden := [q for q in found if quotes.holds(line.text, q) and not quotes.holds(shown(line), q)]:
                third = _MESSAGE_CHARS // 3 - len(_GAP)
                parts = (line.text[:third], both_ends(_GAP.join(hidden), third), line.text[-third:])
                lines[at] = line._replace(text=one_line(_GAP.join(parts)))
    return lines


def batches(workspace: Workspace, session_ids: Sequence[int], room: int) -> Iterator[list[Passage]]:
    """`room` is in characters. A session stays whole unless it is too long for any batch."""
    batch: list[Passage] = []
    left = room
    for rest in _unread_passages(workspace, session_ids):
        if batch and not _may_join(rest.session, batch):
            yield batch
            batch, left = [], room
        while rest.chars > left:
            if rest.chars > room and (left == room or left > room // 4):
                first, rest = _split(rest, left)
                batch.append(first)
            yield batch
            batch, left = [], room
        batch.append(rest)
        left -= rest.chars
    if batch:
        yield batch


def _may_join(session: Session, batch: Sequence[Passage]) -> bool:
    """Suspects keep to batches of their own, which halve with each failure until the one at fault is alone."""
    if session.failed_reads < unread.SUSPECT_FROM:
        return True
    most = _SUSPECTS_TOGETHER >> (session.failed_reads - unread.SUSPECT_FROM)
    return batch[0].session.failed_reads == session.failed_reads and len(batch) < most


def _split(passage: Passage, room: int) -> tuple[Passage, Passage]:
    """The first part has a line at least. It ends before a message of the user's, if one is near its end."""
    end, used = passage.start + 1, _HEADING_CHARS + len(shown(passage.lines[0])) + 1
    while end < passage.end and (used := used + len(shown(passage.conversation[end])) + 1) <= room:
        end += 1
    last_quarter = range(min(end, passage.end - 1), end - (end - passage.start) // 4, -1)
    # What the user answers goes with the answer.
    end = next((at - 1 for at in last_quarter if passage.conversation[at].voice == Voice.USER), end)
    return passage._replace(end=end), passage._replace(start=end)


@dataclass(slots=True)
class _Planned:
    """Lines that these batches already show, which the store does not know of yet."""

    identities: set[str] = field(default_factory=set)
    origins: set[str] = field(default_factory=set)
    # Those of them that come from a script's run or a fork.
    replayed: set[str] = field(default_factory=set)


def _unread_passages(workspace: Workspace, session_ids: Sequence[int]) -> Iterator[Passage]:
    planned = _Planned()
    for session_id in session_ids:
        if session := sessions.get(workspace.store, session_id):
            lines = lines_for_drafter(workspace, session)
            yield Passage(session, lines, _first_unread(workspace, session, lines, planned), len(lines))
            planned.identities.update(line.identity for line in lines)
            planned.origins.update(line.origin for line in lines)
            planned.replayed.update(line.origin for line in lines if session.may_replay)


def _first_unread(workspace: Workspace, session: Session, lines: list[Line], planned: _Planned) -> int:
    """A resumed session opens with its own earlier lines, and a fork with another session's."""
    read = unread.identities_read(workspace.store, session, (line.identity for line in lines))
    replayed = unread.origins_replayed(workspace.store, session, (line.origin for line in lines))
    planned_origins = planned.origins if session.may_replay else planned.replayed

    def is_read(line: Line) -> bool:
        is_a_copy = line.identity in read or line.identity in planned.identities
        return is_a_copy or line.origin in replayed or line.origin in planned_origins

    return next((at for at, line in enumerate(lines) if not is_read(line)), len(lines))
