"""Shaping a rule's text into Markdown that stays inside its own list item."""

import re
import textwrap
from collections.abc import Sequence

from curator.base import invisible
from curator.base.errors import CuratorError
from curator.base.limits import RULE_CHARS
from curator.base.text import plain
from curator.markdown.inline import BULLET, CODE_SPAN, LIST_MARKER, blanked, fenced_lines

_BULLET = re.compile(rf"{BULLET}[ \t]+(?=\S)")
_BLOCK_OPENER = re.compile(
    r"#{1,6}(?:\s|$)|`{3,}+(?!.*`)|~{3}|>|<(?![a-z]+:)|\[[^\]]*+\]:|[-=_*+][-=_*\s]*+$|[-:|][-:|\s]*+$", re.IGNORECASE
)
_LIST_MARKER = re.compile(rf"\s*+(?:{LIST_MARKER}[ \t]++(?=\S))?")
_NUMBER = re.compile(r"^(\d{1,9})(?=[.)](?:\s|$))")
_MENTION = re.compile(r"""(?<![^\W_])(?<![/\\])@[\w.~/](?:[^\s`,;!?()\[\]<>"'|]*(?:[^\W_]|/))?(?:\([^\s()`]*\))?""")
# In a URL or an address, an `@` opens no import.
_ADDRESS = r"://[^\s`]+|\]\([^\s()`]+\)|(?<=[A-Za-z\d])[_.+-]+@"


def cleaned(text: str) -> str:
    """What was typed, with plain line endings and no character that hides. A lone item loses its bullet."""
    if len(text) > RULE_CHARS:
        raise CuratorError(f"The text has {len(text):,} characters, and a rule may have {RULE_CHARS:,}. Shorten it.")
    text = textwrap.dedent(invisible.removed(plain(re.sub(r"\r\n?", "\n", text)))).strip()
    if not text:
        raise CuratorError("The rule is empty. Give its text.")
    found = split_items(text)
    return found[0] if len(found) == 1 else text


def without_imports(text: str, but: Sequence[str] = ()) -> str:
    """A host takes a bare `@word` for a file to load. As code it is only text. The paths in `but` stay imports."""
    lines = text.split("\n")
    fenced = fenced_lines(lines)
    return "\n".join(line if number in fenced else _mentions_as_code(line, but) for number, line in enumerate(lines))


def _mentions_as_code(line: str, but: Sequence[str]) -> str:
    if not _MENTION.search(blanked(CODE_SPAN, line, " ")):
        return line

    def shaped(match: re.Match[str]) -> str:
        if match[0] == "`":  # one without a partner would pair up with a new one
            return "\\`"
        return f"`{match[0]}`" if match[0].startswith("@") and match[0][1:] not in but else match[0]

    return re.sub(rf"\\`|{CODE_SPAN.pattern}|`|{_ADDRESS}|{_MENTION.pattern}", shaped, line)


def split_items(text: str) -> list[str]:
    """The items of a text that is itself a list; otherwise the text alone."""
    if not _BULLET.match(text):
        return [text]
    parts = [part.partition("\n") for part in re.split(rf"(?m)^{_BULLET.pattern}", text)[1:]]
    return [f"{first}\n{textwrap.dedent(rest)}".strip() for first, _, rest in parts]


def as_items(text: str, prefix: str) -> list[str]:
    """The lines of the items that say `text`, each opened by `prefix`, such as "- "."""
    indent = " " * len(prefix.expandtabs(4))
    lines = []
    for item in split_items(text):
        first, *rest = safe_lines(item)
        lines += [prefix + first, *(indent + line if line else "" for line in rest)]
    return lines


def safe_lines(text: str, opens_block: bool = True) -> list[str]:
    """`text` with a backslash before whatever would open a heading, quote or comment. Closed fences stay."""
    lines = [line.rstrip() for line in text.split("\n")]
    fenced = fenced_lines(lines)
    safe = [line if number in fenced else _escaped(line) for number, line in enumerate(lines)]
    if not opens_block:
        safe[0] = _without_comments(lines[0])
    elif 0 not in fenced:
        safe[0] = "\\" + safe[0] if _BULLET.match(safe[0]) else _NUMBER.sub(r"\1\\", safe[0])
    return safe


def _escaped(line: str) -> str:
    marker = _LIST_MARKER.match(line)
    cut = marker.end() if marker and not _BLOCK_OPENER.match(line.lstrip()) else len(line) - len(line.lstrip())
    rest = _without_comments(line[cut:])
    return line[:cut] + ("\\" + rest if _BLOCK_OPENER.match(rest) else rest)


def _without_comments(line: str) -> str:
    for comment in reversed(list(re.finditer(r"<!--", blanked(CODE_SPAN, line)))):
        line = f"{line[: comment.start()]}&lt;{line[comment.start() + 1 :]}"
    return line
