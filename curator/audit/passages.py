"""The passages of a file that the audit reads, and their two fixes: put a name right, or remove a whole line."""

import re
import textwrap
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter

from curator.audit.standing import DATE
from curator.base.limits import RULE_CHARS
from curator.base.records import Edit
from curator.guidance import spans
from curator.guidance.discovery import folder_of
from curator.guidance.headings import forbids
from curator.guidance.index import GuidanceFile
from curator.guidance.plans import Request
from curator.language.mentions import recommended
from curator.language.sentences import sentences
from curator.markdown import inline, links
from curator.markdown.blocks import Block
from curator.markdown.document import item_of
from curator.shell import parsing, tools

_SHELL_FENCES = ("", "sh", "bash", "zsh", "shell", "console")
_EXAMPLE = re.compile(
    r"\b(?:examples?|e\.g|for instance|samples?|bad|wrong|incorrect|anti-?patterns?|ejemplos?|exemplos?|exemples?|"
    r"beispiele?|пример\w*)\b|\btemplate\b(?! (?:files|engine))|例|예시|예제",
    re.IGNORECASE,
)
_PLANNED = re.compile(r"\b(?:TODO|TBD|WIP)\b|(?i:\b(?:planned|coming soon|not yet|to be (?:written|added|created))\b)")
# An entry of a log, or a heading over one.
_DATED_ENTRY = re.compile(rf"[\W_]{{0,4}}(?:(?:on|as of|since) )?{DATE}|\|.*\| *{DATE} *\|", re.IGNORECASE)
_DATED_HEADING = re.compile(
    rf"{DATE}|\b(?:change ?log|release notes|(?:recent|previous|latest) (?:changes|updates))\b", re.I
)
_OPENS_AN_EXAMPLE = re.compile(r"[\W_]{0,4}(?:(?:for )?examples?\b|e\.g\.)", re.IGNORECASE)
_LONGEST_COMMAND = 400
_NAMED_FOLDER = re.compile(r"\b(?:from|in|inside|under)(?: the)? `([\w./-]+?)(?:/`|` (?:folder|directory))", re.I)
_LINES_BACK = 30


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence, a table's row, or a line of a shell fence."""

    file: GuidanceFile
    block: Block
    line: int
    text: str
    # The paragraph that introduces its list, table or fence.
    lead: str = ""

    @property
    def code(self) -> list[str]:
        if self.block.kind == "fence":
            return [re.sub(r"\s#.*", "", self.text).removeprefix("$ ").strip()]
        return inline.code_spans(inline.LINK.sub("", inline.without_supersedes(self.text)))

    @property
    def commands(self) -> list[str]:
        """The code that it puts forward."""
        if self.is_forbidden:
            return []
        return self.code if self.block.kind == "fence" else recommended(inline.LINK.sub("", self.text))

    @property
    def section(self) -> str:
        return self.file.document.section_at(self.block.start).name

    @property
    def is_forbidden(self) -> bool:
        return forbids(self.section) or forbids(self.lead) or self.text.startswith(("❌", "🚫"))


def passages(file: GuidanceFile) -> Iterator[Passage]:
    """Other tools' blocks, examples, plans and dated entries are left out."""
    document, introduction = file.document, ""
    for block in document.blocks:
        if block.kind not in ("paragraph", "tr", "fence", "definition", "heading") or block.start in document.managed:
            continue
        section, lead = document.section_at(block.start), introduction
        if block.kind == "heading" or (block.kind == "paragraph" and not block.parent):
            lead, introduction = "", inline.flat(block.text[-120:]) if _introduces(block) else ""
        # A page's title often names the project, which may be called "example".
        title = section.title if section.level > 1 or file.kind == "page" else ""
        if block.kind == "heading" or _PLANNED.search(f"{title} {block.text or document.lines[block.start]}"):
            continue
        if not _EXAMPLE.search(f"{title} {lead} {_parent_lead(file, block)}") and not _is_dated(file, block):
            parts = ((line, text) for line, text in _parts(file, block) if not _OPENS_AN_EXAMPLE.match(text))
            yield from (Passage(file, block, line, text, lead) for line, text in parts)


def _is_dated(file: GuidanceFile, block: Block) -> bool:
    section, top = file.document.section_at(block.start), block
    while top.parent:
        top = top.parent
    openings = (inline.flat(file.document.lines[each.start][:400]) for each in (block, top))
    titles = [*section.above, section.title][file.document.has_title :]
    return any(map(_DATED_ENTRY.match, openings)) or any(map(_DATED_HEADING.search, titles))


def _introduces(block: Block) -> bool:
    """A paragraph that is all bold serves as a heading, whatever it ends with."""
    is_bold = block.text.startswith("**") and block.text.endswith("**")
    return block.kind == "paragraph" and (is_bold or block.text.rstrip("*_ ").endswith((":", "：")))


def _parent_lead(file: GuidanceFile, block: Block) -> str:
    item = block.parent
    item = item.parent if item and item.start == block.start else item
    first = file.document.lines[item.start].rstrip("*_ \r\n") if item else ""
    return first[-40:] if first.endswith(":") else ""


