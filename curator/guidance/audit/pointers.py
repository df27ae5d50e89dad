"""Paths, links, anchors and imports that lead nowhere."""

import posixpath
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from curator.errors import CuratorError
from curator.guidance import discovery, links, references
from curator.guidance.audit.finding import Finding, Kind
from curator.guidance.audit.passages import Passage, passage_of
from curator.guidance.audit.tree import Tree
from curator.guidance.library import Guidance, GuidanceFile
from curator.guidance.links import Link

# The passage speaks of a file that is yet to be made, may be absent, or lies in another project.
_NEED_NOT_EXIST = re.compile(
    r"\b(?:creat\w+|add|adds|adding|new|generat\w+|writ\w+ to|writes?|written|outputs?|produces?|saved?|saves|emits?|"
    r"stored?|if|optional\w*|when present|will be|would|may|might|upstream|external|their|user's|your|consumer|"
    r"downstream|scaffold\w*|install\w* (?:in|to|at)|runtime|or)\b|→|->",
    re.IGNORECASE,
)
_BARE_FILE = re.compile(r"[A-Za-z_][\w.-]*\.[a-z]{1,5}")
_HTML_ANCHOR = re.compile(r"""(?:\b(?:id|name)=["']|\{#)([^"'}\s]{1,200}+)""")


class _Pointer(NamedTuple):
    kind: Kind
    passage: Passage
    # As written, and what it may mean from the top of the checkout.
    written: str
    candidates: list[str]


def stale_pointers(guidance: Guidance, tree: Tree, read: dict[GuidanceFile, list[Passage]]) -> Iterator[Finding]:
    pointers = [pointer for file, found in read.items() for pointer in _pointers(file, found)]
    missing = [pointer for pointer in pointers if not _leads_somewhere(pointer, tree)]
    paths = [path for pointer in missing for path in pointer.candidates]
    ignored = tree.ignored(paths) if paths else set()
    tree.look_up(set(paths) - ignored)
    for pointer in missing:
        if ignored.isdisjoint(pointer.candidates) and _should_exist(pointer, tree):
            yield _finding(pointer, tree)
    for file, found in read.items():
        yield from _broken_anchors(guidance, file, found)


def _pointers(file: GuidanceFile, found: list[Passage]) -> Iterator[_Pointer]:
    folders = dict.fromkeys((posixpath.dirname(file.target), discovery.folder_of(file.target), ""))
    for passage in found:
        for span in passage.commands:
            bare = [span] if passage.block.kind != "fence" and _BARE_FILE.fullmatch(span) else []
            for path in references.paths_in(span) or bare:
                yield _Pointer("path", passage, path, [posixpath.normpath(posixpath.join(f, path)) for f in folders])
    for link in links.links(file.document):
        is_import = link.kind == "import" and file.kind == "agents" and links.is_page(link.path) and link.path[0] != "~"
        if (link.kind == "link" or is_import) and link.path and (holder := passage_of(found, link)):
            yield _Pointer(
                "import" if is_import else "link",
                holder,
                link.destination.partition("#")[0],
                link.candidates(file.target),
            )


def _leads_somewhere(pointer: _Pointer, tree: Tree) -> bool:
    if any(tree.has(path) for path in pointer.candidates) or pointer.candidates[0].startswith(".."):
        return True
    if pointer.kind == "path":
        return references.is_generated(pointer.written)
    # A site generator resolves links without a suffix, and from its own root.
    is_for_site = pointer.written.startswith("/") and not links.is_page(pointer.written)
    has_no_form = "." not in posixpath.basename(pointer.written) and not pointer.written.endswith("/")
    return is_for_site or has_no_form or bool(re.search(r"[<>{}$*]|path/to|\.\.\.|XX", pointer.written))


