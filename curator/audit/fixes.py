"""The two fixes of a stale passage: put a name right, or remove a line that says nothing else."""

import re

from curator.audit.passages import Passage
from curator.base.records import Edit
from curator.guidance.planning import Request
from curator.markdown import inline
from curator.markdown.document import item_of
from curator.shell import parsing, tools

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
    pattern = rf"(?<![\w-])(?<![\w-][/.:]){re.escape(old)}(?![\w-]|[.:]\w)"
    text = re.sub(pattern, lambda _: new, passage.text, flags=re.ASCII)
    return Request(text, passage.file.target, passage.section, passage.text, Edit.REWRITE)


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
    if block.kind != "paragraph" or passage.text != inline.flat(block.text):
        return False
    return item.end <= block.end if item else passage.text.startswith("@")
