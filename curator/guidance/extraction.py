"""A section of one file as a page of its own."""

import posixpath
import re

from curator.guidance import links
from curator.guidance.document import Section
from curator.guidance.library import GuidanceFile


def page_from(file: GuidanceFile, section: Section, target: str) -> str:
    """Its headings rise to the top level, and its links still lead where they did."""
    lines = list(file.document.lines)
    for inner in file.document.sections:
        if section.start <= inner.start < section.end and inner.heading:
            lines[inner.start] = re.sub(rf"^#{{{section.level - 1}}}(?=#)", "", lines[inner.start])
    for link in links.links(file.document):
        if section.start <= link.line < section.end and link.kind == "link" and not link.path.startswith("/"):
            path, mark, fragment = link.destination.partition("#")
            full = posixpath.join(posixpath.dirname(file.target), path) if path else file.target
            moved = posixpath.relpath(full, posixpath.dirname(target) or ".") + mark + fragment
            lines[link.line] = lines[link.line].replace(f"]({link.destination}", f"]({moved}", 1)
    return "".join(lines[section.start : section.end]).rstrip() + file.document.source.newline
