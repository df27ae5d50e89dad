"""The user's own words, tidied into a rule that can stand in a guidance file."""

import re

from curator.limits import RULE_CHARS
from curator.proposals.code_spans import code_ranges
from curator.signals.clauses import Clause, clauses_of
from curator.signals.cues import REWRITE
from curator.signals.instructions import explain
from curator.signals.prose import prose_of
from curator.signals.signal import Signal
from curator.text import one_line

# Cues that speak to the agent in this conversation, and have no place in the rule.
_LEAD_INS = frozenset({
    "opener", "request", "aside", "joiner", "rebuff_word", "reproach", "remember", "record_rule", "from_now_on",
    "repo_scope", "filler",
})  # fmt: skip
_ANYWHERE = frozenset({"filler", "from_now_on", "repo_scope"})
_LOOSE_PAUSES = re.compile(r" ?([,;:，；：、])(?: ?[,;:，；：、])*(?= |$)|\( ?\)")
_EDGES = " ,;:，；：、—–-"


def word_instruction(signal: Signal) -> str:
    """The rule for an instruction signal, on one line."""
    sentences = _sentences(signal.quote)
    if sentences and "template" in signal.parts:
        template = sentences[0].language.templates[signal.parts["template"]]
        reasons = [_worded(sentence) for sentence in sentences[1:]]
        return " ".join([template.format(_as_code(signal.parts["object"])), *filter(None, reasons)])
    return _rule(sentences) or one_line(signal.quote, RULE_CHARS)


def tidy_prompt(text: str) -> str:
    """Any prompt as a rule: its strongest instruction if it holds one, or else all of it, tidied."""
    found = [(verdict.score, verdict.signal) for verdict in explain(text) if verdict.signal]
    if found:
        return word_instruction(max(found, key=lambda pair: pair[0])[1])
    return _rule(_sentences(text)) or one_line(text, RULE_CHARS)


def _sentences(text: str) -> list[Clause]:
    return clauses_of(prose_of(text), whole_sentences=True)


def _rule(sentences: list[Clause]) -> str:
    worded = [_worded(sentence) for sentence in sentences if sentence.content()]
    return one_line(" ".join(worded).replace("。 ", "。"), RULE_CHARS)


def _worded(sentence: Clause) -> str:
    first, opening = _opening(sentence)
    edits = _edits(sentence, first)
    pieces, index, position = [f"{opening} " if opening else ""], first, None
    while index < len(sentence.tokens):
        token = sentence.tokens[index]
        after, replacement = edits.get(index, (index + 1, _calm(sentence, index)))
        pieces += [sentence.text[position : token.start - sentence.start] if position else "", replacement]
        index, position = after, sentence.tokens[after - 1].end - sentence.start
    return _finished("".join(pieces), sentence)


def _opening(sentence: Clause) -> tuple[int, str]:
    """Where the rule proper starts, and the words that take the place of what came before it."""
    index = 0
    while index < len(sentence.tokens):
        here = [hit for hit in sentence.hits if hit.start == index and hit.end > index]
        skipped = max(
            (_end_of_lead_in(sentence, hit.cue, index, hit.end) for hit in here if hit.cue in _LEAD_INS), default=0
        )
        rewrite = max((hit for hit in here if hit.cue.startswith(REWRITE)), key=lambda hit: hit.end, default=None)
        if rewrite and skipped <= rewrite.end < len(sentence.tokens) and sentence.tokens[rewrite.end].kind != "pause":
            if wording := rewrite.cue.removeprefix(REWRITE):
                return rewrite.end, wording
            index = rewrite.end
        elif skipped > index or sentence.tokens[index].kind == "pause":
            index = max(skipped, index + 1)
        else:
            break
    return index, ""


def _end_of_lead_in(sentence: Clause, cue: str, start: int, end: int) -> int:
    return end


def _edits(sentence: Clause, first: int) -> dict[int, tuple[int, str]]:
    """For the index of a token: the index after the run that is replaced, and its replacement."""
    edits: dict[int, tuple[int, str]] = {}
    for hit in sorted(sentence.hits, key=lambda hit: hit.end):
        if hit.start > first and hit.cue in _ANYWHERE:
            edits[hit.start] = (hit.end, "")
    for start, end in code_ranges(sentence):
        text = sentence.text[
            sentence.tokens[start].start - sentence.start : sentence.tokens[end - 1].end - sentence.start
        ]
        edits[start] = (end, _as_code(text.removeprefix("@") if sentence.tokens[start].kind == "path" else text))
    return edits


def _calm(sentence: Clause, index: int) -> str:
    """A token as it was typed, but not shouted."""
    token = sentence.tokens[index]
    word = sentence.spelling(token)
    matcher = sentence.language.matcher
    common = matcher.is_a(token, "function") or matcher.is_a(token, "verb")
    shouted = token.kind == "word" and len(word) > 1 and word.isupper() and (common or sentence.text.isupper())
    return word.lower() if shouted else word


def _as_code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def _finished(text: str, sentence: Clause) -> str:
    text = _LOOSE_PAUSES.sub(lambda match: match[1] or "", " ".join(text.split())).strip(_EDGES)
    if not text:
        return ""
    first = text.split(maxsplit=1)[0].rstrip(",")
    keeps_case = any(t.key == first and sentence.language.matcher.is_a(t, "tool") for t in sentence.tokens)
    return (text if keeps_case or not first.islower() else text[0].upper() + text[1:]) + sentence.language.full_stop
