"""From a lesson's quotes to evidence. curator finds each quote itself, and so counts the sessions."""

import re
from collections.abc import Iterator, Sequence

from curator.base.records import Evidence, Strength
from curator.conversations import exchange, quotes
from curator.conversations.lines import PROSE, Voice
from curator.drafter import batches
from curator.drafter.batches import Passage
from curator.drafter.relevance import words_in
from curator.drafter.replies import Lesson
from curator.markdown import inline
from curator.signals.kinds import DISCOVERY, INSTRUCTION, RECOVERY

# The best witness comes first: an agent often repeats what the user has just said.
_KINDS = {
    Voice.USER: INSTRUCTION,
    Voice.FAILED: RECOVERY,
    Voice.WORKED: RECOVERY,
    Voice.AGENT: DISCOVERY,
    Voice.NOTE: DISCOVERY,
    Voice.STOPPED: DISCOVERY,
    Voice.DID: DISCOVERY,
}
_ORDER = list(_KINDS)
_WITNESSED_SHARE = 1 / 3
_ADDRESS = re.compile(r"https?://[^\s`)>]+")
_PLACEHOLDER = re.compile(r"<[^<>]*>")
_NAME = re.compile(r"[^\W_]{3,}")


def evidence_for(lesson: Lesson, passages: Sequence[Passage]) -> list[Evidence]:
    """One item for each line that holds a quote, and for each quote at most one line of a session."""
    found: dict[tuple[int, str], Evidence] = {}
    for quote in lesson.quotes:
        items = [item for passage in passages for item in _in_passage(lesson, quote, passage)]
        # A few words may stand in any session, so they count once.
        for item in (
            items if quotes.is_distinctive(quote) else sorted(items, key=lambda i: i.kind != INSTRUCTION.name)[:1]
        ):
            found.setdefault((item.session, item.event_key), item)
    # A stray "please" of the user's must not make the agent's lesson theirs.
    wanted = words_in(lesson.text)
    telling = [item for item in found.values() if quotes.is_distinctive(item.quote) or words_in(item.quote) & wanted]
    return telling or list(found.values())


def is_borne_out(text: str, items: Sequence[Evidence]) -> bool:
    """Whether the rule's words come from the quoted messages of the user's, or from commands and their output."""
    witnesses = [item for item in items if item.kind != DISCOVERY.name]
    said = " ".join(each["text"] for item in witnesses for each in item.exchange if each["voice"] not in PROSE)
    wanted = words_in(text)
    return bool(witnesses) and len(wanted & words_in(said)) >= len(wanted) * _WITNESSED_SHARE


def _in_passage(lesson: Lesson, quote: str, passage: Passage) -> Iterator[Evidence]:
    pieces, lines = quotes.pieces_of(quote), passage.conversation
    # A model may copy a line's label too.
    labelled = {at: f"{batches.label(lines[at])} {lines[at].text}" for at in range(passage.start, passage.end)}
    holders = [[at for at, text in labelled.items() if quotes.holds(text, piece)] for piece in pieces]
    if not pieces or not all(holders):
        return
    for at in sorted(holders[0], key=lambda at: _ORDER.index(lines[at].voice)):
        line, shift = lines[at], len(labelled[at]) - len(lines[at].text)
        start, end = quotes.find(pieces[0], line.text) or _shifted(quotes.find(pieces[0], labelled[at]), shift)
        if quotes.pieces_of(words := line.text[start : min(end, start + exchange.QUOTE_CHARS)]):
            strength = Strength.CLEAR if lesson.sure else Strength.BORDERLINE
            kind = _KINDS[line.voice].name
            item = Evidence(passage.session.id, kind, strength, line.key, line.time, line.origin, lesson.text, words)
            item.audience, item.exchange = lesson.audience, exchange.excerpts_at(lines, at, (start, start + len(words)))
            yield item
            return


def _shifted(span: quotes.Span | None, by: int) -> quotes.Span:
    start, end = span or (0, 0)
    return max(0, start - by), max(0, end - by)


def names_not_in(source: str, text: str) -> Iterator[str]:
    """The commands, paths and addresses of a rule that have a word which `source` lacks."""
    known = set(_NAME.findall(source.lower()))
    for name in (*inline.code_spans(text), *_ADDRESS.findall(text)):
        if not known.issuperset(_NAME.findall(_PLACEHOLDER.sub("", name).lower())):
            yield name
