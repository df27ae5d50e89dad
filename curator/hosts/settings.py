"""Reading and editing a host's settings: JSON that may have comments and trailing commas. Other text stays as it is."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from curator.base.errors import CuratorError
from curator.base.gate import read_settings, root_of

_TOKEN = re.compile(r'\s++|//[^\n]*+|/\*.*?\*/|(?P<token>"(?:[^"\\]|\\.)*+"|[\w.+-]++|.)', re.DOTALL)
_CLOSERS = {"{": "}", "[": "]"}


@dataclass(slots=True)
class Node:
    value: Any
    start: int
    end: int
    # Where the member begins, with its key if it has one, and where its comma is.
    lead: int = 0
    comma: int | None = None
    key: str = ""
    children: list["Node"] = field(default_factory=list)

    def member(self, key: str) -> "Node | None":
        return next((child for child in reversed(self.children) if child.key == key), None)


def parse(text: str) -> Node:
    """Raises JSONDecodeError, which gives the line."""
    tokens = (match for match in _TOKEN.finditer(text) if match["token"])
    try:
        root = _value(next(tokens), tokens)
    except (StopIteration, RecursionError):
        raise json.JSONDecodeError("It ends too early", text, len(text)) from None
    if extra := next(tokens, None):
        raise _unexpected(extra)
    return root


def _value(token: re.Match[str], tokens: Iterator[re.Match[str]]) -> Node:
    if token[0] not in _CLOSERS:
        try:
            return Node(json.loads(token[0]), *token.span())
        except ValueError:
            raise _unexpected(token) from None
    node, is_object, closer = Node(None, *token.span()), token[0] == "{", _CLOSERS[token[0]]
    token = next(tokens)
    while token[0] != closer:
        lead, key = token.start(), ""
        if is_object:
            if token[0][0] != '"' or next(tokens)[0] != ":":
                raise _unexpected(token)
            key, token = _value(token, tokens).value, next(tokens)
        node.children.append(child := _value(token, tokens))
        child.lead, child.key, token = lead, key, next(tokens)
        if token[0] == ",":
            child.comma, token = token.start(), next(tokens)
        elif token[0] != closer:
            raise _unexpected(token)
    node.end = token.end()
    node.value = {c.key: c.value for c in node.children} if is_object else [c.value for c in node.children]
    return node


def _unexpected(token: re.Match[str]) -> json.JSONDecodeError:
    return json.JSONDecodeError("Unexpected text", token.string, token.start())


def append(text: str, container: Node, value: Any, key: str = "") -> str:
    """`text` with one more member at the end of `container`, laid out like the rest of the file."""
    newline = "\r\n" if "\r\n" in text else "\n"
    step = found[1] if (found := re.search(r'\n([ \t]+)"', text)) else "  "
    last = container.children[-1] if container.children else None
    label = f"{json.dumps(key)}: " if key else ""
    if last and "\n" not in text[container.start : container.end]:
        return f"{text[: last.end]}, {label}{json.dumps(value, ensure_ascii=False)}{text[last.end :]}"
    outer = _indent_at(text, container.start)
    indent = _indent_at(text, last.lead) if last else outer + step
    member = ("\n" + label + json.dumps(value, indent=step, ensure_ascii=False)).replace("\n", newline + indent)
    # After any comment that follows the last member.
    point = len(text[: container.end - 1].rstrip())
    rest = text[point:] if "\n" in text[point : container.end] else newline + outer + text[container.end - 1 :]
    if last is None:
        return text[:point] + member + rest
    if last.comma is not None:
        return f"{text[:point]}{member},{rest}"
    return f"{text[: last.end]},{text[last.end : point]}{member}{rest}"


def remove(text: str, container: Node, child: Node) -> str:
    position = next(n for n, other in enumerate(container.children) if other is child)
    start, end = len(text[: child.lead].rstrip()), child.end if child.comma is None else child.comma + 1
    if "//" in text[text.rfind("\n", 0, start) + 1 : start] and text[end] not in "\r\n":
        start = child.lead  # what follows must not slide into a comment
    text = text[:start] + text[end:]
    if child.comma is None and position and (comma := container.children[position - 1].comma) is not None:
        return text[:comma] + text[comma + 1 :]
    close = container.end - 1 - (end - start)
    return text if text[container.start + 1 : close].strip() else text[: container.start + 1] + text[close:]


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip())]


def parse_settings(path: Path, text: str) -> Node:
    try:
        root = parse(text)
    except json.JSONDecodeError as error:
        problem = f"{path} is not valid JSON at line {error.lineno}"
        raise CuratorError(f"{problem}, so it was left alone. Mend it.") from error
    if not isinstance(root.value, dict):
        raise CuratorError(f"{path} does not hold a JSON object, so it was left alone. Mend it.")
    return root


def settings_in(path: Path, root: Path) -> dict[str, Any]:
    """The user's or the checkout's. Empty if the file is missing or broken; registration reports a broken one."""
    with suppress(CuratorError):
        return dict(parse_settings(path, read_settings(path, root_of(path, root))).value)
    return {}


def commands_in(path: Path, root: Path) -> Iterator[str]:
    """Every hook command in a settings file, whoever registered it."""

    def below(value: Any) -> Iterator[str]:
        if isinstance(value, dict):
            yield from filter(None, [command_of(value)])
            value = list(value.values())
        for child in value if isinstance(value, list) else ():
            yield from below(child)

    return below(settings_in(path, root).get("hooks"))


def command_of(entry: Mapping[str, Any]) -> str:
    return str(entry.get("bash") or entry.get("command") or "")
