"""Making a guard from a file's entry, from a line that a person or a model wrote, or from the rule's own words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from curator.base import invisible
from curator.base.errors import CuratorError
from curator.base.guard import BLOCK, FIELDS, REMIND, Guard
from curator.base.limits import RULE_CHARS
from curator.base.text import one_line
from curator.language.mentions import recommended
from curator.markdown.inline import without_supersedes
from curator.redaction.redact import holds_secret
from curator.shell import parsing, tools

_TRIGGER_CHARS = 200
_TYPED = re.compile(r"(?:(remind|block)\b ?(?:on )?)?(edits? (?:to |of )?)?(.*?)(?: unless (.*))?", re.IGNORECASE)

# "It does not use" describes, and bans nothing.
_NOT = r"(?:\b(?:never|(?<!does )not|avoid|stop|instead of|rather than)|(?<!does)n['’]t)"
_RUN = r"(?: (?:ever|use|using|run|running|call|invoke|plain|bare|raw|with|a))*"
_BANNED_COMMAND = re.compile(
    rf"{_NOT}{_RUN} (?:`([^`]+)`(?! (?:in|under) `)|([\w.-]*\w)(?=[.,;!]|$| (?:here|in this|directly)))", re.I
)
_EDIT = r"(?:(?:ever|manually|directly) )?(?:hand-)?(?:edit|modify|touch|change|write to)(?:ing)?"
_BANNED_PATH = re.compile(
    rf"{_NOT} {_EDIT} (?:[a-z]+ ){{0,4}}?(?:`([^` ]+)`|([\w.*/-]*[\w*][./][\w*/]*)(?![\w`]))", re.I
)
_BANNED_FLAG = re.compile(rf"{_NOT} (?:pass|add|use) `(-[^`]+)` (?:to|with|on) `([^`]+)`", re.I)
_ADVICE = re.compile(r"\b(?:run|use|prefer|with|via|through) (?:`(?P<quoted>[^`]+)`|(?P<bare>[a-z]+\d\b))", re.I)
_CONDITION = re.compile(r"\b(?:before|after|when|if)\b[^,.;:]*$", re.I)
_LATER = r"[Bb]efore (?:you |each |every |any |a |running )?(?:`(?P<named>[^`]+)`|(?P<git>commit|push))"
_EARLIER = r"(?:[Rr]un|with) `(?P<first>[^`]+)`"
_ORDERS = (re.compile(rf"{_EARLIER} {_LATER}"), re.compile(rf"{_LATER}\w*, (?:always )?{_EARLIER}(?![,]| and)"))


def from_fields(fields: Mapping[str, Any]) -> Guard:
    """Raises with what is wrong with them."""
    if odd := next((name for name in FIELDS if not isinstance(fields.get(name, ""), str)), None):
        raise CuratorError(f"`{odd}` must be text in quotes.")
    rule, command, path, mode, unless = (one_line(invisible.removed(fields.get(name, ""))) for name in FIELDS)
    if not rule:
        raise CuratorError("A guard needs a `rule`, which is what the agent is told.")
    if bool(command) == bool(path):
        raise CuratorError("A guard needs one trigger: a `command` or a `path`.")
    if mode.lower() not in ("", REMIND, BLOCK):
        raise CuratorError(f'`mode` must be "{REMIND}" or "{BLOCK}".')
    if len(rule) > RULE_CHARS or max(map(len, (command, path, unless))) > _TRIGGER_CHARS:
        raise CuratorError(f"A guard's rule has at most {RULE_CHARS:,} characters, and a trigger {_TRIGGER_CHARS}.")
    for each in filter(None, (command, unless)):
        if len(calls := parsing.parse(each)) != 1:
            raise CuratorError(f"`{each}` is not one command. Give a program, and words that its arguments include.")
        if calls[0].outputs:
            raise CuratorError(f"`{each}` writes a file. Give that file as the guard's path instead.")
    return Guard(rule, command, path.replace("\\", "/"), mode.lower() or REMIND, unless, tuple(_advised(rule, command)))


def _advised(rule: str, command: str) -> Iterator[str]:
    """The commands that a rule tells an agent to run, as opposed to those that it bans or only names."""
    put_forward = recommended(rule) if "`" in rule else []
    for found in _ADVICE.finditer(rule):
        advice = found["quoted"] or found["bare"]
        is_put_forward = (
            advice in put_forward if found["quoted"] else not re.search(rf"{_NOT} $", rule[: found.start()], re.I)
        )
        if is_put_forward and not _CONDITION.search(rule, 0, found.start()) and len(parsing.parse(advice)) == 1:
            yield advice
    yield from (f"{command} {flag}" for flag in re.findall(r"without `(-[^`]+)`", rule) if command)


def from_line(rule: str, typed: str) -> Guard:
    """Such as "block npm install", "edits to gen/**" or "git commit unless make lint"."""
    if holds_secret(typed):
        raise CuratorError("Part of that trigger looks like a secret. Leave it out: a few of the words are enough.")
    found = _TYPED.fullmatch(one_line(typed.replace("`", "")))
    mode, is_path, trigger, unless = found.groups("") if found else ("",) * 4
    is_a_glob = re.fullmatch(r"\S*(?:\*\S*|/)", trigger)
    return from_fields(
        {"rule": rule, "path" if is_path or is_a_glob else "command": trigger, "mode": mode, "unless": unless}
    )


def suggested_by(rule: str) -> Guard | None:
    """For a rule that bans a named command or path, or asks for one command before another."""
    with suppress(CuratorError):
        if trigger := _trigger_in(without_supersedes(rule)):
            return from_fields({"rule": rule, **trigger})
    return None


def _trigger_in(text: str) -> dict[str, str]:
    if banned := _BANNED_PATH.search(text):
        path = (banned[1] or banned[2]).rstrip(".")
        if re.fullmatch(r"\.[\w.]+", path) and text[banned.end() :].startswith(" files"):
            path = f"*{path}"
        if re.fullmatch(r"[\w.*/@{},-]*[/.*][\w.*/@{},-]*", path) and "..." not in path:
            return {"path": f"{path}**" if path.endswith("/") else path}
    if (flag := _BANNED_FLAG.search(text)) and (command := _as_a_command(flag[2])):
        return {"command": f"{command} {flag[1]}"}
    for quoted, bare in _BANNED_COMMAND.findall(text):
        if command := _as_a_command(quoted or bare, is_quoted=bool(quoted)):
            return {"command": command}
    for order in filter(None, (pattern.search(text) for pattern in _ORDERS)):
        later, first = _as_a_command(order["named"] or f"git {order['git']}"), _as_a_command(order["first"])
        # What is installed stays so, and an edit gives no reason to do that again.
        if later and first and not re.search(r"\b(?:install|sync|ci)$", first):
            return {"command": later, "unless": first}
    return {}


def _as_a_command(text: str, is_quoted: bool = True) -> str:
    """Without its placeholders. Empty unless it runs a known program or a script."""
    text = one_line(re.sub(r"<[^<>]*>|\.\.\.|…", "", text))
    calls = parsing.parse(text)
    if len(calls) != 1:
        return ""
    is_known = calls[0].program in tools.programs() and (is_quoted or text not in tools.EVERYDAY_PROGRAMS)
    return text if is_known or re.match(r"\./|\S+\.sh\b", text) else ""
