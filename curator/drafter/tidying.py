"""`audit --semantic`: what to merge, cut or move in the guidance, which no pattern can see."""

from collections.abc import Iterator
from typing import NamedTuple

from curator.base import clock
from curator.base.errors import CuratorError
from curator.base.records import CLEANUP, Author, Edit, Proposal, Status, Strength
from curator.base.state_files import digest
from curator.base.text import counted, one_line
from curator.drafter import calls, instructions, quoting, replies
from curator.drafter.replies import Change
from curator.guidance import generators, routing, spans
from curator.guidance.index import Guidance, GuidanceFile, Rule
from curator.guidance.planning import Request
from curator.hosts.registry import all_hosts
from curator.markdown import inline
from curator.markdown.items import without_imports
from curator.proposals import lifecycle
from curator.proposals.preview import preview
from curator.redaction.redact import holds_secret, redact
from curator.store import proposals
from curator.workspace import Workspace

_MOST_CHANGES, _MOST_LINES = 12, 8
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
    own = (file for file in files if ".local." not in file.target and not generators.is_generated(guidance, file))
    return sorted(own, key=lambda file: file.target != main)


def _is_imported(guidance: Guidance, file: GuidanceFile) -> bool:
    return file.kind == "page" and any(guidance.loading(host, file.target).is_dependable for host in all_hosts())


def ask(workspace: Workspace, asked: Asked) -> tuple[list[Advice], int]:
    with calls.answered(workspace, asked.text, replies.CHANGE_SCHEMA) as (reply, call):
        workspace.follow_guidance()
        advice, dropped = take_reply(workspace, reply)
        call.lessons = sum(each.proposal is not None for each in advice)
    return advice, dropped


def take_reply(workspace: Workspace, reply: str) -> tuple[list[Advice], int]:
    """Also returns how many changes were dropped, for quoting what is not there or for being unwritable."""
    changes, files = replies.changes_in(reply)[:_MOST_CHANGES], request(workspace).files
    advice, dropped = list[Advice](), 0
    for change in changes:
        try:
            lines = _lines_quoted(files, change.quotes)
            why = one_line(change.why, 300) or "These lines say the same, or cannot all hold."
            if change.kind == "contradiction" and not change.text and len(lines) > 1:
                advice.append(Advice(why, lines, None))
            elif proposal := _queued(workspace, _request_for(workspace.guidance, change, lines), why, lines):
                advice.append(Advice(why, lines, proposal))
        except CuratorError:
            dropped += 1
    return advice, dropped


def _lines_quoted(files: list[GuidanceFile], quotes: list[str]) -> list[Rule]:
    """Each is widened to whole sentences. Words that are quoted twice mean their first two places."""
    lines: list[Rule] = []
    for quote in quotes:
        places = list(_places_of(files, quote))
        whole = [rule for rule in places if rule.text.rstrip(".") == inline.flat(quote).lstrip("# ").rstrip(".")]
        fresh = [rule for rule in whole or places if rule not in lines]
        if not fresh or holds_secret(fresh[0].text) or (not whole and len(places) > 1):
            raise CuratorError("It quotes what the guidance does not say, or not in one place.")
        lines.append(fresh[0])
    if not 0 < len(lines) <= _MOST_LINES:
        raise CuratorError("It is no small change.")
    return lines


def _places_of(files: list[GuidanceFile], quote: str) -> Iterator[Rule]:
    for file in files:
        document = file.document
        for span in spans.find(document, quote.lstrip("# ")):
            start, end = spans.sentences_around(document, span)
            line = document.line_at(start)
            if quote.startswith("#") and document.section_at(line).start != line:
                continue
            text = inline.flat(document.source.text[start:end])
            yield Rule(file.target, line + 1, text, document.section_at(line).name)


def _request_for(guidance: Guidance, change: Change, lines: list[Rule]) -> Request:
    first, kinds = lines[0], [_kind_of_block(guidance, line) for line in lines]
    removals = [Request("", line.target, line.section, line.text, Edit.REMOVE) for line in lines]
    if change.kind == "move" and kinds == ["heading"]:
        page, section = _page(guidance, change.file), guidance.open(first.target).document.section_at(first.line - 1)
        text = f'Move the section "{section.title}" to {page}, and leave a link.'
        step = Request(text, page, "", section.title, Edit.EXTRACT, source=first.target)
        return Request(text, first.target, action=Edit.SEVERAL, steps=(step,))
    if set(kinds) != {"paragraph"}:
        raise CuratorError("Only list items and sentences are merged, cut or moved.")
    if change.kind == "move":
        page = _page(guidance, change.file)
        text = f"Move {counted(len(lines), 'rule')} to {page}: {one_line(first.text, 80)}"
        steps = [*(Request(_with_details(guidance, line), page) for line in lines), *removals]
    elif change.kind == "cut":
        text, steps = f"Cut {counted(len(lines), 'rule')}: {one_line(first.text, 80)}", removals
    elif change.text and not any(quoting.names_not_in(" ".join(line.text for line in lines), change.text)):
        merged = Request(
            without_imports(change.text, but=inline.imports(first.text)),
            first.target,
            first.section,
            first.text,
            Edit.REWRITE,
        )
        if len(lines) == 1:
            return merged
        if any(_with_details(guidance, line) != line.text for line in lines[1:]):
            raise CuratorError("What stands under a rule would go with it.")
        text, steps = f"Make one rule of {len(lines)}: {change.text}", [*removals[1:], merged]
    else:
        raise CuratorError("It has no wording, or names what its lines do not.")
    return Request(text, first.target, action=Edit.SEVERAL, steps=tuple(steps))


def _kind_of_block(guidance: Guidance, line: Rule) -> str:
    leaf = guidance.open(line.target).document.leaves[line.line - 1]
    return leaf.kind if leaf else ""


def _with_details(guidance: Guidance, line: Rule) -> str:
    document = guidance.open(line.target).document
    span = min(spans.find(document, line.text), key=lambda span: abs(document.line_at(span[0]) + 1 - line.line))
    return "\n".join(filter(None, (line.text, spans.details_under(document, span))))


def _page(guidance: Guidance, name: str) -> str:
    page = guidance.open(name)
    if page.kind != "page" or not page.target.startswith(f"{guidance.layout.docs.rstrip('/')}/"):
        raise CuratorError("Only a page in the docs folder takes what is moved.")
    return page.target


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
            if known.status in (Status.PENDING, Status.REJECTED):
                return known if known.status == Status.PENDING else None
        lifecycle.add(workspace, proposal)
    return proposal
