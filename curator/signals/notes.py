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
from curator.markdown.document import Document, Source, item_of
from curator.redaction.redact import redact
from curator.signals.instructions.clauses import sentences_of
from curator.signals.instructions.detector import audience_of
from curator.signals.instructions.orders import stands_alone
from curator.signals.instructions.prose import without_bold

_LINE_CHARS, _LONGEST_LINE, _QUOTE_CHARS = 280, 500, 700
# Agents write front matter that no YAML parser would take, so only these three fields are picked out of it.
_FIELD = re.compile(
    r"^([ \t]*+)(type|description|originSessionId):[ \t]*+(?:[>|]-?(?=\s))?(.*+(?:\n\1[ \t]++\S.*+)*+)", re.MULTILINE
)
_LABEL = re.compile(r"(?i)(?:rule|note|important|critical|lesson|feedback)\s*:\s+")
_COMMENTARY = re.compile(r"(?i)\W*(?:why|how to apply)\b[*_]*:")
_COMMENTARY_WITHIN = re.compile(r"(?i)\*\*(?:why|how to apply)\b|^why:", re.MULTILINE)
_OTHER_NOTE = re.compile(r"\[\[[\w -]+\]\]|\]\([^)/:]+\.md\)|^`?[\w-]+\.md`?\s*[-—–:]")
# What dates a note: a day, a ticket, a stage of the work.
_STATUS = re.compile(
    r"(?i)\b20\d\d-\d\d|#\d\d+\b|\bPRs? #?\d|[✅🚧⏳]|\b(?:phase|sprint|step|milestone) \d|\b(?:status|in progress|wip|"
    r"completed|merged|shipped|landed|fixed|pending|blocked|planned|remaining|to-?do|next steps?|follow-up|not yet|"
    r"currently|so far|as of|underway|working on|(?:is|are) (?:being|done|complete)|this (?:week|sprint)|"
    r"left off|pick (?:it )?up|today|tomorrow|yesterday)\b"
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
    found = _of_note(memo.text, document) if memo.text else _of_list(document)
    # Joining lines and taking out emphasis can bring a secret together with its name.
    return [lesson._replace(text=redact(lesson.text), quote=redact(lesson.quote)) for lesson in found]


def _of_note(name: str, document: Document) -> Iterator[Lesson]:
    fields = {field: _unquoted(value) for _, field, value in _FIELD.findall(document.front_matter)}
    kind, summary, opening = fields.get("type", "").lower(), _line(fields.get("description", "")), _opening(document)
    is_about_work = kind not in ("feedback", "user")
    if is_about_work and _STATUS.search(f"{name.replace('_', ' ')} {summary} {opening}") and not _is_an_order(opening):
        return
    # The body states the point first, unless it opens with the story of how the agent learned it.
    is_a_story = _STATUS.search(opening) or (kind == "feedback" and not _asks(opening))
    text = summary if (is_a_story or not opening) and _asks(summary) else opening or summary * (not is_about_work)
    if text and not _OTHER_NOTE.search(text):
        said = " ".join([block.words for block in document.blocks if block.kind == "paragraph"][:3])
        audience = Audience.PERSONAL if kind == "user" else _audience(text, summary)
        quote = one_line(without_bold(said) or summary, _QUOTE_CHARS)
        yield Lesson(name, text, quote, audience, fields.get("originSessionId", ""))


def _of_list(document: Document) -> Iterator[Lesson]:
    for block in document.blocks:
        item = item_of(block) if block.kind == "paragraph" else None
        if item and item.is_bullet and not item.parent and not _OTHER_NOTE.search(block.words):
            text, title = _line(block.words), document.section_at(block.start).title
            if _is_an_order(text) and not _STATUS.search(f"{title} {block.words}") and stands_alone(text, False):
                yield Lesson(text, text, one_line(without_bold(block.words), _QUOTE_CHARS), _audience(text))


def _opening(document: Document) -> str:
    """The first paragraph, with the short list or the command that it introduces."""
    body = (block for block in document.blocks if block.kind in ("paragraph", "fence"))
    point = list(takewhile(lambda block: not _COMMENTARY.match(block.text), body))
    if not point or point[0].kind != "paragraph":
        return ""
    first, *rest = point
    text = without_bold(inline.flat(_COMMENTARY_WITHIN.split(first.text)[0])).strip()
    if text.endswith(":") and rest:
        if rest[0].kind == "fence":
            code = [line.strip() for line in document.lines[rest[0].start + 1 : rest[0].end - 1]]
            parts = [f"`{code[0]}`"] if len(code) == 1 and "`" not in code[0] else []
        else:
            parts = [block.words.rstrip(".") for block in takewhile(item_of, rest)]
        whole = without_bold(f"{text} {'; '.join(parts)}.")
        if parts and len(whole) <= _LONGEST_LINE:
            return whole
    return _line(text)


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
    value = one_line(value)
    return value[1:-1].replace('\\"', '"') if value[:1] == value[-1:] in ('"', "'") else value


def _asks(text: str) -> bool:
    """Whether its first sentence asks for anything."""
    return any(not each.cues.isdisjoint({*_ORDERS, "imperative", "preference"}) for each in sentences_of(text)[:1])


def _is_an_order(text: str) -> bool:
    """Whether it opens by saying how to work, as against what to do next."""
    for clause in sentences_of(text)[:1]:
        # A "no" in the middle of a line is mostly part of an inventory: "SQLite, no Redis".
        cues = {hit.cue for hit in clause.hits if not (hit.start and clause.tokens[hit.start].key == "no")}
        return not _ORDERS.isdisjoint(cues) and cues.isdisjoint({"task", "this_turn"})
    return False


def _audience(text: str, summary: str = "") -> Audience:
    said = sentences_of(text)
    is_about_code = "`" in text or any(each.cues & {"tool", "practice"} for each in said)
    if _ABOUT_THE_USER.match(text) or (_ABOUT_THE_USER.match(summary) and not is_about_code):
        return Audience.PERSONAL
    return audience_of(said)
