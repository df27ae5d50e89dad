"""Finding quoted text in a document, however it is wrapped, and rewriting or deleting it."""

import re
import textwrap
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache

from curator.language.sentences import sentences
from curator.markdown import inline
from curator.markdown.blocks import CODE, Block
from curator.markdown.document import Document, item_of
from curator.markdown.items import safe_lines
from curator.markdown.splice import Splice

_WORD = re.compile(r"\S+")
_JOINED = re.compile(r"[A-Za-z0-9_]{2}")


@dataclass(frozen=True, slots=True)
class _Words:
    """A document on one line, with where each word starts on that line and in the document."""

    text: str
    starts: list[int]
    origins: list[int]

    def origin(self, position: int) -> int:
        index = bisect_right(self.starts, position) - 1
        return self.origins[index] + position - self.starts[index]


@lru_cache(maxsize=64)
def _words(document: Document) -> _Words:
    words, starts, origins, length = [], [], [], 0
    for line, offset in zip(document.lines, document.source.offsets, strict=False):
        prefix = inline.LINE_PREFIX.match(line)
        for word in _WORD.finditer(line, prefix.end() if prefix else 0):
            words.append(word[0])
            starts.append(length)
            origins.append(offset + word.start())
            length += len(word[0]) + 1
    return _Words(" ".join(words), starts, origins)


def find(document: Document, quoted: str) -> list[inline.Span]:
    """Each place that says `quoted`, in whole words."""
    wanted, words = inline.flat(quoted), _words(document)
    found = []
    start = words.text.find(wanted) if wanted else -1
    while start >= 0:
        end = start + len(wanted)
        if not any(cut and _JOINED.match(words.text, cut - 1) for cut in (start, end)):
            found.append((words.origin(start), words.origin(end - 1) + 1))
        start = words.text.find(wanted, end)
    return found


def occurrence_at(document: Document, quoted: str, line: int) -> int:
    """How many places say `quoted` above a line, which counts from 1."""
    return sum(document.line_at(start) + 1 < line for start, _ in find(document, quoted))


def leaf_of(document: Document, span: inline.Span) -> Block | None:
    return document.leaves[document.line_at(span[0])]


def is_whole(document: Document, span: inline.Span) -> bool:
    """Whether the span is all of a paragraph or item, but for its full stop."""
    leaf = leaf_of(document, span)
    if not leaf or leaf.kind != "paragraph":
        return False
    start, end = document.span_of(leaf)
    return span[0] <= start and not document.source.text[span[1] : end].strip(".。")


def rewriting(document: Document, span: inline.Span, text: str) -> Splice:
    """`text` in place of the span. Words that stay keep their wrapping."""
    whole = document.source.text
    if text[-1] in ".。" and whole[span[1]] == text[-1] and whole[span[1] - 1] != text[-1]:
        text = text[:-1] or text
    (start, end), text = _narrowed(document, span, text)
    leaf, line = leaf_of(document, (start, end)), document.line_at(start)
    before = whole[document.source.offsets[line] : start]
    if leaf and leaf.kind in CODE:
        lines = text.split("\n")
    elif leaf and leaf.kind in ("tr", "heading"):
        lines = [inline.flat(text) if "|" in whole[start:end] else re.sub(r"(?<!\\)\|", r"\\|", inline.flat(text))]
    else:
        opens_block = bool(inline.LINE_PREFIX.fullmatch(before)) and text[0] != whole[start]
        lines = safe_lines(text, opens_block)
    prefix = inline.LINE_PREFIX.match(before)
    indent = re.sub(r"[^>\t]", " ", prefix[0]) if prefix else ""
    rest = [(indent + line).rstrip() for line in lines[1:]]
    return _replacing(document, (start, end), document.source.newline.join([lines[0], *rest]))


def sentences_around(document: Document, span: inline.Span) -> inline.Span:
    """The span, widened to whole sentences where it lies in a paragraph."""
    leaf = leaf_of(document, span)
    if not leaf or leaf.kind != "paragraph":
        return span
    start, end = document.span_of(leaf)
    spans = [(start + first, start + last) for first, last in sentences(document.source.text[start:end])]
    touched = [span, *(other for other in spans if other[0] < span[1] and span[0] < other[1])]
    return min(first for first, _ in touched), max(last for _, last in touched)


def deleting(document: Document, span: inline.Span) -> Splice:
    """Delete the sentences that the span touches, and their item or paragraph if it says nothing else."""
    span = sentences_around(document, span)
    leaf, first, last = leaf_of(document, span), document.line_at(span[0]), document.line_at(span[1] - 1) + 1
    if leaf and leaf.kind == "paragraph" and not is_whole(document, span):
        start, end = document.span_of(leaf)
        text = document.source.text
        if span[1] < end:
            return _replacing(document, (span[0], end - len(text[span[1] : end].lstrip(" \t\r\n>"))), "")
        return _replacing(document, (start + len(text[start : span[0]].rstrip(" \t\r\n>")), span[1]), "")
    item = item_of(leaf) if leaf else None
    return deleting_lines(document, first, max(last, item.end) if item else last)


def deleting_lines(document: Document, start: int, end: int) -> Splice:
    """No doubled blank line is left behind, and none at either end of the file."""
    if document.is_blank(start - 1) and document.is_blank(end):
        if end < len(document.lines):
            end += 1
        elif start:
            start -= 1
    return Splice(start, end, "")


def details_under(document: Document, span: inline.Span) -> str:
    """What a list item holds after the paragraph that the span fills: sub-items, code and further paragraphs."""
    leaf = leaf_of(document, span)
    item = item_of(leaf) if leaf and is_whole(document, sentences_around(document, span)) else None
    if not leaf or not item:
        return ""
    return textwrap.dedent("".join(line.rstrip() + "\n" for line in document.lines[leaf.end : item.end])).rstrip()


def _narrowed(document: Document, span: inline.Span, text: str) -> tuple[inline.Span, str]:
    if "\n" in text:
        return span, text
    words = _words(document)
    inner = words.origins[bisect_right(words.origins, span[0]) : bisect_right(words.origins, span[1] - 1)]
    old = [word for at in (span[0], *inner) if (word := _WORD.match(document.source.text, at, span[1]))]
    new = list(_WORD.finditer(text))
    # One word stays on each side, so that neither becomes empty.
    spare = min(len(old), len(new)) - 1
    head = next((i for i in range(spare) if old[i][0] != new[i][0]), spare)
    tail = next((i for i in range(spare - head) if old[~i][0] != new[~i][0]), spare - head)
    return (old[head].start(), old[~tail].end()), text[new[head].start() : new[~tail].end()]


def _replacing(document: Document, span: inline.Span, text: str) -> Splice:
    whole, offsets = document.source.text, document.source.offsets
    first, last = document.line_at(span[0]), document.line_at(span[1]) + 1
    return Splice(first, last, whole[offsets[first] : span[0]] + text + whole[span[1] : offsets[last]])