def _should_exist(pointer: _Pointer, tree: Tree) -> bool:
    if pointer.kind != "path":
        return True
    once_had = any(tree.once_had(path) for path in pointer.candidates)
    if once_had and "/" in pointer.written.rstrip("/") and any(tree.renamed(path) for path in pointer.candidates):
        return True
    if tree.has_anywhere(pointer.written):
        return False
    if once_had:
        return "/" in pointer.written or not _NEED_NOT_EXIST.search(pointer.passage.text)
    # With no history to go by, it must at least start in a folder that this checkout has.
    top, _, rest = pointer.written.partition("/")
    is_rooted = rest and any(
        tree.has(path.removesuffix(pointer.written.rstrip("/")) + top) for path in pointer.candidates
    )
    is_own = pointer.passage.file.kind != "skill" or not top.startswith(".")
    return (
        bool(is_rooted)
        and is_own
        and not _NEED_NOT_EXIST.search(re.sub("`[^`]*`", "", pointer.passage.block.text or pointer.passage.text))
    )


def _finding(pointer: _Pointer, tree: Tree) -> Finding:
    passage, written = pointer.passage, pointer.written
    old, new = next(((path, new) for path in pointer.candidates if (new := tree.renamed(path))), ("", ""))
    message = f"`{written}` does not exist; git shows that it was renamed to `{new}`."
    if not new:
        namesakes = tree.named(posixpath.basename(written)) if "." in posixpath.basename(written) else []
        new = namesakes[0] if len(namesakes) == 1 and not written.endswith(("README.md", "index.md")) else ""
        message = f"`{written}` does not exist" + (f"; there is a `{new}`." if new else ".")
    fix = passage.corrected(written, _as_written(pointer, old, new)) if new else passage.without(written)
    return Finding(pointer.kind, passage.file.target, passage.line, message, passage.text, fix)


def _as_written(pointer: _Pointer, old: str, new: str) -> str:
    """The new path, from the same starting point as the old one."""
    folder = posixpath.dirname(pointer.passage.file.target)
    is_beside = pointer.kind != "path" or (old == pointer.candidates[0] and new.startswith(f"{folder}/"))
    path = (
        f"/{new}"
        if pointer.written.startswith("/")
        else posixpath.relpath(new, folder)
        if folder and is_beside
        else new
    )
    return (path.replace(" ", "%20") if pointer.kind == "link" else path) + "/" * pointer.written.endswith("/")


def _broken_anchors(guidance: Guidance, file: GuidanceFile, found: list[Passage]) -> Iterator[Finding]:
    for link in links.links(file.document):
        passage = passage_of(found, link) if link.kind == "link" and link.fragment else None
        page = _page_of(guidance, file, link) if passage and not re.fullmatch(r"L\d.*|top|\d+", link.fragment) else None
        if passage and page and _bare(link.fragment) not in map(_bare, anchors := _anchors(page)):
            near = get_close_matches(link.fragment.lower(), anchors, 1, 0.6)
            fix = (
                passage.corrected(link.destination, f"{link.destination.partition('#')[0]}#{near[0]}") if near else None
            )
            message = f"{page.target} has no heading `#{link.fragment}`" + (f"; it has `#{near[0]}`." if near else ".")
            yield Finding("anchor", file.target, passage.line, message, passage.text, fix)


def _page_of(guidance: Guidance, file: GuidanceFile, link: Link) -> GuidanceFile | None:
    try:
        page = guidance.open(link.candidates(file.target)[0]) if link.path else file
    except CuratorError:
        return None
    return page if page.content is not None else None


def _anchors(page: GuidanceFile) -> list[str]:
    found: list[str] = _HTML_ANCHOR.findall(page.document.source.text)
    for heading in (block for block in page.document.blocks if block.kind == "heading"):
        title = re.sub(r"\]\([^)]*\)|<[^<>]*>(?![^`]*`)", "", heading.text)
        slug = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
        found.append(next(name for n in range(len(found) + 1) if (name := f"{slug}-{n}" if n else slug) not in found))
    return found


def _bare(anchor: str) -> str:
    """Renderers differ in what they make of punctuation."""
    return re.sub(r"[\W_]", "", anchor.lower())
