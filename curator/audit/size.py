"""A main file that has outgrown its budget."""

import re
from collections.abc import Iterator

from curator.audit.finding import Finding, FindingKind
from curator.base.records import Edit
from curator.guidance import routing
from curator.guidance.index import Guidance, GuidanceFile
from curator.guidance.planning import Request
from curator.markdown import links
from curator.markdown.document import Section

_FEWEST_LINES = 10
_LINES_LEFT_BEHIND = 4
# What every session needs stays in the file that every session loads.
_EVERYDAY = re.compile(r"command|convention|rule|critical|important|quick|boundar", re.IGNORECASE)


def over_budget(guidance: Guidance) -> Iterator[Finding]:
    if not guidance.files or guidance.layout.root_file in guidance.problems:
        return
    main = guidance.open(routing.main_file(guidance))
    lines, budget = len(main.document.lines), guidance.layout.line_budget
    if lines <= budget:
        return
    message = f"It has {lines} lines, and its budget is {budget}."
    section = max(_movable(main), key=lambda section: _fitness(main, section, lines - budget), default=None)
    if section is None:
        yield Finding(FindingKind.SIZE, main.target, budget + 1, message, "")
        return
    name = re.sub(r"\W+", "-", section.title.lower()).strip("-")[:50] or "details"
    names = (f"{guidance.layout.docs.rstrip('/')}/{name}{suffix}.md" for suffix in ("", "-guide", *range(2, 99)))
    page = next(each for each in names if not (guidance.root / each).exists())
    text = f'Move the section "{section.title}" to {page}, and leave a link.'
    fix = Request(text, page, "", section.title, Edit.EXTRACT)
    message += f' The section "{section.title}" has {section.end - section.start}.'
    yield Finding(FindingKind.SIZE, main.target, section.start + 1, message, section.title, fix)


def _movable(main: GuidanceFile) -> Iterator[Section]:
    document = main.document
    titles = [section.title for section in document.sections]
    imports = {link.line for link in links.links(document) if link.kind == "import" and links.is_page(link.path)}
    anchors = links.heading_anchors(document)
    inward = [link for link in links.links(document) if link.fragment and not link.path]
    for section in document.sections:
        lines = range(section.start, section.end)
        is_free = document.managed.isdisjoint(lines) and imports.isdisjoint(lines) and titles.count(section.title) == 1
        is_part = section.level > 1 or (section.level == 1 and section is not document.sections[1])
        # Its own heading stays behind, but a link to one of its subheadings would break.
        moved = {anchor for line, anchor in anchors.items() if line in lines[1:]}
        is_linked = any(link.fragment in moved and link.line not in lines for link in inward)
        is_a_step = section.level > 2 and re.match(r"\d+[.)] |Step ", section.title)
        if is_part and not is_a_step and len(lines) >= _FEWEST_LINES and is_free and not is_linked:
            yield section


def _fitness(main: GuidanceFile, section: Section, excess: int) -> tuple[int, float]:
    """One that is enough by itself comes first, and the deepest of those. Failing that, the largest."""
    saved = section.end - section.start - _LINES_LEFT_BEHIND
    within = [each for each in main.document.sections if section.start <= each.start < section.end]
    is_everyday = any(_EVERYDAY.search(each.title) for each in within)
    if saved >= excess and not is_everyday:
        return section.level, saved
    return 0, saved * (0.1 if is_everyday else 1)
