"""Changing a config file. Its comments, layout and line endings stay."""

import codecs
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from curator.base import gate, locations, state_files
from curator.base.errors import CuratorError
from curator.base.files import FileChange
from curator.config.keys import DRAFTER_KINDS, Key, check_value, find_key
from curator.config.load import PROJECTS


def parse_value(key: Key, typed: Sequence[str]) -> Any:
    """The value that the words on a command line stand for."""
    text = " ".join(typed)
    try:
        if isinstance(key.default, list) and not text.startswith("["):
            return list(typed) if len(typed) > 1 else shlex.split(text)
        if isinstance(key.default, str):
            return text
        return tomlkit.value(text.lower() if isinstance(key.default, bool) else text).unwrap()
    except (TOMLKitError, ValueError):
        return text


def set_user_value(name: str, value: Any, project: Path | None = None) -> Path:
    """Set a key in the user's file, for all projects or for one. A value of None removes it."""
    path = Path(locations.user_config())
    if not path.exists():
        state_files.write(path, "")
    prefix = [PROJECTS, str(project)] if project else []
    # There is one drafter, so naming a kind takes the others away.
    rivals = {rival: None for rival in DRAFTER_KINDS if name in DRAFTER_KINDS and value}
    _edit(path, None, prefix, {**rivals, name: value})
    return path


def set_project_value(name: str, value: Any, checkout: Path) -> Path:
    if value is not None and find_key(name).user_only:
        raise CuratorError(f"only your own config may set `{name}`. Use --project to set it for this project alone.")
    path = Path(locations.project_config(str(checkout)))
    _edit(path, checkout, [], {name: value})
    return path


def _edit(path: Path, root: Path | None, prefix: list[str], values: dict[str, Any]) -> None:
    text, before = gate.read_settings(path, root), gate.read(path, root)
    try:
        document = tomlkit.parse(text)
    except TOMLKitError as error:
        raise CuratorError(f"{path} is not valid TOML: {error}. Mend that line.") from error
    for name, value in values.items():
        if value is None:
            if not _remove(document, [*prefix, *name.split(".")]):
                find_key(name)
        else:
            check_value(find_key(name), value)
            _put(document, [*prefix, *name.split(".")], value, path)
    after = tomlkit.dumps(document)
    if "\r\n" in text:
        after = after.replace("\r\n", "\n").replace("\n", "\r\n")
    if after != text:
        encoding = "utf-8-sig" if (before or b"").startswith(codecs.BOM_UTF8) else "utf-8"
        gate.write(FileChange(path, root, before, after.encode(encoding)))


def _put(table: Any, names: list[str], value: Any, path: Path) -> None:
    for name in names[:-1]:
        if name not in table:
            table[name] = {}
        table = table[name]
        if not isinstance(table, dict):
            raise CuratorError(f"{path}: `{name}` must be a table. Remove that line.")
    table[names[-1]] = value


def _remove(table: Any, names: list[str]) -> bool:
    for name in names[:-1]:
        table = table.get(name) if isinstance(table, dict) else None
    if not isinstance(table, dict) or names[-1] not in table:
        return False
    del table[names[-1]]
    return True
