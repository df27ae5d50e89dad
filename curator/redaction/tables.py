"""Secrets in CSV and in Markdown or terminal tables, where a heading above or to the left says what a cell holds."""

import re
from collections.abc import Iterator

from curator.redaction.languages import FOREIGN_PASSWORD, OTHER_SCRIPT_PASSWORD, PASSWORD
from curator.redaction.ordinary_values import is_slug
from curator.redaction.pattern import Span, words
from curator.redaction.secret_values import has_variety, is_like_password, is_random

_PASSWORDS = words(f"{PASSWORD}|{FOREIGN_PASSWORD}|{OTHER_SCRIPT_PASSWORD}|пароль|jelszó|lozinka|pwd|_pass")
_KEYS = words("secret|token|api key|api_key|apikey|access key|access_key|secret key|secret_key|private key|private_key")
# No heading can be in a text that lacks all of these.
GATES = (*words(f"{FOREIGN_PASSWORD}|{OTHER_SCRIPT_PASSWORD}"), "pass", "pw", "secret", "token", "key")
_HEADINGS = _PASSWORDS + _KEYS
_SEPARATORS = "|│\t,;"
_PADDING = " \r\"'`*"
_LONGEST_HEADING = 40


def secret_cells(text: str) -> Iterator[Span]:
    for separator in _SEPARATORS:
        if separator in text:
            yield from _cells_between(separator, text)


def _cells_between(separator: str, text: str) -> Iterator[Span]:
    headings: dict[int, str] = {}
    start = 0
    for line in text.split("\n"):
        if separator in line:
            yield from _secrets_of_row(line, start, separator, headings)
        elif line.strip("+-=─┼├┤ \r") or not line.strip():
            headings.clear()
        start += len(line) + 1


def _secrets_of_row(line: str, start: int, separator: str, headings: dict[int, str]) -> Iterator[Span]:
    """Also notes the row's own headings, by column, for the rows below."""
    to_the_left = ""
    # Prose has commas too, but it puts a space after them.
    is_prose = separator in ",;" and f"{separator} " in line
    for column, cell in enumerate(line.split(separator)):
        value = cell.strip(_PADDING)
        if value and " " not in value and _is_secret(value, to_the_left, headings.get(column, ""), is_prose):
            yield start + cell.index(value), start + cell.index(value) + len(value)
        to_the_left = _heading(value)
        if to_the_left:
            headings.setdefault(column, to_the_left)
        start += len(cell) + 1


def _heading(cell: str) -> str:
    """The cell without a remark or a colon at its end, if it names a secret. Otherwise nothing."""
    name = cell.lower().partition(" (")[0].rstrip(":*")
    if name == "pass":
        return "password"
    return name if len(name) <= _LONGEST_HEADING and name.endswith(_HEADINGS) else ""


def _is_secret(value: str, to_the_left: str, above: str, is_prose: bool) -> bool:
    heading = to_the_left or above
    if not heading or not re.fullmatch(r"[^(){}<>\[\]]++", value):
        return False
    if not heading.endswith(_PASSWORDS):
        return is_random(value) or is_like_password(value)
    return is_like_password(value) if is_prose else has_variety(value) and not is_slug(value)
