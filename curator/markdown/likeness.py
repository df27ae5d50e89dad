"""Knowing a text again after a formatter, or a person, has been over it."""

import html
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from curator.base.state_files import digest
from curator.markdown.inline import LINE_PREFIX, LIST_MARKER, code_spans, flat

# Formatters wrap lines, swap `*` for `_`, add escapes, curl quotes, and drop spare backticks and brackets.
_LAYOUT = re.compile(r"""[\s\\*_`"'“”‘’]+|(?<=\()<|>(?=\))""")
_HEADING = re.compile(r"#{1,6}\s")
_OPENS_A_PASSAGE = re.compile(rf"\s*(?:$|#|{LIST_MARKER}\s)")
_STILL_THE_RULE = 0.75
_PIECE = 4


def bare(lines: Sequence[str]) -> str:
    """The same however the lines are wrapped, bulleted, escaped or emphasised."""
    return _LAYOUT.sub("", html.unescape("".join(LINE_PREFIX.sub("", line, 1) for line in lines)))


def fingerprint(lines: Sequence[str]) -> str:
    return digest(bare(lines))


def places_of(lines: Sequence[str], wanted: Sequence[str]) -> Iterator[range]:
    """Each run of whole lines that says just what `wanted` does."""
    sought, said = bare(wanted), [bare([line]) for line in lines]
    for start in range(len(said)):
        text, end = said[start], start + 1
        while text and text != sought and sought.startswith(text) and end < len(said):
            text, end = text + said[end], end + 1
        if text and text == sought and _code_in(lines[start:end]) == _code_in(wanted):
            yield range(start, end)


def _code_in(lines: Sequence[str]) -> list[str]:
    """No formatter touches code, so there every sign counts."""
    return code_spans(flat("\n".join(lines)))


def headings(lines: Sequence[str]) -> set[str]:
    return {fingerprint([line]) for line in lines if _HEADING.match(line)}


def heading_over(lines: Sequence[str], end: int) -> str:
    """The fingerprint of the last heading before line `end`. Empty if there is none."""
    found = next((line for line in reversed(lines[:end]) if _HEADING.match(line)), "")
    return found and fingerprint([found])


def alike(lines: Sequence[str], own: Sequence[str]) -> set[str]:
    """The fingerprints of the list items and paragraphs that could be an edit of one in `own`."""
    passages = list(_passages(lines)) if own else []
    return {fingerprint([passage]) for mine in _passages(own) for passage in _resembling(passages, mine)}


def _passages(lines: Sequence[str]) -> Iterator[str]:
    words: list[str] = []
    for line in lines:
        if words and _OPENS_A_PASSAGE.match(line):
            yield " ".join(words)
            words = []
        words += LINE_PREFIX.sub("", line, 1).split()
    if words:
        yield " ".join(words)


def _resembling(passages: Sequence[str], mine: str) -> Iterator[str]:
    pieces = [mine[at : at + _PIECE].lower() for at in range(0, len(mine), _PIECE)]
    for passage in passages:
        # Comparing is slow, and most passages share next to nothing with it.
        if 3 * sum(map(passage.lower().__contains__, pieces)) >= len(pieces):
            matcher = SequenceMatcher(None, passage, mine, autojunk=False)
            is_extended = bare([mine]).rstrip(".").casefold() in bare([passage]).casefold()
            if is_extended or (matcher.quick_ratio() > _STILL_THE_RULE and matcher.ratio() > _STILL_THE_RULE):
                yield passage
