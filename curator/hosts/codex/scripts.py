"""Codex's later models call their tools from JavaScript. Some rollouts keep only the script and what it printed."""

import json
import re
from contextlib import suppress

_STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`(?:[^`\\]|\\.)*+`)"""
_CALL = re.compile(rf"""tools\.exec_command\(\s*\{{((?:{_STRING}|[^{{}}"'`])*+)\}}""", re.DOTALL)
_FIELD = re.compile(rf"""["']?\b(cmd|workdir)["']?\s*:\s*({_STRING})""", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_EXIT = re.compile(r'^\{"chunk_id":[^{}\n]{0,200}?"exit_code":(-?\d{1,10})', re.MULTILINE)
_SCRIPT_CHARS = 100_000


def commands_in(script: str) -> list[tuple[str, str]]:
    """Each with its folder. One that the script computes cannot be known."""
    calls = (dict(_FIELD.findall(call)) for call in _CALL.findall(script[:_SCRIPT_CHARS]))
    return [(_text(call["cmd"]), _text(call.get("workdir", '""'))) for call in calls if "cmd" in call]


def outcome_in(printed: str) -> tuple[int | None, str]:
    """The exit code and the output, if the script printed the whole result of one command."""
    results = list(_EXIT.finditer(printed))
    if len(results) != 1:
        return None, ""
    with suppress(ValueError):  # a long one is cut short
        return int(results[0][1]), json.JSONDecoder().raw_decode(printed, results[0].start())[0]["output"]
    return int(results[0][1]), ""


def _text(literal: str) -> str:
    return _ESCAPE.sub(lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), literal[1:-1])
