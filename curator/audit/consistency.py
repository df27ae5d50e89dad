"""Guidance that repeats or contradicts itself."""

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from curator.audit import passages
from curator.audit.finding import Finding, FindingKind
from curator.audit.passages import Passage
from curator.base.text import one_line
from curator.guidance import discovery, generators
from curator.guidance.index import Guidance, GuidanceFile
from curator.guidance.placement import holds_any_rule
from curator.language.comparing.relation import Relation, RuleIndex, is_same_wording, relate
from curator.language.comparing.rule_parser import gives_an_order
from curator.markdown import inline, links
from curator.markdown.document import Section, item_of

_FEWEST_WORDS = 3
_COMPARED = 8
# A longer copy probably gives a reason, which is worth keeping.
_SPARE_CHARS = 20
_NAMES_A_PART = re.compile(
    r"[/`]|\b(?:front-?end|back-?end|client|server|web|apps?|mobile|legacy|api|cli|sdk|docs|documentation|markdown|"
    r"python|rust|go|golang|java|kotlin|swift|ruby|php|c|javascript|typescript|node|shell|yaml|css|sql|windows|macos|"
    r"linux|ios|android|production|staging|ci|local|unit|integration|e2e|step|phase|option|when|if|for|v\d)\b",
    re.IGNORECASE,
)
_GENERAL_TOPIC = re.compile(
    r"\b(?:conventions?|rules|style|guidelines|general|notes|git|testing|tests|workflow|security|tooling|dependencies|"
    r"commits?|formatting|reminders|important|setup)\W*$",
    re.IGNORECASE,
)


def repeats_and_conflicts(guidance: Guidance, read: dict[GuidanceFile, list[Passage]]) -> Iterator[Finding]:
    rules = [passage for file, found in read.items() if _has_rules(file) for passage in found if _is_rule(passage)]
    texts = [inline.without_supersedes(rule.text) for rule in rules]
    index, first_of = RuleIndex(texts), {text: at for at, text in reversed(list(enumerate(texts)))}
    # A generated file repeats its sources on purpose.
    generated = {file for file in read if generators.is_generated(guidance, file)}
    for at, rule in enumerate(rules):
        others = sorted({first_of[texts[at]], *index.related(texts[at], _COMPARED)})
        earlier = (rules[other] for other in others if other < at)
        rivals = (each for each in earlier if each.file is rule.file or generated.isdisjoint((each.file, rule.file)))
        yield from islice(filter(None, (_compared(each, rule) for each in rivals)), 1)


def _compared(earlier: Passage, rule: Passage) -> Finding | None:
    may_repeat, may_conflict = _is_redundant(earlier, rule), _have_one_scope(earlier, rule)
    if not (may_repeat or may_conflict):
        return None
    relation = relate(inline.without_supersedes(earlier.text), inline.without_supersedes(rule.text))
    target, where, words = rule.file.target, f"{earlier.file.target}:{earlier.line}", one_line(earlier.text, 100)
    if relation is Relation.SAME and may_repeat:
        is_a_copy = is_same_wording(earlier.text, rule.text)
        if not is_a_copy and not gives_an_order(rule.text) and rule.file.kind == "skill":
            return None  # a list of cases, which are meant to be alike
        is_spare = rule.text == rule.block.words and len(rule.text) <= len(earlier.text) + _SPARE_CHARS
        fix = passages.removed(rule) if is_spare else None
        message, is_proven = f"{where} already says this: {words}", is_a_copy and earlier.file is rule.file
        return Finding(FindingKind.DUPLICATE, target, rule.line, message, rule.text, fix, is_proven)
    if relation is Relation.CONTRADICTS and may_conflict:
        message = f"{where} says the opposite: {words}"
        return Finding(FindingKind.CONTRADICTION, target, rule.line, message, rule.text, is_proven=False)
    return None


def _has_rules(file: GuidanceFile) -> bool:
    """A page that is not about conventions describes things, and may do so twice."""
    return file.kind != "page" or bool(re.search(r"convention|style|rule|guideline|testing|contrib", file.target, re.I))


