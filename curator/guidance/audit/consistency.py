"""Guidance that repeats or contradicts itself."""

import posixpath
from collections.abc import Iterator

from curator.guidance import discovery, prose
from curator.guidance.audit.finding import Finding
from curator.guidance.audit.passages import Passage
from curator.guidance.document import item_of
from curator.guidance.library import Guidance, GuidanceFile
from curator.guidance.planning import Request
from curator.hosts.common import reaches
from curator.meaning.index import RuleIndex
from curator.meaning.relation import Relation, relate
from curator.text import counted, one_line

_FEWEST_WORDS = 3
_COMPARED = 6
_SAYS_A_RULE = ("use ", "prefer ", "always", "never", "do not", "don't", "avoid", "must", "keep ", "run ")


def repeats_and_conflicts(read: dict[GuidanceFile, list[Passage]]) -> Iterator[Finding]:
    rules = [passage for file, found in read.items() if file.kind == "agents" for passage in found if _is_rule(passage)]
    texts = [prose.without_supersedes(rule.text) for rule in rules]
    index = RuleIndex(texts)
    for position, rule in enumerate(rules):
        for earlier in (
            rules[other] for other in sorted(index.related(texts[position], _COMPARED)) if other < position
        ):
            relation = relate(prose.without_supersedes(earlier.text), texts[position])
            where, words = f"{earlier.file.target}:{earlier.line}", one_line(earlier.text, 100)
            if relation is Relation.SAME and _is_redundant(earlier, rule):
                is_whole = rule.text == prose.flat(rule.block.text) and len(rule.text) <= len(earlier.text) + 20
                fix = (
                    Request(f"Remove: {rule.text}", rule.file.target, rule.section, rule.text, "remove")
                    if is_whole
                    else None
                )
                yield Finding(
                    "duplicate", rule.file.target, rule.line, f"{where} already says this: {words}", rule.text, fix
                )
                break
            if relation is Relation.CONTRADICTS and _have_one_scope(earlier, rule):
                yield Finding(
                    "contradiction", rule.file.target, rule.line, f"{where} says the opposite: {words}", rule.text
                )
                break


def _is_rule(passage: Passage) -> bool:
    """A top-level bullet with nothing under it. A step or a detail takes its sense from its place."""
    item = item_of(passage.block)
    if (
        item is None
        or not item.is_bullet
        or item.parent
        or item.end > passage.block.end
        or passage.text.startswith("[")
    ):
        return False
    is_first = prose.flat(passage.block.text).startswith(passage.text)
    return is_first and (len(passage.text.split()) >= _FEWEST_WORDS or not passage.text.isascii())


def _is_redundant(earlier: Passage, rule: Passage) -> bool:
    """Copies for different hosts, or for sibling folders or topics, are deliberate."""
    if earlier.file is rule.file:
        return earlier.section == rule.section or (
            _are_general(earlier, rule) and any(cue in rule.text.lower() for cue in _SAYS_A_RULE)
        )
    above, below = (discovery.folder_of(each.file.target) for each in (earlier, rule))
    same_name = posixpath.basename(earlier.file.target) == posixpath.basename(rule.file.target)
    return same_name and (not above or below.startswith(f"{above}/")) and above != below and _are_general(earlier)


def _have_one_scope(earlier: Passage, rule: Passage) -> bool:
    same_folder = discovery.folder_of(earlier.file.target) == discovery.folder_of(rule.file.target)
    return same_folder and (earlier.section == rule.section or _are_general(earlier, rule))


def _are_general(*rules: Passage) -> bool:
    """Whether none stands under a subheading, or under a heading that names a part of the project."""
    sections = [rule.file.document.section_at(rule.block.start) for rule in rules]
    parts = ("/", "`", "frontend", "backend", "client", "server", "python", "rust", "script", "web", "app", "legacy")
    return all(section.level <= 2 and not any(part in section.title.lower() for part in parts) for section in sections)


def drift(guidance: Guidance) -> Iterator[Finding]:
    files = {file.target: file for file in guidance.files}
    for target, file in files.items():
        sibling = files.get(posixpath.join(posixpath.dirname(target), "AGENTS.md"))
        if posixpath.basename(target) != "CLAUDE.md" or not sibling or reaches(guidance.root, [target], sibling.target):
            continue
        ours, theirs = _lines(file), _lines(sibling)
        lacking, own = [line for line in theirs if line not in ours], [line for line in ours if line not in theirs]
        is_pointer = any("AGENTS.md" in line for line in own) or (len(theirs) < 5 and "CLAUDE.md" in "".join(theirs))
        if lacking and not is_pointer:
            message = (
                f"It lacks {counted(len(lacking), 'line')} of {sibling.target} and has {len(own)} of its own, and Claude Code "
                "reads only this file. Keep what is its own, and import the rest with the line `@AGENTS.md`."
            )
            yield Finding("drift", target, ours[own[0]] if own else 1, message, (own or lacking)[0])


def _lines(file: GuidanceFile) -> dict[str, int]:
    """What each paragraph or item says, with its line. Titles, and lines that name their own reader, may differ."""
    blocks = (b for b in file.document.blocks if b.kind == "paragraph" and b.start not in file.document.managed)
    return {prose.flat(b.text): b.start + 1 for b in blocks if not b.text.startswith("This file provides guidance")}
