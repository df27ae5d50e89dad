"""Removing secrets from text before it is stored, logged or shown to a model."""

import re
import string
from functools import cache

from curator.redaction import tables
from curator.redaction.pattern import SecretPattern, Span
from curator.redaction.secret_patterns import PATTERNS

REDACTED = "[REDACTED]"

_CUT = "…"
_GAP = "\n…\n"
# How far past a cut to read, so that a secret which straddles it is still recognised.
_MARGIN = 4096
# Removing one secret can bring the next into a pattern's reach. Real text settles in one or two rounds.
_ROUNDS = 6
# Any character that is not here is rarer still.
_RAREST_FIRST = "zqjxkw_vbyfgh.-umplcdrnsoiate "
_WORD_CHARACTERS = string.ascii_letters + string.digits + string.punctuation


def redact(text: str) -> str:
    """`text` with each secret replaced by `[REDACTED]`. The names of variables and flags stay."""
    for _ in range(_ROUNDS):
        spans = _secret_spans(text)
        if not spans:
            break
        text = _excerpt(text, spans, 0, len(text))
    return text


def holds_secret(text: str) -> bool:
    return bool(_secret_spans(text))


def redact_bounded(text: str, limit: int, keep_end: bool = False) -> str:
    """At most `limit` characters of the redacted text, at a cost that does not grow with the text.

    `keep_end` keeps the tail as well as the head, since a command's verdict usually comes last.
    """
    if len(text) <= limit:
        text = redact(text)
        if len(text) <= limit:
            return text
    if not keep_end or limit <= len(_GAP):
        return (_head(text, max(limit - len(_CUT), 0)) + _CUT)[:limit]
    head = (limit - len(_GAP)) // 2
    return _head(text, head) + _GAP + _tail(text, limit - len(_GAP) - head)


def _head(text: str, size: int) -> str:
    window = text[: size + _MARGIN]
    head = redact(_excerpt(window, _secret_spans(window), 0, size))
    split_marker = head.find(REDACTED, max(size - len(REDACTED) + 1, 0), size + len(REDACTED) - 1)
    return head[: size if split_marker < 0 else split_marker]


def _tail(text: str, size: int) -> str:
    window = text[-size - _MARGIN :]
    if len(window) < len(text):
        # A word that began before the window may be the end of a secret.
        window = window.lstrip(_WORD_CHARACTERS)
    tail = redact(_excerpt(window, _secret_spans(window), max(len(window) - size, 0), len(window)))
    start = max(len(tail) - size, 0)
    split_marker = tail.find(REDACTED, max(start - len(REDACTED) + 1, 0), start + len(REDACTED) - 1)
    return tail[start if split_marker < 0 else split_marker + len(REDACTED) :]


def _excerpt(text: str, spans: list[Span], start: int, stop: int) -> str:
    """`text[start:stop]`, with a marker for every secret that reaches into it. Overlapping secrets share one."""
    pieces: list[str] = []
    position = start
    for low, high in spans:
        if high <= position or low >= stop:
            continue
        if low > position or not pieces:
            pieces += text[position:low], REDACTED
        position = high
    return "".join(pieces) + text[position:stop]


def _secret_spans(text: str) -> list[Span]:
    lowered = text.lower()
    gates, grouped = _patterns_by_gate(), _gates_by_rarest_character(lowered.isascii())
    opened = {gate for character, group in grouped if character in lowered for gate in group if gate in lowered}
    spans = [] if opened.isdisjoint(tables.GATES) else list(tables.secret_cells(text))
    for pattern in {pattern.name: pattern for gate in opened for pattern in gates[gate]}.values():
        if pattern.marks and not any(mark in lowered for mark in pattern.marks):
            continue
        for match in _compiled(pattern.regex).finditer(text):
            group = match.lastindex or 0
            if match[group] and match[group] != REDACTED and pattern.is_secret(match[group], match):
                spans.append(match.span(group))
    return sorted(spans)


@cache
def _patterns_by_gate() -> dict[str, list[SecretPattern]]:
    gates: dict[str, list[SecretPattern]] = {gate: [] for gate in tables.GATES}
    for pattern in PATTERNS:
        for gate in pattern.gates:
            gates.setdefault(gate, []).append(pattern)
    return gates


@cache
def _gates_by_rarest_character(ascii_only: bool) -> list[tuple[str, list[str]]]:
    """There are hundreds, and most texts are short. One look for a character rules out all that have it."""
    groups: dict[str, list[str]] = {}
    for gate in _patterns_by_gate():
        if gate.isascii() or not ascii_only:
            groups.setdefault(min(gate, key=_RAREST_FIRST.find), []).append(gate)
    return list(groups.items())


@cache
def _compiled(regex: str) -> re.Pattern[str]:
    return re.compile(regex)
