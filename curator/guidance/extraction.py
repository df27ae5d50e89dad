"""A section of one file as a page of its own."""

import posixpath
import re

from curator.guidance.index import GuidanceFile
from curator.markdown import links
from curator.markdown.document import Section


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
