"""Paths, links, anchors, imports and patterns that lead nowhere."""

import posixpath
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from curator.audit import passages
from curator.audit.finding import Finding, FindingKind
from curator.audit.passages import Passage, line_of, with_links
from curator.audit.tree import Tree
from curator.base import globs
from curator.base.errors import CuratorError
from curator.base.gate import PAGE_SUFFIXES
from curator.base.records import Edit
from curator.guidance import discovery, references
from curator.guidance.index import Guidance, GuidanceFile
from curator.guidance.planning import Request
from curator.language.mentions import is_about_the_past
from curator.markdown import inline, links

_MAY_BE_ABSENT = re.compile(
    r"\b(?:if|optional\w*|when present|would|may|might|typically|usually|check for|detects?|such as|e\.g|example|"
    r"like|temporary|scratch|upstream|external|their|user's|consumer|downstream|"
    r"(?:other|another|that|sibling) (?:repo|project)\w*)\b|"
    r"\x00,? or\b|\bor (?:in )?\x00|→|->|例|如",
    re.IGNORECASE,
)
_YET_TO_BE_MADE = re.compile(
    r"\b(?:creat\w+|adds?|adding|new|generat\w+|writes?|written|outputs?|produce[sd]?|saved?|saves|emits?|stored?|"
    r"will be|your|scaffold\w*|install\w* (?:in|to|at|into)|runtime|cop(?:y|ies|ied)|put|go|goes|\w*ignored?)\b",
    re.IGNORECASE,
)
_BARE_PATH = re.compile(r"(?<![^\s(*])[\w.-]{1,100}+/[\w./-]{0,200}[\w/]", re.ASCII)
_NOT_A_FILE = re.compile(r"[<>{}$*]|path/to|\.\.\.|XX|^~|^[\w.-]+\.(?:com|org|io|dev)/|\S@\S")


class _Pointer(NamedTuple):
    kind: FindingKind
    passage: Passage
    # As written, and what it may mean from the top of the checkout.
    written: str
    candidates: list[str]
    # Whether its form alone shows it to be a path. Otherwise only the history can.
    is_plain: bool = True
    # Whether the passage warns of it, or gives it as an example.
    is_aside: bool = False


def stale_pointers(tree: Tree, read: dict[GuidanceFile, list[Passage]]) -> Iterator[Finding]:
    pointers = [pointer for file, found in read.items() for pointer in (*_paths(file, found), *_links(file, found))]
    missing = [p for p in pointers if not p.candidates[0].startswith("..") and not any(map(tree.has, p.candidates))]
    paths = {path for pointer in missing for path in pointer.candidates}
    ignored = tree.ignored(paths) if paths else set()
    tree.look_up(paths - ignored)
    for pointer in missing:
        is_stale = _is_dead_link if pointer.kind != FindingKind.PATH and pointer.is_plain else _is_stale_path
        if ignored.isdisjoint(pointer.candidates) and is_stale(pointer, tree):
            yield _finding(pointer, tree)


def _paths(file: GuidanceFile, found: list[Passage]) -> Iterator[_Pointer]:
    folders = dict.fromkeys((posixpath.dirname(file.target), discovery.folder_of(file.target), ""))
    for passage in found:
        if is_about_the_past(passage.text) or passage.block.kind == "definition":
            continue
        if passage.text.startswith(("│", "├", "└")):  # in a drawn tree, the lines above give the folder
            continue
        commands = passage.commands
        words = "" if passage.block.kind == "fence" else inline.CODE_SPAN.sub("", inline.LINK.sub("", passage.text))
        for span in (*passage.code, *_BARE_PATH.findall(inline.without_supersedes(words))):
            plain = references.paths_in(span) if span in commands else []
            for path in references.possible_paths_in(span):
                candidates = [posixpath.normpath(posixpath.join(folder, path)) for folder in folders]
                is_aside = span not in commands and span not in words
                yield _Pointer(FindingKind.PATH, passage, path, candidates, path in plain, is_aside)


def _links(file: GuidanceFile, found: list[Passage]) -> Iterator[_Pointer]:
    for passage, link in with_links(file, found):
        written, candidates = link.destination.partition("#")[0], link.candidates(file.target)
        if not link.path or _NOT_A_FILE.search(written):
            continue
        if link.kind == "link":
            yield _Pointer(FindingKind.LINK, passage, written, candidates)
        elif link.kind == "import" and file.kind in ("agents", "scoped") and not written.startswith("/"):
            # Any other may be a package or a person.
            yield _Pointer(FindingKind.IMPORT, passage, written, candidates, links.is_page(written))


