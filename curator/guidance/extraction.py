"""Making a page of one section of a file."""

import posixpath
import re
from collections import Counter

from curator.guidance.index import GuidanceFile
from curator.markdown import links
from curator.markdown.document import Document, Section

_FEWEST_LINES = 10


def movable(document: Document) -> list[Section]:
    """The sections that can leave with no import ceasing to load, and no link within the file breaking."""
    found, all_links = [], list(links.links(document))
    uses = Counter(section.title for section in document.sections)
    imports = {link.line for link in all_links if link.kind == "import" and links.is_page(link.path)}
    anchors, inward = links.heading_anchors(document), [link for link in all_links if link.fragment and not link.path]
    for section in document.sections:
        lines = range(section.start, section.end)
        is_free = document.managed.isdisjoint(lines) and imports.isdisjoint(lines) and uses[section.title] == 1
        is_part = section.level > 1 or (section.level == 1 and section is not document.sections[1])
        # Its own heading stays behind, but a link to one of its subheadings would break.
        moved = {anchor for line, anchor in anchors.items() if line in lines[1:]}
        if is_part and is_free and not any(link.fragment in moved and link.line not in lines for link in inward):
            found.append(section)
    return found


def is_worth_a_page(section: Section) -> bool:
    is_a_step = section.level > 2 and re.match(r"\d+[.)] |Step ", section.title)
    return not is_a_step and section.end - section.start >= _FEWEST_LINES


def page_from(file: GuidanceFile, section: Section, target: str) -> str:
    """Its headings rise to the top level, and its links still lead where they did."""
    lines, inside = list(file.document.lines), range(section.start, section.end)
    for inner in file.document.sections:
        if inner.start in inside and inner.heading:
            lines[inner.start] = re.sub(rf"^#{{{section.level - 1}}}(?=#)", "", lines[inner.start])
    moved_anchors = {name for line, name in links.heading_anchors(file.document).items() if line in inside}
    for link in links.links(file.document):
        path, mark, fragment = link.destination.partition("#")
        if link.kind == "link" and not path.startswith("/") and (path or fragment not in moved_anchors):
            full = posixpath.join(posixpath.dirname(file.target), path) if path else file.target
            moved = posixpath.relpath(full, posixpath.dirname(target) or ".")
            if path.endswith("/"):
                moved += "/"
            lines[link.line] = links.redirected(lines[link.line], link.destination, moved + mark + fragment)
    newline = file.document.source.newline
    text = "".join(lines[section.start : section.end]).rstrip() + newline
    # A reference link needs its definition on the same page.
    outside = (lines[b.start].strip() for b in file.document.blocks if b.kind == "definition" and b.start not in inside)
    needed = [line + newline for line in outside if line.partition("]:")[0].lower() + "]" in text.lower()]
    return text + newline + "".join(needed) if needed else text
