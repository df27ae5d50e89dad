"""From a change that the drafter asks of the guidance to an edit. One that might alter a rule's meaning is refused."""

from collections.abc import Iterator
from dataclasses import replace

from curator.base.errors import CuratorError
from curator.base.records import Edit
from curator.base.text import counted, one_line
from curator.drafter import quoting
from curator.drafter.replies import Change
from curator.guidance import cautions, extraction, headings, routing, spans
from curator.guidance.index import Guidance, GuidanceFile, Rule
from curator.guidance.plans import Request
from curator.hosts.registry import all_hosts
from curator.markdown import inline, links
from curator.markdown.blocks import Block
from curator.markdown.document import Document, item_of
from curator.markdown.items import without_imports
from curator.redaction.redact import holds_secret

_MOST_LINES = 8


def lines_quoted(files: list[GuidanceFile], quotes: list[str]) -> list[Rule]:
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


def request_for(guidance: Guidance, change: Change, lines: list[Rule]) -> Request:
    file = guidance.open(lines[0].target)
    if any(line.target != file.target for line in lines):
        raise CuratorError("Its lines are in different files, which different agents or folders may load.")
    if change.kind in ("cut", "move") and not _is_over_budget(guidance, file):
        raise CuratorError(f"{file.target} is within its budget.")
    kinds = {_leaf(file.document, line).kind for line in lines}
    if change.kind == "move" and kinds == {"heading"} and len(lines) == 1:
        text, steps = _section_moved(file, lines[0], _page(guidance, change.file))
    elif kinds != {"paragraph"}:
        raise CuratorError("Only list items and sentences are merged, cut or moved.")
    elif change.kind == "move":
        text, steps = _rules_moved(guidance, file, lines, _page(guidance, change.file))
    elif change.kind == "cut":
        text, steps = f"Cut {counted(len(lines), 'rule')}: {one_line(lines[0].text, 80)}", _removals(file, lines)
        steps += [_step(file.document, heading, Edit.REMOVE) for heading in _emptied(file.document, lines)]
    else:
        text, steps = _merged(file, lines, change.text)
    return Request(text, file.target, action=Edit.SEVERAL, steps=tuple(steps))


def _is_over_budget(guidance: Guidance, file: GuidanceFile) -> bool:
    is_cut = any(cautions.is_cut(guidance, host, file.target, len(file.content or b"")) for host in all_hosts())
    return is_cut or len(file.document.lines) > guidance.layout.line_budget


def _section_moved(file: GuidanceFile, heading: Rule, page: str) -> tuple[str, list[Request]]:
    section = file.document.section_at(heading.line - 1)
    if not extraction.is_worth_a_page(section):
        raise CuratorError(f"The section at line {heading.line} is too short for a page, or is one step of several.")
    title = section.title
    text = f'Move the section "{title}" to {page}, and leave a link.'
    return text, [Request(text, page, "", title, Edit.EXTRACT, source=file.target)]


def _rules_moved(guidance: Guidance, file: GuidanceFile, lines: list[Rule], page: str) -> tuple[str, list[Request]]:
    document, added = file.document, []
    linked = {link.line for link in links.links(document)}
    for line in lines:
        leaf, span = _leaf(document, line), _span(document, line)
        block = item_of(leaf) or leaf
        is_free = spans.is_whole(document, span) and not block.parent and not _lead_of(document, leaf)
        if not is_free or file.target != routing.main_file(guidance) or linked & set(range(block.start, block.end)):
            raise CuratorError(f"Line {line.line} takes its sense from where it stands. Its whole section could move.")
        added.append(Request("\n".join(filter(None, (line.text, spans.details_under(document, span)))), page))
    text = f"Move {counted(len(lines), 'rule')} to {page}: {one_line(lines[0].text, 80)}"
    return text, [*added, *_removals(file, lines, keeps_details=True)]


def _merged(file: GuidanceFile, lines: list[Rule], text: str) -> tuple[str, list[Request]]:
    first, *others = lines
    if not text or any(quoting.names_not_in(" ".join(line.text for line in lines), text)):
        raise CuratorError("It has no wording, or names what its lines do not.")
    if _is_a_ban(file.document, first):
        raise CuratorError(f"Line {first.line} is in a list of what not to do.")
    wording = without_imports(text, but=inline.imports(first.text))
    step = replace(_step(file.document, first, Edit.REWRITE), text=wording)
    return f"Make one rule of {len(lines)}: {text}" if others else text, [step, *_removals(file, others, kept=first)]


def _removals(
    file: GuidanceFile, lines: list[Rule], keeps_details: bool = False, kept: Rule | None = None
) -> list[Request]:
    """Nothing that leans on a line may stay behind, or go unquoted."""
    document = file.document
    quoted = [_span(document, line) for line in (*lines, *filter(None, [kept]))]
    for line in lines:
        leaf, span = _leaf(document, line), _span(document, line)
        item = item_of(leaf)
        under = range(leaf.end, item.end) if item and not keeps_details and spans.is_whole(document, span) else ()
        has_details = any(not document.is_blank(at) and all(each.line != at + 1 for each in lines) for at in under)
        opens_a_list = line.text.rstrip("*_").endswith((":", "：")) and not item
        last = document.span_of(leaf)[1] - 1
        is_followed = not any(start <= last <= end for start, end in quoted)
        is_numbered = item and not item.is_bullet
        if has_details or opens_a_list or is_followed or is_numbered or _is_a_ban(document, line):
            raise CuratorError(f"Other lines lean on line {line.line}, or it is a ban.")
    return [_step(document, line, Edit.REMOVE) for line in lines]


def _emptied(document: Document, lines: list[Rule]) -> Iterator[Rule]:
    """The headings that would be left with nothing under them."""
    whole = [_leaf(document, line) for line in lines if spans.is_whole(document, _span(document, line))]
    for section in dict.fromkeys(document.section_at(line.line - 1) for line in lines):
        under = document.leaves[section.heading.end : section.end] if section.heading else []
        if section.level > 1 and all(leaf is None or leaf in whole for leaf in under):
            yield Rule(lines[0].target, section.start + 1, section.title, section.name)


def _step(document: Document, line: Rule, action: Edit) -> Request:
    occurrence = spans.occurrence_at(document, line.text, line.line)
    return Request("", line.target, line.section, line.text, action, occurrence=occurrence)


def _span(document: Document, line: Rule) -> inline.Span:
    return spans.find(document, line.text)[spans.occurrence_at(document, line.text, line.line)]


def _leaf(document: Document, line: Rule) -> Block:
    if leaf := document.leaves[line.line - 1]:
        return leaf
    raise CuratorError("Only list items and sentences are merged, cut or moved.")


def _lead_of(document: Document, leaf: Block) -> str:
    """The paragraph that introduces its list."""
    above = [
        block
        for block in document.section_at(leaf.start).body
        if block.start < leaf.start and block.kind != "list_item"
    ]
    return above[-1].text if item_of(leaf) and above and above[-1].text.rstrip("*_ ").endswith((":", "：")) else ""


def _is_a_ban(document: Document, line: Rule) -> bool:
    """By its place, and not by its own words."""
    return headings.forbids(line.section) or headings.forbids(_lead_of(document, _leaf(document, line)))


def _page(guidance: Guidance, name: str) -> str:
    page = guidance.open(name)
    if page.kind != "page" or not page.target.startswith(f"{guidance.layout.docs.rstrip('/')}/"):
        raise CuratorError("Only a page in the docs folder takes what is moved.")
    return page.target
