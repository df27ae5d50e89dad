"""Reading the drafter's reply. It is data from a model, so every field is checked, and only two are needed."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from curator.base.asking import TooLongError
from curator.base.errors import CuratorError
from curator.base.limits import MIB, REPLY_BYTES, RULE_CHARS
from curator.base.records import Audience
from curator.base.text import one_line
from curator.conversations.quotes import letters
from curator.markdown.items import split_items
from curator.redaction.redact import redact_bounded

_MOST_LESSONS, _MOST_QUOTES = 100, 12
_OPENING = re.compile(r'\{\s*["}]')
_TRIED_OPENINGS = 500
_REASONING = re.compile(r"<(/?)(?:think|thinking|reasoning)>")


class Lesson(NamedTuple):
    text: str
    quotes: list[str]
    sure: bool = False
    audience: Audience = Audience.TEAM
    file: str = ""
    section: str = ""
    # The id of a pending proposal.
    repeats: str = ""
    # Each a line of the guidance.
    replaces: str = ""
    broke: str = ""
    # For a guard, as a person would type it.
    trigger: str = ""


class Change(NamedTuple):
    """Of the guidance itself. See prompts/drafter/audit.md."""

    kind: str
    quotes: list[str]
    text: str
    file: str
    why: str


def _strict(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _schema(fields: dict[str, Any]) -> dict[str, Any]:
    return _strict({"lessons": {"type": "array", "items": _strict(fields)}})


_TEXT = {"type": "string"}
WORDING_SCHEMA = _schema({"text": _TEXT})
CHANGE_SCHEMA = _schema(dict.fromkeys(Change._fields, _TEXT) | {"quotes": {"type": "array", "items": _TEXT}})
SCHEMA = _schema(
    dict.fromkeys(Lesson._fields, _TEXT)
    | {
        "quotes": {"type": "array", "items": _TEXT},
        "sure": {"type": "boolean"},
        "audience": {"type": "string", "enum": list(map(str, Audience))},
    }
)


def lessons_in(reply: str) -> list[Lesson]:
    rows = _rows_in(reply)
    lessons = [_lesson(row) for row in rows if _is_a_lesson(row)]
    if rows and not lessons:
        raise CuratorError('The reply is JSON, but not of the shape that was asked for: no lesson has a "text".')
    return lessons


def changes_in(reply: str) -> list[Change]:
    rows = (row for row in _rows_in(reply) if isinstance(row, dict))
    return [
        Change(
            _line(r.get("kind")).lower(), _quotes(r), _rule(r.get("text")), _line(r.get("file")), _line(r.get("why"))
        )
        for r in rows
    ]


def _rows_in(reply: str) -> list[Any]:
    if not reply.strip():
        raise CuratorError("The reply is empty.")
    if len(reply) > REPLY_BYTES:
        raise CuratorError(f"The reply is over the limit of {REPLY_BYTES // MIB} MiB.")
    return list(_answer_in(reply)["lessons"][:_MOST_LESSONS])


def _answer_in(reply: str) -> Any:
    """Models add a word or a fence, and some reason first, with drafts of the answer."""
    found = list(_objects_in(reply))
    tags = [tag for tag in _REASONING.finditer(reply) if not any(start < tag.start() < end for start, end, _ in found)]
    if tags and not tags[-1][1]:
        raise TooLongError("The reply was cut off while the model was still reasoning.")
    after = tags[-1].end() if tags else 0
    objects = [(end - start, value) for start, end, value in found if start >= after]
    if answers := [each for each in objects if isinstance(each[1].get("lessons"), list)]:
        return max(answers, key=lambda each: each[0])[1]
    if re.search(r'"lessons"\s*:\s*\[', reply[after:]):
        raise CuratorError("The reply's JSON is broken, or was cut off.")
    if objects:
        raise CuratorError('The reply is JSON, but not of the shape that was asked for: it has no list of "lessons".')
    raise CuratorError("The reply holds no JSON.")


def _objects_in(reply: str) -> Iterator[tuple[int, int, dict[str, Any]]]:
    decoder, position = json.JSONDecoder(strict=False), 0
    for _ in range(_TRIED_OPENINGS):
        if (opening := _OPENING.search(reply, position)) is None:
            return
        try:
            value, position = decoder.raw_decode(reply, opening.start())
            yield opening.start(), position, value
        except (ValueError, RecursionError):
            position = opening.end()


def _is_a_lesson(row: Any) -> bool:
    return isinstance(row, dict) and any(letters(_line(row.get(name))) for name in ("text", "broke"))


def _lesson(row: dict[str, Any]) -> Lesson:
    audience = _line(row.get("audience")).lower()
    return Lesson(
        text=_rule(row.get("text")),
        quotes=_quotes(row),
        sure=str(row.get("sure")).lower() == "true",
        audience=next((each for each in Audience if each == audience), Audience.TEAM),
        file=_line(row.get("file")),
        section=_line(row.get("section")),
        repeats=_line(row.get("repeats")),
        replaces=_rule(row.get("replaces")),
        broke=_rule(row.get("broke")),
        trigger=_line(row.get("trigger")),
    )


def _quotes(row: dict[str, Any]) -> list[str]:
    quotes = row["quotes"] if isinstance(row.get("quotes"), list) else [row.get("quotes")]
    return [quote[:RULE_CHARS] for quote in quotes[:_MOST_QUOTES] if isinstance(quote, str)]


def _rule(value: Any) -> str:
    """A line of the guidance may be copied with its bullet."""
    return split_items(_line(value))[0]


def _line(value: Any) -> str:
    return redact_bounded(one_line(value), RULE_CHARS) if isinstance(value, str) else ""
