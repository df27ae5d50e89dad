"""Where a sentence ends. The tokeniser's stops are the same ones, so prompts, rules and guidance agree."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from curator.markdown.inline import CODE_SPAN, SUPERSEDES, Span, blanked

# Not "etc.", which ends a sentence as often as not. The last is `git add .`.
_ABBREVIATIONS = ("e.g.", "i.e.", "vs.", "cf.", "approx.", "incl.", "z.b.", "z. b.", "add .")
INNER_DOT = r"\.(?![.!?])(?i:{})".format("|".join(rf"(?<=\b{re.escape(each)})" for each in _ABBREVIATIONS))
STOP = rf"(?!{INNER_DOT})[.!?。！？…]+"

_NOTE = "\x01"
_PARENTHESES = re.compile(r"\([^()]{1,400}+\)")
# People type "ok. now test it", but in a document a sentence does not open in lower case.
_WRITTEN_END = re.compile(
    rf"(?<![.!?…]){STOP}(?:(?<=[。！？])|[*_\"'”’]{{0,3}}+(?=\s)(?!\s++[a-z{_NOTE}]))|{_NOTE}++\.?"
)


@lru_cache(maxsize=4096)  # after each accepted rule, the rest of its file is split again
def sentences(text: str) -> tuple[Span, ...]:
    """The sentences of a paragraph of Markdown. A `(supersedes: …)` note belongs to the sentence before it."""
    ends = [match.end() for match in _WRITTEN_END.finditer(_masked(text))]
    return tuple(_trimmed(text, pairwise([0, *ends, len(text)])))


def _masked(text: str) -> str:
    return blanked(_PARENTHESES, blanked(SUPERSEDES, blanked(CODE_SPAN, text), _NOTE))


def _trimmed(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    for start, end in spans:
        part = text[start:end].lstrip(" \t\r\n>")
        if part.strip():
            yield end - len(part), end - len(part) + len(part.rstrip())
