"""OpenCode's folders and settings, and the prompts that it makes from the user's commands."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from curator.base import gate
from curator.base.checkout import place_of
from curator.hosts.common import home_folder
from curator.hosts.settings import settings_in

_FRONT_MATTER = re.compile(r"\A---.*?\n---", re.DOTALL)
# From here on a template's text is filled in.
_PLACEHOLDER = re.compile(r"\$ARGUMENTS|\$\d|!`")
_SHORTEST_OPENING = 20


def config_folder() -> Path:
    return home_folder("XDG_CONFIG_HOME", "~/.config") / "opencode"


def values_of(key: str, root: Path) -> list[Any]:
    """From each of the user's and the checkout's files that sets it."""
    files = (
        folder / f"opencode.{end}"
        for folder in (config_folder(), root, root / ".opencode")
        for end in ("json", "jsonc")
    )
    return [settings[key] for path in files if key in (settings := settings_in(path, root))]


def typed_in(text: str, folder: str) -> str:
    """Empty for a command's template, which the record does not mark."""
    # `opencode run` puts an argument that holds a space into quotes.
    if quoted := re.fullmatch(r'"((?:[^"\\]|\\.)*+)"\s*', text, re.DOTALL):
        text = quoted[1].replace('\\"', '"')
    return "" if text.lstrip().startswith(_template_openings(folder)) else text


@lru_cache(maxsize=16)
def _template_openings(folder: str) -> tuple[str, ...]:
    root = place.checkout if (place := folder and place_of(folder)) else config_folder()
    own = [gate.text_or_nothing(path, None) for path in config_folder().glob("command*/**/*.md")]
    shared = [gate.text_or_nothing(path, root) for path in gate.matching(root, ".opencode/command*/**/*.md")]
    templates = [_FRONT_MATTER.sub("", text).replace("\r\n", "\n") for text in (*own, *shared)]
    for commands in (value for value in values_of("command", root) if isinstance(value, dict)):
        templates += [str(command.get("template")) for command in commands.values() if isinstance(command, dict)]
    openings = (_PLACEHOLDER.split(template)[0].strip()[:200] for template in templates)
    return tuple(opening for opening in openings if len(opening) >= _SHORTEST_OPENING)
