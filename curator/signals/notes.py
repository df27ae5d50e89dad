"""The lesson in a note that an agent wrote to its own memory. A model has worded it, so it is only cut to a line."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from curator.base.events import Event
from curator.base.records import Audience
from curator.base.text import one_line
from curator.language.sentences import sentences
from curator.markdown import inline
from curator.markdown.blocks import Block
from curator.markdown.document import Document, Source, item_of
from curator.signals.instructions.clauses import clauses_of
from curator.signals.instructions.detector import audience_of
from curator.signals.instructions.orders import stands_alone
from curator.signals.instructions.prose import prose_of, without_bold

_LINE_CHARS, _LONGEST_LINE, _QUOTE_CHARS = 280, 500, 700
# Agents write front matter that no YAML parser would take, so only these three fields are picked out of it.
_FIELD = re.compile(r"^[ \t]*(type|description|originSessionId):[ \t]*(?:[>|]-?\s+)?(\S.*)", re.MULTILINE)
_LABEL = re.compile(r"(?i)(?:rule|note|important|critical|lesson|feedback)\s*:\s+")
_COMMENTARY = re.compile(r"(?i)\W*(?:why|how to apply)\b[*_]*:")
_COMMENTARY_WITHIN = re.compile(r"(?i)\*\*(?:why|how to apply)\b|^why:", re.MULTILINE)
_OTHER_NOTE = re.compile(r"\[\[[\w -]+\]\]|\]\([^)/:]+\.md\)|^`?[\w-]+\.md`?\s*[-—–:]")
# What dates a note: a day, a ticket, a stage of the work.
_STATUS = re.compile(
    r"(?i)\b20\d\d-\d\d|#\d\d+\b|\bPRs? #?\d|[✅🚧⏳]|\b(?:phase|sprint|step|milestone) \d|\b(?:status|in progress|wip|"
    r"completed|merged|shipped|landed|fixed|pending|blocked|planned|remaining|to-?do|next steps?|follow-up|not yet|"
    r"currently|so far|as of|underway|working on|(?:is|are) (?:being|done|complete)|this (?:week|sprint))\b"
)
_ABOUT_THE_USER = re.compile(r"(?i)(?:the )?user(?:'s| is| has| prefers| likes| wants| works| uses)\b")
_ORDERS = frozenset({"always", "prohibition", "obligation", "choice", "instruction_to_run", "standing"})


class Lesson(NamedTuple):
    # The same when the note is rewritten.
    name: str
    text: str
    # The note's opening, with the reason that it gives.
    quote: str
    audience: Audience
    # The session that wrote it, if it says.
    session: str = ""


def lessons_in(memo: Event) -> list[Lesson]:
    """One at most for a note. A list of notes gives one for each order in it; its links and its status give none."""
    document = Document(Source.decode(memo.output.encode(errors="replace")))
    return list(_of_note(memo.text, document) if memo.text else _of_list(document))


def _of_note(name: str, document: Document) -> Iterator[Lesson]:
    fields = {field: _unquoted(value) for field, value in _FIELD.findall(document.front_matter)}
    paragraphs = [block for block in document.blocks if block.kind == "paragraph"]
    kind, summary = fields.get("type", "").lower(), _line(fields.get("description", ""))
    opening = _opening(list(takewhile(lambda block: not _COMMENTARY.match(block.text), paragraphs)))
    is_about_work = kind not in ("feedback", "user")
    if is_about_work and _STATUS.search(f"{name.replace('_', ' ')} {summary} {opening}") and not _is_an_order(opening):
        return
    # The body states the point first, unless it opens with the story of how the agent learned it.
    is_a_story = _STATUS.search(opening) or (not _asks(opening) and kind == "feedback")
    text = summary if not opening or (is_a_story and _asks(summary)) else opening
    is_useful = not is_about_work or kind == "reference" or _asks(text) or "`" in text
    if text and is_useful and not _OTHER_NOTE.search(text):
        quote = one_line(without_bold(" ".join(block.words for block in paragraphs[:3])) or summary, _QUOTE_CHARS)
        audience = Audience.PERSONAL if kind == "user" else _audience(text)
        yield Lesson(name, text, quote, audience, fields.get("originSessionId", ""))


def _of_list(document: Document) -> Iterator[Lesson]:
    for block in document.blocks:
        item = item_of(block) if block.kind == "paragraph" else None
        if item and item.is_bullet and not item.parent and not _OTHER_NOTE.search(block.words):
            text, title = _line(block.words), document.section_at(block.start).title
            if _is_an_order(text) and not _STATUS.search(f"{title} {block.words}") and stands_alone(text, False):
                yield Lesson(text, text, one_line(without_bold(block.words), _QUOTE_CHARS), _audience(text))


def _opening(paragraphs: list[Block]) -> str:
    """The first paragraph, or nothing if it only introduces a list."""
    first = _COMMENTARY_WITHIN.split(paragraphs[0].text)[0] if paragraphs else ""
    return _line(inline.flat(first))


def _line(paragraph: str) -> str:
    """As many whole sentences as make a line. One that introduces a list, or points to another note, ends it."""
    text = without_bold(paragraph).strip()
    text = text[label.end() :] if (label := _LABEL.match(text)) else text
    line = ""
    for start, end in sentences(text):
        is_too_long = end > (_LINE_CHARS if line else _LONGEST_LINE)
        if is_too_long or text[start:end].endswith(":") or (line and _OTHER_NOTE.search(text[start:end])):
            break
        line = text[:end]
    return f"{line}." if (line[-1:].isalnum() and line[-1].isascii()) or line.endswith(("`", ")")) else line


def _unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1].replace('\\"', '"') if value[0] == value[-1] and value[0] in "\"'" else value


def _cues(text: str) -> set[str]:
    return {cue for clause in clauses_of(prose_of(text), whole_sentences=True) for cue in clause.cues}


def _asks(text: str) -> bool:
    return not _cues(text).isdisjoint({*_ORDERS, "imperative", "preference"})


def _is_an_order(text: str) -> bool:
    """Whether it opens by saying how to work, as against what to do next."""
    for clause in clauses_of(prose_of(text), whole_sentences=True)[:1]:
        # A "no" in the middle of a line is mostly part of an inventory: "SQLite, no Redis".
        cues = {hit.cue for hit in clause.hits if not (hit.start and clause.tokens[hit.start].key == "no")}
        return not _ORDERS.isdisjoint(cues) and cues.isdisjoint({"task", "this_turn"})
    return False


def _audience(text: str) -> Audience:
    if _ABOUT_THE_USER.match(text):
        return Audience.PERSONAL
    return audience_of(clauses_of(prose_of(text), whole_sentences=True))
