"""What a document points to: links and `@` imports."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import unquote

from curator.markdown.document import Document
from curator.markdown.inline import CODE_SPAN, blanked, code_spans

PAGE_SUFFIXES = (".md", ".markdown", ".mdx", ".mdc")

_DESTINATION = r"<([^<>\n]{1,400}+)>|((?:[^\s()<]|\([^\s()]{0,100}+\)){1,400}+)"
_LINK = re.compile(
    rf"(?<!\\)\[((?:[^\[\]]|\[[^\[\]]{{0,100}}+\]){{0,300}}+)\]\( ?(?:{_DESTINATION})(?: [\"'][^)]{{0,200}}+| )?\)"
)
_DEFINITION = re.compile(rf"\s{{0,3}}\[([^\]^]{{1,300}}+)\]:\s++(?:{_DESTINATION})")
_IMPORT = re.compile(r"(?<![^\s(])@([\w.~/][\w./-]{0,300}+)")
_EXTERNAL = re.compile(r"[a-zA-Z][\w+.-]{0,30}:|//|www\.")
_COMMENT = re.compile(r"<!--[^<>]{0,1000}+>")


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
        return unquote(self.destination.partition("#")[0].partition("?")[0])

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


def heading_anchors(document: Document) -> dict[int, str]:
    """By the heading's line, as GitHub makes them."""
    found: dict[int, str] = {}
    seen: Counter[str] = Counter()
    for heading in (block for block in document.blocks if block.kind == "heading"):
        title = re.sub(r"\]\([^)]*\)|<[^<>]*>(?![^`]*`)", "", heading.text[:400])
        slug = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
        found[heading.start] = f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
    return found


def _links_in(text: str, first: int, kind: str) -> Iterator[Link]:
    masked = blanked(_COMMENT, blanked(CODE_SPAN, text))
    line, position = first, 0
    matches = [*(_DEFINITION if kind == "definition" else _LINK).finditer(masked), *_IMPORT.finditer(masked)]
    for match in sorted([*matches, *CODE_SPAN.finditer(text)], key=lambda match: match.start()):
        line += len(re.findall(r"\r\n?|\n", text[position : match.start()]))
        position = match.start()
        if match.re is _IMPORT:
            yield Link("import", line, "", match[1].rstrip("."))
        elif match.re is not CODE_SPAN:
            yield Link("link", line, text[match.start(1) : match.end(1)], match[2] or match[3])
        elif is_page(name := code_spans(match[0])[0].removeprefix("@")) and " " not in name:
            yield Link("name", line, "", name)
