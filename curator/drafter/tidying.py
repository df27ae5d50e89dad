"""`audit --semantic`: what to merge, cut or move in the guidance, which no pattern can see."""

from typing import NamedTuple

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.records import CLEANUP, Author, Proposal, Status, Strength
from curator.base.state_files import digest
from curator.base.text import one_line
from curator.drafter import calls, changes, instructions, replies
from curator.guidance import generators, routing
from curator.guidance.discovery import is_private
from curator.guidance.index import Guidance, GuidanceFile, Rule
from curator.guidance.plans import Request
from curator.hosts.registry import all_hosts
from curator.proposals import lifecycle
from curator.proposals.preview import preview
from curator.redaction.redact import holds_secret, redact
from curator.store import proposals
from curator.workspace import Workspace

_MOST_CHANGES = 12
# With less room than this, the start of a file tells nothing.
_SMALLEST_PART = 2_000


class Asked(NamedTuple):
    text: str
    files: list[GuidanceFile]
    # Those that did not fit, or not whole.
    left_out: list[str]


class Advice(NamedTuple):
    why: str
    # The lines that it rests on.
    lines: list[Rule]
    # None where a person has to choose.
    proposal: Proposal | None


def request(workspace: Workspace) -> Asked:
    workspace.require_folder()
    guidance = workspace.guidance
    parts = [instructions.opening("audit"), f"The docs folder is {guidance.layout.docs.rstrip('/')}/."]
    room, files, left_out = workspace.config["drafter.request_chars"] - sum(len(part) + 2 for part in parts), [], []
    for file in _loaded(guidance):
        size = f"{len(file.document.lines)} lines, of a budget of {guidance.layout.line_budget}"
        part = f"===== {file.target} ({size}) =====\n\n{redact(file.document.source.text)}"
        if len(part) + 2 > room:
            left_out.append(file.target)
            part = part[: room - 2].rpartition("\n")[0] if room > _SMALLEST_PART else ""
        if part:
            files.append(file)
            parts.append(part)
            room -= len(part) + 2
    if not files:
        raise CuratorError("There is no guidance here for the drafter to read.")
    return Asked("\n\n".join(parts), files, left_out)


def _loaded(guidance: Guidance) -> list[GuidanceFile]:
    """The team's own that hosts load unasked, the main file first."""
    main = routing.main_file(guidance)
    files = (file for file in guidance.files if file.kind in ("agents", "scoped") or _is_imported(guidance, file))
    own = (
        file
        for file in files
        if not is_private(guidance.root, file.target) and not generators.is_generated(guidance, file)
    )
    return sorted(own, key=lambda file: file.target != main)


def _is_imported(guidance: Guidance, file: GuidanceFile) -> bool:
    return file.kind == "page" and any(guidance.loading(host, file.target).is_dependable for host in all_hosts())


def ask(workspace: Workspace, asked: Asked) -> tuple[list[Advice], list[str]]:
    with calls.answered(workspace, asked.text, replies.CHANGE_SCHEMA) as (reply, call):
        if workspace.drop_stale_guidance():  # a file may have changed while the drafter read
            asked = request(workspace)
        advice, dropped = take_reply(workspace, asked, reply)
        call.lessons = sum(each.proposal is not None for each in advice)
    return advice, dropped


def take_reply(workspace: Workspace, asked: Asked, reply: str) -> tuple[list[Advice], list[str]]:
    """Also returns a sentence for each change that was dropped."""
    advice, dropped = list[Advice](), list[str]()
    for number, change in enumerate(replies.changes_in(reply)[:_MOST_CHANGES], 1):
        try:
            lines = changes.lines_quoted(asked.files, change.quotes)
            why = one_line(change.why, 300) or "These lines say the same, or cannot all hold."
            is_undecided = not change.text or len({line.target for line in lines}) > 1
            if change.kind == "contradiction" and is_undecided and len(lines) > 1:
                advice.append(Advice(why, lines, None))
            elif proposal := _queued(workspace, changes.request_for(workspace.guidance, change, lines), why, lines):
                advice.append(Advice(why, lines, proposal))
        except CuratorError as error:
            dropped.append(f"The drafter's change {number} did not fit the guidance. {error}")
    return advice, dropped


def _queued(workspace: Workspace, fix: Request, why: str, lines: list[Rule]) -> Proposal | None:
    """None if the user has rejected a change of the same lines."""
    store, now = workspace.store, clock.now()
    key = digest(CLEANUP, Author.DRAFTER, *sorted(line.text for line in lines))
    proposal = Proposal(
        workspace.project.id, CLEANUP, fix.text, key=key, action=fix.action, first_seen=now, last_seen=now
    )
    proposal.target, proposal.section, proposal.replaces = fix.target, fix.section, fix.replaces
    proposal.steps, proposal.worded_by = [step.as_a_step for step in fix.steps], Author.DRAFTER
    proposal.note = f"{why} It rests on {', '.join(f'{line.target}:{line.line}' for line in lines)}."
    proposal.strength, proposal.cues = Strength.BORDERLINE, ["audit_semantic"]
    if any(holds_secret(step.text) for step in fix.steps):
        raise CuratorError("It would store a secret.")
    preview(workspace, proposal)
    with store.transaction():
        for known in proposals.with_key(store, proposal.project, key):
            if known.status == Status.REJECTED:
                return None
            if known.status == Status.PENDING and known.steps == proposal.steps:
                return known
            if known.status == Status.PENDING:
                lifecycle.withdraw(store, known)
        lifecycle.add(workspace, proposal)
    return proposal
