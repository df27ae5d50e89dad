"""What a request shows besides its sessions: the guidance, the pending lessons and the user's latest decisions."""

import json
from collections.abc import Collection, Iterator
from itertools import accumulate

from curator.base.records import CLEANUP, GUARD, Decision, Proposal, Status, Verdict
from curator.base.text import counted, one_line
from curator.drafter.guidance_excerpts import GuidanceExcerpts
from curator.drafter.relevance import most_relevant, words_in
from curator.proposals import rescoring
from curator.redaction.redact import redact
from curator.store import decisions, proposals
from curator.team import files as team_files
from curator.workspace import Workspace

# Of the room that the instructions leave.
_GUIDANCE_SHARE, _PENDING_SHARE, _DECISIONS_SHARE, _TEAM_SHARE = 0.33, 0.08, 0.06, 0.06
_DECISIONS_SHOWN = 30
_RULE_CHARS = 300
_HEADINGS = ("# The guidance", "# Pending lessons", "# The user's latest decisions")
TEAM_HEADING = (
    "# Teammates' lessons\n\n"
    "These are from other people's sessions, so they are no evidence. One that the sessions below show too has come up "
    "more than once: give it in the same words. One that a teammate rejected needs stronger evidence."
)
_UNCHECKED = " (a pattern's guess, usually wrong; dropped unless you give it too)"


class Context:
    def __init__(self, workspace: Workspace, room: int, only_pending: Collection[str] | None = None) -> None:
        store, project = workspace.store, workspace.project.id
        self._guidance = GuidanceExcerpts(workspace.guidance)
        waiting = proposals.with_status(store, project, Status.PENDING)
        lessons = [each for each in waiting if _may_be_shown(workspace, each)]
        self.pending = [each for each in lessons if only_pending is None or each.id in only_pending]
        self._pending_lines = [_pending_line(workspace, each) for each in self.pending]
        self._decided = _newest_within(list(_decision_lines(workspace)), int(room * _DECISIONS_SHARE))
        self._team_lines, self._team_room = _team_lines(workspace), int(room * _TEAM_SHARE)
        self._guidance_room, self._pending_room = int(room * _GUIDANCE_SHARE), int(room * _PENDING_SHARE)

    @property
    def most_chars(self) -> int:
        pending = min(self._pending_room, sum(len(line) + 1 for line in self._pending_lines))
        frame = sum(len(heading) + len("\n\n(none)\n\n") for heading in _HEADINGS)
        team = min(self._team_room, sum(len(line) + 1 for line in self._team_lines))
        frame += team and team + len(TEAM_HEADING) + len("\n\n") * 2
        return frame + min(self._guidance_room, self._guidance.chars) + pending + len(self._decided)

    def text(self, about: str) -> str:
        """What is too large to show whole is cut to what bears on `about`."""
        wanted = words_in(about)
        pending = [self._pending_lines[at] for at in most_relevant(self._pending_lines, wanted, self._pending_room)]
        bodies = (self._guidance.text(wanted, self._guidance_room), "\n".join(pending), self._decided)
        parts = [f"{heading}\n\n{body or '(none)'}" for heading, body in zip(_HEADINGS, bodies, strict=True)]
        if team := [self._team_lines[at] for at in most_relevant(self._team_lines, wanted, self._team_room)]:
            parts += [TEAM_HEADING, "\n".join(team)]
        return "\n\n".join(parts)


def quoted(text: str) -> str:
    return json.dumps(one_line(redact(text), _RULE_CHARS), ensure_ascii=False)


def _may_be_shown(workspace: Workspace, proposal: Proposal) -> bool:
    """An agent's note is its prose, which is sent only with the user's consent."""
    is_withheld = not workspace.config.reads_prose and rescoring.holds_a_note(workspace.store, proposal)
    return proposal.kind not in (CLEANUP, GUARD) and not is_withheld


def _pending_line(workspace: Workspace, proposal: Proposal) -> str:
    return f"{proposal.id}{_UNCHECKED * rescoring.is_offline(workspace.store, proposal)}: {quoted(proposal.shown_text)}"


def _team_lines(workspace: Workspace) -> list[str]:
    """They name nobody."""
    holders: dict[str, list[team_files.Shared]] = {}
    for member in team_files.read(workspace.root).members:
        for text, lesson in {each.text: each for each in member.lessons}.items():
            holders.setdefault(text, []).append(lesson)
    lines = []
    for text, held in holders.items():
        verdicts = sorted({f"{each.verdict}{each.reason.phrase}" for each in held if each.verdict != Status.PENDING})
        seen = f"seen by {counted(len(held), 'teammate')} in {counted(sum(each.sessions for each in held), 'session')}"
        lines.append(f"{', '.join([seen, *verdicts])}: {quoted(text)}")
    return lines


def _decision_lines(workspace: Workspace) -> Iterator[str]:
    """Newest first."""
    latest = decisions.active(workspace.store, workspace.project.id, 4 * _DECISIONS_SHOWN)
    made = [each for each in latest if not each.automatic and not each.is_combination]
    lessons = proposals.several(workspace.store, [each.proposal for each in made])
    for decision in [each for each in made if _may_be_shown(workspace, lessons[each.proposal])][:_DECISIONS_SHOWN]:
        yield _decision_line(decision, lessons[decision.proposal])


def _decision_line(decision: Decision, proposal: Proposal) -> str:
    if decision.action == Verdict.REJECTED:
        return f"rejected{decision.reason.phrase}: {quoted(decision.text)}"
    if decision.action == Verdict.EDITED:
        return f"edited {quoted(proposal.text)} and accepted it as {quoted(decision.text)}"
    done = {Verdict.KEPT: "kept out of the guidance, in memory", Verdict.MERGED: "merged into an existing line"}
    return f"{done.get(decision.action, 'accepted')}: {quoted(decision.text)}"


def _newest_within(lines: list[str], room: int) -> str:
    ends = accumulate(len(line) + 1 for line in lines)
    return "\n".join(line for line, end in zip(lines, ends, strict=True) if end <= room)