def _parts(file: GuidanceFile, block: Block) -> Iterator[tuple[int, str]]:
    lines = file.document.lines
    if block.kind == "paragraph" and all(line.lstrip().startswith("@") for line in block.text.split("\n")):
        yield from enumerate(map(inline.flat, block.text.split("\n")), block.start + 1)
    elif block.kind == "paragraph":
        line, position = block.start + 1, 0
        for start, end in sentences(block.text):
            line, position = line + block.text.count("\n", position, start), start
            yield from _bounded(line, block.text[start:end])
    elif block.kind != "fence":
        yield block.start + 1, inline.flat(lines[block.start])
    elif block.mark in _SHELL_FENCES:
        for number in range(block.start + 1, block.end - 1):
            text = lines[number].strip()
            if text and not text.startswith("#") and len(text) < _LONGEST_COMMAND:
                yield number + 1, text


def _bounded(line: int, sentence: str) -> Iterator[tuple[int, str]]:
    """What runs on for longer than any rule is many of them, set a line each. No passage is longer than a rule."""
    if len(sentence) <= RULE_CHARS:
        yield line, inline.flat(sentence)
    else:
        for number, text in enumerate(sentence.split("\n"), line):
            yield from (
                (number, piece) for piece in textwrap.wrap(inline.flat(text), RULE_CHARS, break_on_hyphens=False)
            )


def with_links(file: GuidanceFile, found: list[Passage]) -> Iterator[tuple[Passage, links.Link]]:
    """Each link that stands in one of a file's passages."""
    by_block: dict[Block | None, list[Passage]] = {}
    for passage in found:
        by_block.setdefault(passage.block, []).append(passage)
    for link in links.links(file.document):
        around = by_block.get(file.document.leaves[link.line], [])
        before, through = (find(around, link.line + 1, key=attrgetter("line")) for find in (bisect_left, bisect_right))
        # Of those that start on earlier lines, only the last can reach this one.
        near = reversed(around[max(before - 1, 0) : through])
        if holder := next((each for each in near if link.destination in each.text), None):
            yield holder, link


def working_folder(passage: Passage) -> str:
    """Where the guidance says to run a command."""
    named = [folder_of(passage.file.target), *_NAMED_FOLDER.findall(f"{passage.lead} {passage.text}")]
    if passage.block.kind == "fence":
        first = max(passage.block.start + 1, passage.line - _LINES_BACK)
        for line in passage.file.document.lines[first : passage.line]:
            named.append(parsing.final_directory(line.strip().removeprefix("$ ")) or named[-1])
    return parsing.join_path("", named[-1])


def line_of(passage: Passage, words: str) -> int:
    """A sentence may be wrapped over several lines."""
    lines, end = passage.file.document.lines, min(passage.block.end, passage.line + passage.text.count(" "))
    return next((n + 1 for n in range(passage.line - 1, end) if words in lines[n]), passage.line)


_POINTER_WORDS = 20
_BARE_PATH = r"[\w.-]{1,100}+/[\w./-]{0,200}\w"
_NAMED = re.compile(f"{inline.LINK.pattern}|{inline.CODE_SPAN.pattern}|{inline.IMPORT.pattern}|{_BARE_PATH}")
_SAYS_MORE = re.compile(
    r"\b(?:never|not|don't|must|because|since|only|unless|so that|and|but|then)\b|[,;，；]|"
    r"[:—–-] (?:always|keep|use|prefer|avoid) \w",
    re.IGNORECASE,
)
# The words that lead up to a mere pointer, as in "See", "Tax rules live in" and "Tax:".
_LEADS_TO_A_POINTER = re.compile(
    r"(?:^|:|^(?:see|read|consult|refer to|check|follow|look (?:at|in)|start (?:at|with))\b.{0,40}|"
    r"\b(?:is|are|lives?|go|goes|found|kept|documented|described|defined|located)(?: \w+){0,2})[ *_]*$",
    re.IGNORECASE,
)


def corrected(passage: Passage, old: str, new: str) -> Request:
    # Whole names only: `test` is no part of `test:unit`.
    pattern = rf"(?<![\w-])(?<![\w-][/.:]){re.escape(old)}(?![\w-]|\.\w|:[^\W\d])"
    text = re.sub(pattern, lambda _: new, passage.text, flags=re.ASCII)
    fix = Request(text, passage.file.target, passage.section, passage.text, Edit.REWRITE, is_correction=True)
    return replace(fix, occurrence=spans.occurrence_at(passage.file.document, passage.text, passage.line))


def removed(passage: Passage) -> Request:
    return Request(f"Remove: {passage.text}", passage.file.target, passage.section, passage.text, Edit.REMOVE)


def line_removed(passage: Passage, stale: str) -> Request | None:
    """None unless the passage is a line of its own that only points to `stale`, or only says to run it."""
    named = list(_NAMED.finditer(passage.text))
    if len(named) != 1 or not _is_a_whole_line(passage):
        return None
    before, after = passage.text[: named[0].start()], passage.text[named[0].end() :]
    words = f"{before} {after}"
    if len(words.split()) >= _POINTER_WORDS or _SAYS_MORE.search(words):
        return None
    calls = [call for span in passage.commands for call in parsing.parse(span)]
    steps = [call.text for call in calls if call.program not in tools.CHANGE_FOLDER]
    if len(steps) > 1:
        return None
    is_run = any(stale in step and (" " in step or step.endswith(".sh")) for step in steps)
    return removed(passage) if is_run or _LEADS_TO_A_POINTER.search(before) else None


def _is_a_whole_line(passage: Passage) -> bool:
    """An import, or a list item with nothing under it."""
    block, item = passage.block, item_of(passage.block)
    if block.kind != "paragraph" or passage.text != block.words:
        return False
    return item.end <= block.end if item else passage.text.startswith("@")
