"""Code spans, sentences and clauses within a rule's text."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

CODE_SPAN = re.compile(r"``(?:[^`]|`(?!`)){1,400}+``|`[^`]{1,400}+`")
# What starts a line without being part of what it says: indentation, quote marks and a list marker.
LINE_PREFIX = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?")
_SUPERSEDES = re.compile(r"\(supersedes:(?:[^()]|\([^()]{0,400}+\)){0,2000}+\)", re.IGNORECASE)
_PARENTHESES = re.compile(r"\([^()]{1,400}+\)")
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|etc|vs|cf|approx|incl|z\. ?B)\.", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?][*_\"'”’]{0,3}+(?=\s)(?!\s++[a-z\x01])|[。！？]")
_VERBS = (
    "always|never|don't|do not|use|run|keep|avoid|prefer|add|put|write|commit|make|install|update|check|test|build|"
    "start|format|lint|pin|set|read|ask|follow"
)
_CLAUSE_BREAK = re.compile(rf"[;；]\s*+|,?\s(?:and|but|then)\s(?=(?:{_VERBS})\s)|,\s(?:and|but)\s", re.IGNORECASE)
_AGAINST = re.compile(
    r"\b(?:not|never|no|avoid|instead of|rather than|without|e\.g|such as|for example|like)\b|n['’]t\b|"
    r"\b(?:nunca|não|pas|jamais|nicht|nie|statt|не|вместо)\b|不要|禁止|而不是|例",
    re.IGNORECASE,
)
_ABOUT_THE_PAST = re.compile(
    r"\b(?:no longer|used to|formerly|previously|historical(?:ly)?|(?:moved|renamed|migrated) from|"
    r"(?:was|were|been|is|are) (?:removed|renamed|deleted|replaced|moved|gone|deprecated))\b",
    re.IGNORECASE,
)


def flat(text: str) -> str:
    """`text` on one line, without its list markers and quote marks."""
    return " ".join(word for line in re.split(r"[\r\n]", text) for word in LINE_PREFIX.sub("", line, 1).split())


def blanked(pattern: re.Pattern[str], text: str, filler: str = "\x00") -> str:
    """`text` with each match covered, so that offsets still hold."""
    return pattern.sub(lambda match: filler * len(match[0]), text)


def code_spans(text: str) -> list[str]:
    return [" ".join(match[0].strip("`").split()) for match in CODE_SPAN.finditer(text)]


def recommended(text: str) -> list[str]:
    """The code spans that a text puts forward, as opposed to those that it warns of or gives as examples."""
    found = []
    text = without_supersedes(text)
    for start, end in sentences(text):
        sentence = text[start:end]
        masked = blanked(CODE_SPAN, sentence)
        if _ABOUT_THE_PAST.search(masked):
            continue
        for span in CODE_SPAN.finditer(sentence):
            if not _AGAINST.search(re.split(r"[;:—]", masked[: span.start()])[-1]):
                found += code_spans(span[0])
    return found


def is_about_the_past(sentence: str) -> bool:
    return bool(_ABOUT_THE_PAST.search(blanked(CODE_SPAN, sentence)))


def without_supersedes(text: str) -> str:
    for note in reversed(list(_SUPERSEDES.finditer(blanked(CODE_SPAN, text)))):
        text = text[: note.start()].rstrip() + text[note.end() :]
    return text.strip()


def sentences(text: str) -> list[Span]:
    """A `(supersedes: …)` note belongs to the sentence before it."""
    masked = _masked(text)
    ends = [match.end() for match in _SENTENCE_END.finditer(masked)]
    ends = sorted({*ends, *(match.end() for match in re.finditer(r"\x01++\.?", masked))})
    return list(_trimmed(text, zip([0, *ends], [*ends, len(text)], strict=True)))


def clauses(sentence: str) -> list[Span]:
    """The parts of a sentence that could each stand as a rule."""
    breaks = list(_CLAUSE_BREAK.finditer(_masked(sentence)))
    starts, ends = [0, *(match.end() for match in breaks)], [*(match.start() for match in breaks), len(sentence)]
    spans = list(_trimmed(sentence, zip(starts, ends, strict=True)))
    is_short = any(len(part := sentence[start:end]) < 20 and len(part.split()) < 2 for start, end in spans)
    return [(0, len(sentence))] if is_short else spans


def as_sentence(text: str) -> str:
    text = text.strip()
    first = text.partition(" ")[0]
    text = text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
    return text + "." if text[-1:].isascii() and (text[-1:].isalnum() or text[-1:] in ("`", ")")) else text


def _masked(text: str) -> str:
    text = blanked(_SUPERSEDES, blanked(CODE_SPAN, text), "\x01")
    return blanked(_ABBREVIATION, blanked(_PARENTHESES, text))


def _trimmed(text: str, spans: Iterator[Span]) -> Iterator[Span]:
    for start, end in spans:
        part = text[start:end]
        if kept := part.lstrip(" \t\r\n>").rstrip():
            start += len(part) - len(part.lstrip(" \t\r\n>"))
            yield start, start + len(kept)
