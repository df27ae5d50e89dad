"""One Markdown file, parsed on demand: its sections, its passages and what may not be touched."""

import io
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from curator.markdown import inline, markers
from curator.markdown.blocks import CODE, CONTAINERS, Block, parse_by_section

BOM = "\ufeff"


def split_lines(text: str) -> list[str]:
    # str.splitlines would also split on a form feed or U+2028, which Markdown does not.
    return io.StringIO(text, newline="").readlines()


@dataclass(frozen=True)
class Source:
    """`text` has no byte order mark, and each of its lines has an ending."""

    text: str
    newline: str = "\n"
    bom: bool = False
    # The file has no final newline.
    open_ended: bool = False

    @classmethod
    def decode(cls, content: bytes, errors: str = "strict") -> "Source":
        whole = content.decode(errors=errors)
        text = whole.removeprefix(BOM)
        pairs = text.count("\r\n")
        counts = {"\n": text.count("\n") - pairs, "\r\n": pairs, "\r": text.count("\r") - pairs}
        newline = max(counts, key=counts.__getitem__)
        open_ended = bool(text) and text[-1] not in "\r\n"
        return cls(text + newline if open_ended else text, newline, whole != text, open_ended)

    def encode(self) -> bytes:
        text = self.text.removesuffix("\n").removesuffix("\r") if self.open_ended else self.text
        return (BOM + text if self.bom else text).encode(errors="surrogateescape")

    def holding(self, text: str) -> "Source":
        return replace(self, text=text)

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def offsets(self) -> list[int]:
        """Where each line starts, and then where the text ends."""
        return [0, *accumulate(map(len, self.lines))]


@dataclass(slots=True, eq=False)
class Section:
    """Level 0 is what stands before the first heading."""

    title: str
    level: int
    start: int
    # Where its last subsection ends.
    end: int
    # The top-level blocks between its heading and the next heading of any level.
    body: tuple[Block, ...]
    heading: Block | None
    # The titles of the sections around it, outermost first.
    above: tuple[str, ...]
    # The title, after that of its parent where several sections share it.
    name: str = ""


class Document:
    def __init__(self, source: Source) -> None:
        self.source = source

    @property
    def lines(self) -> list[str]:
        return self.source.lines

    @cached_property
    def blocks(self) -> list[Block]:
        return parse_by_section(self.lines)

    @cached_property
    def units(self) -> list[Block]:
        """The blocks from whose first line the rest parses the same, whatever stands before."""
        return [block for block in self.blocks if block.parent is None]

    @cached_property
    def leaves(self) -> list[Block | None]:
        """The innermost block of each line."""
        owners: list[Block | None] = [None] * len(self.lines)
        for block in self.blocks:
            if block.kind not in CONTAINERS:
                owners[block.start : block.end] = [block] * (block.end - block.start)
        return owners

    @cached_property
    def managed(self) -> frozenset[int]:
        """The lines that belong to another tool."""
        numbered = enumerate(zip(self.lines, self.leaves, strict=True))
        outside_code = ((number, line) for number, (line, leaf) in numbered if not leaf or leaf.kind not in CODE)
        lines: set[int] = set()
        covered = range(0)
        # Blocks nest, and the outermost closes last.
        for block in reversed(markers.managed_ranges(outside_code)):
            if block.start not in covered:
                covered = block
                lines.update(block)
        return frozenset(lines)

    @cached_property
    def sections(self) -> list[Section]:
        bodies: dict[Block | None, list[Block]] = {None: []}
        heading = None
        for unit in self.units:
            if unit.kind == "heading":
                heading, bodies[unit] = unit, []
            else:
                bodies[heading].append(unit)
        sections = [Section("", 0, 0, len(self.lines), tuple(bodies[None]), None, ())]
        around = list(sections)
        for heading in filter(None, bodies):
            level = int(heading.mark[1])
            while around and not 0 < around[-1].level < level:
                around.pop().end = heading.start
            title, above = " ".join(heading.text.split()), tuple(section.title for section in around)
            around.append(Section(title, level, heading.start, len(self.lines), tuple(bodies[heading]), heading, above))
            sections.append(around[-1])
        uses = Counter(section.title for section in sections)
        for section in sections:
            is_shared = uses[section.title] > 1 and section.above
            section.name = f"{section.above[-1]} › {section.title}" if is_shared else section.title
        return sections

    @cached_property
    def conflict_line(self) -> int | None:
        """Where a merge conflict starts. Markers that both stand in a code fence are an example of one."""
        opens, closes = ([n for n, line in enumerate(self.lines) if line.startswith(side * 7)] for side in "<>")
        is_conflict = opens and closes and not inline.fenced_lines(self.lines).issuperset([*opens, *closes])
        return opens[0] if is_conflict else None

    @cached_property
    def front_matter(self) -> str:
        first = self.blocks[0] if self.blocks else None
        return "".join(self.lines[1 : first.end - 1]) if first and first.kind == "front_matter" else ""

    @property
    def has_title(self) -> bool:
        """Whether one top heading stands over all the rest."""
        return len(self.sections) > 1 and self.sections[1].level == 1 and self.sections[1].end == len(self.lines)

    def section_at(self, line: int) -> Section:
        return self.sections[bisect_right(self.sections, line, key=lambda section: section.start) - 1]

    def line_at(self, offset: int) -> int:
        return bisect_right(self.source.offsets, offset) - 1

    def is_blank(self, line: int) -> bool:
        """What lies outside the file counts as blank."""
        return not 0 <= line < len(self.lines) or not self.lines[line].strip(" \t\r\n")

    def span_of(self, paragraph: Block) -> inline.Span:
        """Where a paragraph's own words lie in the text."""
        offsets, first = self.source.offsets, self.lines[paragraph.start].rstrip()
        column = max(0, len(first) - len(paragraph.text.partition("\n")[0].strip()))
        last = paragraph.end - 1
        return offsets[paragraph.start] + column, offsets[last] + len(self.lines[last].rstrip())


def item_of(paragraph: Block) -> Block | None:
    """The list item that this paragraph opens."""
    parent = paragraph.parent
    return parent if parent and parent.kind == "list_item" and parent.start == paragraph.start else None
