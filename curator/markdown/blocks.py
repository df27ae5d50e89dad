"""The block structure of Markdown, by line."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from curator.markdown import inline

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

CONTAINERS = ("list_item", "blockquote")
CODE = ("fence", "code_block")
_UNRECORDED = ("inline", "bullet_list", "ordered_list", "table", "thead", "tbody", "th", "td")
# A long paragraph is asked once for each of its sentences, and again after each rule that its file gains.
_flat = lru_cache(maxsize=4096)(inline.flat)


@dataclass(slots=True, eq=False)
class Block:
    """Lines `start` to `end`, counted from 0, without the blank lines that follow."""

    # markdown-it's name: paragraph, heading, list_item, blockquote, fence, code_block, html_block, tr, hr,
    # definition or front_matter.
    kind: str
    start: int
    end: int
    # The list item or quote around it.
    parent: "Block | None"
    # A list item's marker, a heading's tag or a fence's language.
    mark: str = ""
    # The content of a paragraph or heading.
    text: str = ""

    @property
    def words(self) -> str:
        """`text` on one line."""
        return _flat(self.text)

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 0

    @property
    def is_bullet(self) -> bool:
        return self.kind == "list_item" and self.mark in "-*+"


@cache
def _parser() -> "MarkdownIt":
    # These take about 50 ms to load, and most runs of the hook's worker parse no guidance.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    parser = MarkdownIt("commonmark", {"inline_definitions": True}).enable("table").use(front_matter_plugin)
    parser.core.ruler.enableOnly(["normalize", "block"])
    return parser


def parse_by_section(lines: list[str]) -> list[Block]:
    """What `parse` gives. After an edit, only the section that changed is parsed again."""
    blocks: list[Block] = []
    start = 0
    for end in _section_starts(lines):
        section = _closed_section(tuple(lines[start:end]))
        if section is None:
            break
        blocks += _moved(section, start)
        start = end
    return blocks + _moved(parse(lines[start:]), start)


def _section_starts(lines: list[str]) -> Iterator[int]:
    first = 1
    if lines and lines[0].lstrip().startswith("---"):  # front matter may hold what looks like a heading
        closings = (number for number in range(1, len(lines)) if lines[number].rstrip() == "---")
        # Only the parser knows what closes any other opening.
        first = next(closings, len(lines)) if lines[0].rstrip() == "---" else len(lines)
    return (number for number in range(first, len(lines)) if lines[number].startswith(("## ", "### ")))


@lru_cache(maxsize=1024)
def _closed_section(lines: tuple[str, ...]) -> list[Block] | None:
    """None if the heading that follows would be a part of its last block."""
    *blocks, last = parse([*lines, "# next\n"])
    return blocks if (last.kind, last.start, last.parent) == ("heading", len(lines), None) else None


def _moved(blocks: list[Block], down: int) -> list[Block]:
    copies: dict[Block | None, Block] = {}
    for each in blocks:
        parent = copies.get(each.parent)
        copies[each] = Block(each.kind, each.start + down, each.end + down, parent, each.mark, each.text)
    return list(copies.values())


def parse(lines: list[str]) -> list[Block]:
    """Every block, in the order in which they open."""
    blocks: list[Block] = []
    containers: list[Block] = []
    # Each line's ending is made "\n" here, or a lone CR and the next line's LF would count as one.
    for token in _parser().parse("".join(line.rstrip("\r\n") + "\n" for line in lines)):
        kind = token.type.removesuffix("_open").removesuffix("_close")
        if token.nesting < 0 and kind in CONTAINERS:
            containers.pop()
        elif kind == "inline" and blocks[-1].kind != "tr":
            blocks[-1].text = token.content
        elif token.map and kind not in _UNRECORDED:
            start, end = token.map[0], min(token.map[1], len(lines))
            while end > start + 1 and not lines[end - 1].strip(" \t\r\n"):
                end -= 1
            mark = {"heading": token.tag, "fence": token.info.strip()}.get(kind, token.markup)
            blocks.append(Block(kind, start, end, containers[-1] if containers else None, mark))
            if kind in CONTAINERS:
                containers.append(blocks[-1])
        elif token.type == "thead_close":
            blocks[-1].end += 1
    return blocks
