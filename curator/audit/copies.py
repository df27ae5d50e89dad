"""One guidance under several names: copies that have drifted apart, and links that lead nowhere."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from curator.audit.finding import Finding, FindingKind
from curator.base import gate
from curator.base.text import counted
from curator.guidance import discovery, generators
from curator.guidance.index import Guidance, GuidanceFile
from curator.hosts.base import Host, Loading, titles
from curator.hosts.common import reaches
from curator.hosts.registry import all_hosts
from curator.markdown import inline

_READERS = "|".join(host.title.split()[0] for host in all_hosts())
_NAMES_ITS_READER = re.compile(rf"\b(?:{_READERS})\b(?!\.md)|^This file (?:provides|gives|contains) ", re.IGNORECASE)
_POINTER_LINES = 5


def dangling_links(guidance: Guidance) -> Iterator[Finding]:
    folders = [folder for skills in discovery.SKILL_FOLDERS for folder in (skills, *_inside(guidance, skills))]
    for name in dict.fromkeys([*discovery.named_files(guidance.root), *folders]):
        path = guidance.root / name
        if path.is_symlink() and not path.exists():
            leads_to = os.readlink(path)
            # Outside the repository, it may be there on another machine.
            is_inside = not os.path.relpath(path.parent / leads_to, guidance.root).startswith("..")
            message = f"It is a link to {leads_to!r}, which does not exist, so agents get nothing from it."
            yield Finding(FindingKind.LINK, name, 1, message, "", is_proven=is_inside, subject=name)


def _inside(guidance: Guidance, folder: str) -> list[str]:
    return [f"{folder}/{path.name}" for path in gate.matching(guidance.root, f"{folder}/*")]


def drift(guidance: Guidance) -> Iterator[Finding]:
    firsts: dict[str, GuidanceFile] = {}
    shared = (
        file
        for file in guidance.files
        if file.kind == "agents" and not re.search(r"\.(?:local|override)\.", file.target)
    )
    for file in sorted(shared, key=lambda file: posixpath.basename(file.target) != "AGENTS.md"):
        first = firsts.setdefault(discovery.folder_of(file.target), file)
        if file is first or any(generators.is_generated(guidance, each) for each in (file, first)):
            continue
        if not any(reaches(guidance.root, [one.target], other.target) for one, other in ((file, first), (first, file))):
            yield from _compared(guidance, file, first)


def _compared(guidance: Guidance, file: GuidanceFile, first: GuidanceFile) -> Iterator[Finding]:
    ours, theirs = _lines(file), _lines(first)
    lacking, own = [line for line in theirs if line not in ours], [line for line in ours if line not in theirs]
    name, first_name = (posixpath.basename(each.target) for each in (file, first))
    if first_name in " ".join(own) or (len(theirs) < _POINTER_LINES and name in " ".join(theirs)):
        return
    # Files that share little may be meant to differ.
    is_a_copy = 2 * (len(ours) - len(own)) >= max(len(ours), len(theirs))
    alone = [host for host in all_hosts() if _loads(guidance, host, file) and not _loads(guidance, host, first)]
    if lacking and (alone or is_a_copy):
        message = f"It lacks {counted(len(lacking), 'line')} of {first.target} and has {len(own) or 'none'} of its own"
        message += f"; of the two, only this reaches {titles(alone)}." if alone else "."
        message += f" Keep what is its own, and import the rest with `@{first_name}`." if alone else " Keep one copy."
    elif own and theirs and not lacking:
        message = f"It is a copy of {first.target} with {counted(len(own), 'line')} more, which other hosts miss."
    else:
        return
    finding = Finding(FindingKind.DRIFT, file.target, ours[own[0]] if own else 1, message, (own or lacking)[0])
    yield replace(finding, is_proven=is_a_copy, subject=first.target)


def _loads(guidance: Guidance, host: Host, file: GuidanceFile) -> bool:
    return guidance.loading(host, file.target) is not Loading.NEVER


def _lines(file: GuidanceFile) -> dict[str, int]:
    """What each paragraph, item, row or line of code says, with its line. Titles may differ."""
    document, found = file.document, {}
    for block in (block for block in document.blocks if block.start not in document.managed):
        if block.kind == "paragraph":
            found[block.words] = block.start + 1
        elif block.kind in ("fence", "tr"):
            lines = range(block.start + 1, block.end - 1) if block.kind == "fence" else [block.start]
            found |= {inline.flat(document.lines[number]): number + 1 for number in lines}
    return {text: line for text, line in found.items() if text and not _NAMES_ITS_READER.search(text)}