def _is_rule(passage: Passage) -> bool:
    """The opening of a top-level bullet or paragraph. A step or a detail takes its sense from its place."""
    block, item = passage.block, item_of(passage.block)
    if block.kind != "paragraph" or passage.is_forbidden or passage.text.startswith(("[", "@", "!")):
        return False
    if not block.words.startswith(passage.text) or passage.text.rstrip("*_").endswith((":", "：")):
        return False
    if item is None:
        return block.parent is None and passage.file.kind != "skill" and gives_an_order(passage.text)
    is_long = len(passage.text.split()) >= _FEWEST_WORDS or not passage.text.isascii()
    return item.is_bullet and not item.parent and item.end <= block.end and (is_long or gives_an_order(passage.text))


def _is_redundant(earlier: Passage, rule: Passage) -> bool:
    """Copies for different hosts, or for sibling folders or topics, are deliberate."""
    if earlier.file is rule.file:
        is_main = rule.file.kind == "agents"
        return _stand_together(earlier, rule) or (
            is_main and _are_general(earlier, rule) and _holds_everywhere(earlier) and gives_an_order(rule.text)
        )
    if earlier.file.kind != "agents" or not _are_general(earlier):
        return False
    above, below = (discovery.folder_of(each.file.target) for each in (earlier, rule))
    same_name = posixpath.basename(earlier.file.target) == posixpath.basename(rule.file.target)
    is_nested = same_name and above != below and (not above or below.startswith(f"{above}/"))
    imports = (link for link in links.links(rule.file.document) if link.kind == "import")
    return is_nested or any(earlier.file.target == link.candidates(rule.file.target)[0] for link in imports)


def _have_one_scope(earlier: Passage, rule: Passage) -> bool:
    if earlier.file is rule.file and _stand_together(earlier, rule):
        return True
    same_folder = discovery.folder_of(earlier.file.target) == discovery.folder_of(rule.file.target)
    are_for_all = _is_for_all(earlier.file) and _is_for_all(rule.file) and _are_general(earlier, rule)
    return same_folder and are_for_all and (_holds_everywhere(earlier) or _holds_everywhere(rule))


def _holds_everywhere(rule: Passage) -> bool:
    """A heading that names no known topic, such as "Billing", may name a part of the project."""
    section = rule.file.document.section_at(rule.block.start)
    return section.level <= 1 or holds_any_rule(section.title) or bool(_GENERAL_TOPIC.search(section.title))


def _is_for_all(file: GuidanceFile) -> bool:
    if file.kind == "scoped":
        return set(discovery.patterns_in(file.document.front_matter)) <= {"**", "**/*"}
    return file.kind == "agents" or (file.kind == "page" and not _NAMES_A_PART.search(posixpath.basename(file.target)))


def _stand_together(earlier: Passage, rule: Passage) -> bool:
    """Whether they are in one section, with no paragraph between them that might change the subject."""
    section = rule.file.document.section_at(rule.block.start)
    breaks = _breaks_in(section)
    is_unbroken = bisect_right(breaks, earlier.block.start) >= bisect_left(breaks, rule.block.start)
    return section.start <= earlier.block.start and is_unbroken


@lru_cache(maxsize=16)
def _breaks_in(section: Section) -> list[int]:
    return [block.start for block in section.body if block.kind != "list_item"]


def _are_general(*rules: Passage) -> bool:
    """Whether no heading or introduction confines any of them to a part of the project, or to a task."""
    for rule in rules:
        section = rule.file.document.section_at(rule.block.start)
        titles = [*section.above, section.title]
        if section.level > 0 and rule.file.document.has_title:
            del titles[0]
        if any(map(_NAMES_A_PART.search, [*titles, rule.lead])):
            return False
        if len(titles) > 1 and not all(map(_GENERAL_TOPIC.search, titles)):
            return False
    return True
