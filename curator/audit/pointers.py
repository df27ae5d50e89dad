"""Paths, links and imports that lead nowhere."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from curator.audit import passages
from curator.audit.finding import Finding, FindingKind
from curator.audit.passages import Passage, line_of, with_links
from curator.audit.renames import what_moved
from curator.audit.standing import is_for_other_projects, is_of_a_skill
from curator.audit.tree import Tree
from curator.base.gate import PAGE_SUFFIXES
from curator.guidance import discovery, references
from curator.guidance.index import GuidanceFile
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
                starts = dict.fromkeys((*folders, passages.working_folder(passage)))
                candidates = [posixpath.normpath(posixpath.join(folder, path)) for folder in starts]
                is_aside = span not in commands and span not in words
                yield _Pointer(FindingKind.PATH, passage, path, candidates, path in plain, is_aside)


def _links(file: GuidanceFile, found: list[Passage]) -> Iterator[_Pointer]:
    for passage, link in with_links(file, found):
        written, candidates = link.written_path, link.candidates(file.target)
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
    if not is_deep and passage.file.kind == "agents" and references.is_a_file_name(written):
        return any(map(tree.retyped, pointer.candidates))
    return pointer.is_plain and any(map(tree.near, pointer.candidates))


def _is_proven(pointer: _Pointer, tree: Tree) -> bool:
    passage, written, old = pointer.passage, pointer.written, next(filter(tree.once_had, pointer.candidates), "")
    if pointer.kind != FindingKind.PATH and pointer.is_plain:
        # A skill's link may be a model for the files that it makes.
        return bool(old) or not (is_of_a_skill(tree, passage.file) or is_for_other_projects(tree, passage.file))
    may_be_outside = any(path.startswith("..") for path in pointer.candidates)
    if not old or (may_be_outside and not tree.renamed(old)) or is_for_other_projects(tree, passage.file):
        return False
    if written not in " ".join(passage.code) and not references.paths_in(written):
        return False  # prose such as "docs/examples" may be no path
    if tree.said_before_deletion(passage.file.target, written, old):
        return not _is_generic(pointer, tree)
    # Whoever wrote this after the file went may have meant another.
    return pointer.is_plain and passage.file.kind in ("agents", "scoped")


def _is_generic(pointer: _Pointer, tree: Tree) -> bool:
    """Such as `tests/`, which each package may have."""
    return "/" not in pointer.written.rstrip("/") and len(tree.ending_in(pointer.written.rstrip("/"))) > 1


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
    finding = Finding(pointer.kind, passage.file.target, line_of(passage, written), message, passage.text, fix)
    if new and _as_written(pointer, new).rstrip("/") in (span.rstrip("/") for span in passage.code):
        # It names both, so it is about the difference between them.
        return replace(finding, fix=None, subject=written, is_proven=False)
    rename = what_moved(old, new) if new else None
    return replace(finding, subject=written, is_proven=_is_proven(pointer, tree), rename=rename)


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
