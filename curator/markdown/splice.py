"""Replacing lines of a document, once it is sure that nothing else will parse differently."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from curator.base.errors import CuratorError, NeedsMending
from curator.markdown.blocks import CONTAINERS, Block, parse
from curator.markdown.document import Document, split_lines
from curator.markdown.inline import LINE_PREFIX

# Parsed after the lines in question, to show a fence or comment that they leave open.
_PROBE = ["\n", "# probe\n"]


@dataclass(frozen=True, slots=True)
class Splice:
    """Lines `start` to `end` become `text`, whose lines have their endings."""

    start: int
    end: int
    text: str


def insertion(document: Document, line: int, lines: list[str]) -> Splice:
    return Splice(line, line, "".join(text + document.source.newline for text in lines))


def joined(document: Document, first: Splice, later: Splice | None) -> Splice:
    if later is None:
        return first
    return Splice(first.start, later.end, first.text + "".join(document.lines[first.end : later.start]) + later.text)


def apply(document: Document, splice: Splice, target: str) -> Document:
    require_safe(document, splice, target)
    return spliced(document, splice)


def require_safe(document: Document, splice: Splice, target: str) -> None:
    if is_managed(document, splice):
        raise CuratorError(
            f"Line {splice.start + 1} of {target} is in a block that another tool writes, and would write again. "
            "Change it with that tool, or choose another place."
        )
    if not is_contained(document, splice):
        raise CuratorError(
            f"A change at line {splice.start + 1} of {target} would alter how the lines around it are read. "
            "Look there for an unclosed fence or comment, or make this change by hand."
        )


def require_no_conflict(document: Document, target: str) -> None:
    if (line := document.conflict_line) is not None:
        raise NeedsMending(f"{target} has a merge conflict at line {line + 1}. Resolve it, and try again.")


def require_closed_above(document: Document, line: int, target: str) -> None:
    """A fence or a comment that was never closed would swallow what is inserted at `line`."""
    while line > 0 and document.is_blank(line - 1):
        line -= 1
    above = document.leaves[line - 1] if line else None
    if above and above.kind in ("fence", "html_block") and _is_open(document, above):
        what = "a code fence" if above.kind == "fence" else "a comment or a tag"
        raise NeedsMending(f"Line {above.start + 1} of {target} opens {what}, and leaves it unclosed. Close it.")


def _is_open(document: Document, block: Block) -> bool:
    own = document.lines[block.start : block.end]
    if block.parent:
        own = [LINE_PREFIX.sub("", line, 1) for line in own]
    return parse(own + _PROBE)[-1].kind != "heading"


def spliced(document: Document, splice: Splice) -> Document:
    text, offsets = document.source.text, document.source.offsets
    return Document(document.source.holding(text[: offsets[splice.start]] + splice.text + text[offsets[splice.end] :]))


def is_managed(document: Document, splice: Splice) -> bool:
    if splice.start == splice.end:
        return {splice.start - 1, splice.start} <= document.managed
    return not document.managed.isdisjoint(range(splice.start, splice.end))


def is_contained(document: Document, splice: Splice) -> bool:
    """Whether every block outside the splice stays what it was. Only its neighbours are parsed again."""
    first, last = _window(document, splice)
    above = document.lines[first : splice.start]
    if first > 0:  # a leading blank line keeps a rule of dashes from being read as front matter
        above.insert(0, "\n")
    below = document.lines[splice.end : last] + _PROBE
    old, new = document.lines[splice.start : splice.end], split_lines(splice.text)
    return _surroundings(above, old, below) == _surroundings(above, new, below)


def _window(document: Document, splice: Splice) -> tuple[int, int]:
    units = document.units
    before = bisect_right(units, splice.start, key=lambda unit: unit.end) - 1
    while before > 0 and units[before].kind == "tr" and units[before - 1].end == units[before].start:
        before -= 1
    after = bisect_left(units, splice.end, key=lambda unit: unit.start)
    return units[before].start if before >= 0 else 0, units[after].end if after < len(units) else len(document.lines)


def _surroundings(above: list[str], middle: list[str], below: list[str]) -> list[tuple[str, int, bool] | None]:
    """For each line outside `middle`: its block's kind and depth, and whether it opens the block."""
    lines = above + middle + below
    roles: list[tuple[str, int, bool] | None] = [None] * len(lines)
    for block in parse(lines):
        if block.kind not in CONTAINERS:
            for line in range(block.start, block.end):
                roles[line] = (block.kind, block.depth, line == block.start) if lines[line].strip() else None
    return roles[: len(above)] + roles[len(above) + len(middle) :]
