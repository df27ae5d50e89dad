"""A host's own file that no longer says what the AGENTS.md beside it says."""

import posixpath
import re
from collections.abc import Iterator

from curator.audit.finding import Finding, FindingKind
from curator.base.text import counted
from curator.guidance.index import Guidance, GuidanceFile
from curator.hosts.common import reaches
from curator.hosts.registry import all_hosts
from curator.markdown import inline

# The files that a host reads in place of the AGENTS.md beside them, each with that host's title.
_READ_INSTEAD = {name: host.title for host in all_hosts() if (name := host.guidance_names.instead_of_agents)}
_READERS = "|".join(title.split()[0] for title in _READ_INSTEAD.values())
_NAMES_ITS_READER = re.compile(rf"\b(?:{_READERS})\b(?!\.md)|^This file (?:provides|gives|contains) ", re.IGNORECASE)
_POINTER_LINES = 5


def drift(guidance: Guidance) -> Iterator[Finding]:
    files = {file.target: file for file in guidance.files}
    for target, file in files.items():
        folder, name = posixpath.split(target)
        sibling = files.get(posixpath.join(folder, "AGENTS.md"))
        if name not in _READ_INSTEAD or not sibling or reaches(guidance.root, [target], sibling.target):
            continue
        ours, theirs = _lines(file), _lines(sibling)
        lacking, own = [line for line in theirs if line not in ours], [line for line in ours if line not in theirs]
        if "AGENTS.md" in " ".join(own) or (len(theirs) < _POINTER_LINES and name in " ".join(theirs)):
            continue
        if lacking:
            message = (
                f"It lacks {counted(len(lacking), 'line')} of {sibling.target} and has {len(own)} of its own, and "
                f"{_READ_INSTEAD[name]} reads only this file. "
                "Keep what is its own, and import the rest with `@AGENTS.md`."
            )
        elif own and theirs:
            message = f"It is a copy of {sibling.target} with {counted(len(own), 'line')} more, which other hosts miss."
        else:
            continue
        yield Finding(FindingKind.DRIFT, target, ours[own[0]] if own else 1, message, (own or lacking)[0])


def _lines(file: GuidanceFile) -> dict[str, int]:
    """What each paragraph, item, row or line of code says, with its line. Titles may differ."""
    document, found = file.document, {}
    for block in (block for block in document.blocks if block.start not in document.managed):
        if block.kind == "paragraph":
            found[inline.flat(block.text)] = block.start + 1
        elif block.kind in ("fence", "tr"):
            lines = range(block.start + 1, block.end - 1) if block.kind == "fence" else [block.start]
            found |= {inline.flat(document.lines[number]): number + 1 for number in lines}
    return {text: line for text, line in found.items() if text and not _NAMES_ITS_READER.search(text)}
