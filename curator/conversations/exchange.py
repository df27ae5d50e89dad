"""The exchange round a quote: what came before, the message that holds it, and what came next."""

from collections.abc import Sequence
from typing import NamedTuple

from curator.base.records import MANUAL, Evidence
from curator.base.text import both_ends
from curator.conversations import quotes
from curator.conversations.lines import Line, Voice, lines_of
from curator.conversations.loading import conversation_of
from curator.markdown.inline import code_spans
from curator.signals.kinds import DISCOVERY, INSTRUCTION, KINDS
from curator.store import events, sessions
from curator.workspace import Workspace

# What a reviewer is told of each voice.
LABELS = {
    Voice.USER: "you",
    Voice.AGENT: "agent",
    Voice.NOTE: "agent wrote",
    Voice.DID: "agent",
    Voice.STOPPED: "stopped",
    Voice.FAILED: "failed",
    Voice.WORKED: "worked",
}
QUOTE_CHARS = 400
_STORED_CHARS = 200
_WIDE_CHARS = 350
_EVENTS_NEARBY = 8
_LINES_NEARBY = 4


class Excerpt(NamedTuple):
    label: str
    text: str
    # The words within `text` that the evidence quotes; empty in the excerpts round them.
    quote: str = ""


def excerpts_at(lines: Sequence[Line], at: int, span: quotes.Span, chars: int = _STORED_CHARS) -> list[dict[str, str]]:
    """As evidence stores them. `chars` are kept on each side of the quote, and of one line on each side."""
    voice, text, (start, end) = lines[at].voice, lines[at].text, span
    before, after = lines[:at][::-1][:_LINES_NEARBY], lines[at + 1 :][:_LINES_NEARBY]
    # A failure and what worked belong together, whatever the agent said between them.
    if voice == Voice.WORKED:
        before = [line for line in before if line.voice == Voice.FAILED] or before
    elif voice == Voice.FAILED:
        after = [line for line in after if line.voice == Voice.WORKED] or after
    message = f"{_ending(text[:start], chars)}{text[start:end]}{_opening(text[end:], chars)}"
    return [
        *({"voice": line.voice, "text": _lead_in(line, chars)} for line in before[:1]),
        {"voice": voice, "text": message, "quote": text[start:end]},
        *({"voice": line.voice, "text": _opening(line.text, chars)} for line in after[:1]),
    ]


def exchange_of(workspace: Workspace, item: Evidence) -> list[Excerpt]:
    """From the store alone, which is quick enough for every key."""
    if item.exchange:
        return _labelled(item.exchange)
    if item.kind == MANUAL:
        return [Excerpt(LABELS[Voice.NOTE], item.quote, item.quote)]
    if item.kind == DISCOVERY.name:
        return [Excerpt(LABELS[Voice.NOTE], item.quote, item.rule.rstrip("."))]
    if item.kind == INSTRUCTION.name and (session := sessions.get(workspace.store, item.session)):
        nearby = lines_of(
            events.around(workspace.store, item.session, item.event_key, _EVENTS_NEARBY), session.checkout
        )
        if found := _exchange_in(nearby, item, _STORED_CHARS):
            return found
    *before, (label, quote) = KINDS[item.kind].labelled(item)
    # Where a missing step was the cure, the command that failed is the one that worked.
    steps = [("then", step) for step in code_spans(item.rule)[:-1]] if "fix_step" in item.features else []
    return [*(Excerpt(*each) for each in (*before, *steps)), Excerpt(label, quote, quote)]


def wide_exchanges_of(workspace: Workspace, items: Sequence[Evidence]) -> list[list[Excerpt]]:
    """More of each, with the agent's prose, while the host keeps the transcript. It reads those whole files."""
    held = sessions.several(workspace.store, list({item.session for item in items}))
    conversations = {session.id: conversation_of(workspace, session, with_prose=True) for session in held}
    return [_wide_exchange(conversations.get(item.session, []), item) or exchange_of(workspace, item) for item in items]


def _wide_exchange(lines: Sequence[Line], item: Evidence) -> list[Excerpt]:
    is_richer = not item.exchange or any(line.voice == Voice.AGENT for line in lines)
    return _exchange_in(lines, item, _WIDE_CHARS) if is_richer else []


def _exchange_in(lines: Sequence[Line], item: Evidence, chars: int) -> list[Excerpt]:
    for at, line in enumerate(lines):
        if line.key == item.event_key and (span := quotes.find(item.quote, line.text)):
            return _labelled(excerpts_at(lines, at, span, chars))
    return []


def _labelled(stored: Sequence[dict[str, str]]) -> list[Excerpt]:
    return [Excerpt(LABELS[Voice(each["voice"])], each["text"], each.get("quote", "")) for each in stored]


def _lead_in(line: Line, chars: int) -> str:
    """A message is answered for how it ends; a failure opens with its command."""
    return both_ends(line.text, chars) if line.voice == Voice.FAILED else _ending(line.text, chars)


def _opening(text: str, chars: int) -> str:
    return text if len(text) <= chars else f"{text[:chars].rpartition(' ')[0] or text[:chars]}…"


def _ending(text: str, chars: int) -> str:
    return text if len(text) <= chars else f"…{text[-chars:].partition(' ')[2] or text[-chars:]}"
