"""Reading a host's settings files."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from curator.base.errors import CuratorError
from curator.base.files import read_settings
from curator.hosts import jsonc


def parse_settings(path: Path, text: str) -> jsonc.Node:
    try:
        root = jsonc.parse(text)
    except json.JSONDecodeError as error:
        problem = f"{path} is not valid JSON at line {error.lineno}"
        raise CuratorError(f"{problem}, so it was left alone. Mend it.") from error
    if not isinstance(root.value, dict):
        raise CuratorError(f"{path} does not hold a JSON object, so it was left alone. Mend it.")
    return root


def settings_in(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or broken; registration reports a broken one."""
    with suppress(CuratorError):
        return dict(parse_settings(path, read_settings(path)).value)
    return {}


def commands_in(path: Path) -> Iterator[str]:
    """Every hook command in a settings file, whoever registered it."""

    def below(value: Any) -> Iterator[str]:
        if isinstance(value, dict):
            yield from filter(None, [command_of(value)])
            value = list(value.values())
        for child in value if isinstance(value, list) else ():
            yield from below(child)

    return below(settings_in(path).get("hooks"))


def command_of(entry: Mapping[str, Any]) -> str:
    return str(entry.get("bash") or entry.get("command") or "")
