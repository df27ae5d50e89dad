"""The block structure of Markdown, by line."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from curator.markdown import inline

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

CONTAINERS = ("list_item", "blockquote")
CODE = ("fence", "code_block")
_UNRECORDED = ("inline", "bullet_list", "ordered_list", "table", "thead", "tbody", "th", "td")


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
    _words: str = ""

    @property
    def words(self) -> str:
        """`text` on one line. It is kept, since a long paragraph is asked once for each of its sentences."""
        self._words = self._words or inline.flat(self.text)
        return self._words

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