def _is_dead_link(pointer: _Pointer, tree: Tree) -> bool:
    written, name = pointer.written, posixpath.basename(pointer.written.rstrip("/"))
    if any(map(tree.once_had, pointer.candidates)):
        return True
    # A site generator resolves links without a suffix, and from its own root.
    is_for_site = not links.is_page(written) and (
        written.startswith("/") or any(tree.named(name.removesuffix(".html") + end) for end in PAGE_SUFFIXES)
    )
    has_form = "." in name or "/" in written
    return has_form and not is_for_site and not references.is_generated(written)


def _is_stale_path(pointer: _Pointer, tree: Tree) -> bool:
    """Only if git shows that it went, or if its name nearly matches one that is there."""
    passage, written = pointer.passage, pointer.written
    old = next(filter(tree.once_had, pointer.candidates), "")
    is_renamed, is_deep = bool(old and tree.renamed(old)), "/" in written.rstrip("/")
    # Words that were there before the file went were about that file.
    is_outdated = old and tree.said_before_deletion(passage.file.target, written if is_deep else f"`{written}`", old)
    # Away from the top, a bare name may be that of a file or folder at any depth.
    is_exact = is_deep or passage.file.target in discovery.ROOT_FILES
    if is_renamed and is_outdated and is_exact:
        return True
    words = inline.blanked(inline.CODE_SPAN, passage.text)
    if tree.has_anywhere(written) or _MAY_BE_ABSENT.search(words):
        return False
    if is_renamed:
        return True
    if pointer.is_aside or references.is_generated(written):
        return False
    if not is_outdated and _YET_TO_BE_MADE.search(f"{passage.lead} {words}"):
        return False
    if old:
        return is_exact or old == pointer.candidates[0]
    return pointer.is_plain and any(map(tree.near, pointer.candidates))


def _finding(pointer: _Pointer, tree: Tree) -> Finding:
    passage, written = pointer.passage, pointer.written
    old = next(filter(tree.once_had, pointer.candidates), pointer.candidates[0])
    renamed = tree.renamed(old)
    new = renamed or next(filter(None, map(tree.near, pointer.candidates)), "")
    if renamed:
        message = f"`{written}` does not exist; git shows that it was renamed to `{new}`."
    elif new:
        message = f"`{written}` does not exist; there is a `{new}`."
    else:
        message = f"`{written}` does not exist" + ("; git shows that it was deleted." if tree.once_had(old) else ".")
    # A link's label often repeats its path, without the "./".
    name = written.removeprefix("./")
    fix = passages.corrected(passage, name, _as_written(pointer, new)) if new else passages.line_removed(passage, name)
    return Finding(pointer.kind, passage.file.target, line_of(passage, written), message, passage.text, fix)


def _as_written(pointer: _Pointer, new: str) -> str:
    """The new path, from the same starting point as the old one."""
    folder, written = posixpath.dirname(pointer.passage.file.target), pointer.written
    is_beside = pointer.kind != FindingKind.PATH or written.startswith("..")
    if written.startswith("/"):
        new = f"/{new}"
    elif folder and (is_beside or (new.startswith(f"{folder}/") and not written.startswith(f"{folder}/"))):
        new = posixpath.relpath(new, folder)
    if written.endswith("/"):
        new += "/"
    return new.replace(" ", "%20") if pointer.kind == FindingKind.LINK else new


def dead_patterns(guidance: Guidance, tree: Tree) -> Iterator[Finding]:
    for file in guidance.files:
        patterns = discovery.patterns_in(file.document.front_matter) if file.kind == "scoped" else []
        # One live pattern is enough for the file to load, and lists often name suffixes that a project may yet use.
        dead = [pattern for pattern in patterns if not pattern.startswith("!") and not _matches_any(pattern, tree)]
        for pattern in dead if len(dead) == len(patterns) else [each for each in dead if re.match(r"[\w.-]+/", each)]:
            if not tree.ignored([pattern.partition("*")[0].rstrip("/") or "."]) - {""}:
                yield _dead_pattern(file, pattern, tree)


def _dead_pattern(file: GuidanceFile, pattern: str, tree: Tree) -> Finding:
    line = next((n for n, text in enumerate(file.document.lines, 1) if pattern in text), 1)
    evidence = file.document.lines[line - 1].strip()
    folder = pattern.partition("*")[0].rpartition("/")[0]
    new = tree.renamed(folder) if folder and not tree.has(folder) else ""
    fix = Request(evidence.replace(f"{folder}/", f"{new}/"), file.target, "", evidence, Edit.REWRITE) if new else None
    return Finding(FindingKind.PATTERN, file.target, line, f"`{pattern}` matches no file.", evidence, fix)


def _matches_any(pattern: str, tree: Tree) -> bool:
    for alternative in globs.alternatives(pattern):
        literal = globs.literal_of(alternative)
        if any(literal in path and globs.matches(alternative, path) for path in tree.files):
            return True
    return False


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
        yield Finding(FindingKind.ANCHOR, file.target, line_of(passage, link.destination), message, passage.text, fix)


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
