"""What a document points to: links and `@` imports."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import unquote

from curator.base.gate import PAGE_SUFFIXES
from curator.markdown.document import Document
from curator.markdown.inline import CODE_SPAN, COMMENT, IMPORT, LINK, LINK_DEFINITION, blanked, code_spans

_EXTERNAL = re.compile(r"[a-zA-Z][\w+.-]{0,30}:|//|www\.")
# Most lines have none of these, and are passed quickly.
_MAY_POINT = re.compile("|".join(map(re.escape, ("[", "@", *PAGE_SUFFIXES))), re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Link:
    # "name" is a page named in a code span.
    kind: Literal["link", "import", "name"]
    line: int
    label: str
    # As written, with any #fragment.
    destination: str

    @property
    def path(self) -> str:
        return unquote(self.written_path.partition("?")[0])

    @property
    def written_path(self) -> str:
        """Editors open `tax.py:120` at that line."""
        return re.sub(r"(?::\d+(?:-\d+)?){1,2}$", "", self.destination.partition("#")[0])

    @property
    def fragment(self) -> str:
        return unquote(self.destination.partition("#")[2])

    def candidates(self, target: str) -> list[str]:
        """What it may mean, relative to the checkout: beside the file that holds it, or else from the top."""
        folders = [""] if self.path.startswith("/") else [posixpath.dirname(target), ""]
        paths = (posixpath.normpath(posixpath.join(folder, self.path.lstrip("/"))) for folder in folders)
        return list(dict.fromkeys(paths))


def is_page(name: str) -> bool:
    return name.lower().endswith(PAGE_SUFFIXES)


@lru_cache(maxsize=512)
def links(document: Document) -> list[Link]:
    """Those that stay on this machine, outside code blocks and comments."""
    found: list[Link] = []
    for block in document.blocks:
        if block.kind in ("paragraph", "heading", "tr", "definition"):
            found += _links_in("".join(document.lines[block.start : block.end]), block.start, block.kind)
    return [link for link in found if not _EXTERNAL.match(link.destination)]


def redirected(line: str, old: str, new: str) -> str:
    """`line` with its first link to `old` leading to `new`. The link may have opened on an earlier line."""
    written = re.compile(rf"(\]\( ?<?|\]:\s+<?){re.escape(old)}(?=[\s>)]|$)")
    return written.sub(lambda match: match[1] + new, line, count=1)


def heading_anchors(document: Document) -> dict[int, str]:
    """By the heading's line, as GitHub makes them."""
    found: dict[int, str] = {}
    seen: Counter[str] = Counter()
    for heading in (block for block in document.blocks if block.kind == "heading"):
        labels = LINK.sub(r"\1", LINK.sub(r"\1", heading.text[:400]))  # a badge is an image inside a link
        title = re.sub(r"<[^<>]*>(?![^`]*`)", "", labels)
        slug = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
        found[heading.start] = f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
    return found


def _links_in(text: str, first: int, kind: str) -> Iterator[Link]:
    if not _MAY_POINT.search(text):
        return
    masked = blanked(COMMENT, blanked(CODE_SPAN, text))
    line, position = first, 0
    matches = [*(LINK_DEFINITION if kind == "definition" else LINK).finditer(masked), *IMPORT.finditer(masked)]
    for match in sorted([*matches, *CODE_SPAN.finditer(text)], key=lambda match: match.start()):
        line += len(re.findall(r"\r\n?|\n", text[position : match.start()]))
        position = match.start()
        if match.re is IMPORT:
            yield Link("import", line, "", match[1])
        elif match.re is not CODE_SPAN:
            destination = match[2].strip("<>").removeprefix("mdc:")  # Cursor's way to write a path from the top
            yield Link("link", line, text[match.start(1) : match.end(1)], destination)
        else:
            name = code_spans(match[0])[0].removeprefix("@")
            if is_page(name) and " " not in name:
                yield Link("name", line, "", name)
