"""Links to headings that are not there."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from curator.audit import passages
from curator.audit.finding import Finding, FindingKind
from curator.audit.passages import Passage, line_of, with_links
from curator.base.errors import CuratorError
from curator.guidance.index import Guidance, GuidanceFile
from curator.markdown import links

_HTML_ANCHOR = re.compile(r"""(?:\b(?:id|name)=["']|\{ ?#)([^"'}\s]{1,200}+)""")
_INCLUDES = re.compile(rb"^(?:--8<--|::: \w+\.|\{%|import .{1,200}\.mdx?['\"])", re.MULTILINE)
_NOT_A_HEADING = re.compile(r"L\d.*|top|readme|\d+|:~:.*|.*[<>{}$].*")


def broken_anchors(guidance: Guidance, file: GuidanceFile, found: list[Passage]) -> Iterator[Finding]:
    for passage, link in with_links(file, found):
        if link.kind != "link" or not link.fragment or _NOT_A_HEADING.fullmatch(link.fragment):
            continue
        page = _page_of(guidance, file, link)
        if page is None or _bare(link.fragment.removeprefix("user-content-")) in _bare_anchors(page):
            continue
        near = _near(link, list(links.heading_anchors(page.document).values()))
        path = link.destination.partition("#")[0]
        new = f"{path}#{near}" if near else path
        old = link.destination
        fix = passages.corrected(passage, old, new) if new else passages.line_removed(passage, old)
        message = f"{page.target} has no heading `#{link.fragment}`" + (f"; it has `#{near}`." if near else ".")
        yield Finding(
            FindingKind.ANCHOR, file.target, line_of(passage, link.destination), message, passage.text, fix, subject=old
        )


def _near(link: links.Link, anchors: list[str]) -> str:
    wanted = link.fragment.lower()
    longer = [anchor for anchor in anchors if set(wanted.split("-")) <= set(anchor.split("-"))]
    labelled = [anchor for anchor in anchors if _bare(anchor) == _bare(link.label)]
    choices = (get_close_matches(wanted, anchors, 1, 0.7), longer, labelled[:1])
    return next((found[0] for found in choices if len(found) == 1), "")


def _page_of(guidance: Guidance, file: GuidanceFile, link: links.Link) -> GuidanceFile | None:
    try:
        page = guidance.open(link.candidates(file.target)[0]) if link.path else file
    except CuratorError:
        return None
    # A site generator may fill a page from elsewhere.
    return page if page.content and not _INCLUDES.search(page.content) else None


@lru_cache(maxsize=64)
def _bare_anchors(page: GuidanceFile) -> frozenset[str]:
    named = _HTML_ANCHOR.findall(page.document.source.text)
    return frozenset(map(_bare, [*named, *links.heading_anchors(page.document).values()]))


def _bare(anchor: str) -> str:
    """Renderers differ in what they make of punctuation."""
    return re.sub(r"[\W_]", "", anchor.lower())
