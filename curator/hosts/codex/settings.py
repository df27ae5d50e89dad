"""Codex's settings."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from curator.base import gate
from curator.base.checkout import place_of
from curator.base.errors import CuratorError
from curator.base.files import FileChange

FALLBACKS = "project_doc_fallback_filenames"


def user_settings(home: Path) -> dict[str, Any]:
    return _settings_in(home, None)


def settings_for(home: Path, root: Path) -> dict[str, Any]:
    """The user's, and over them the checkout's own if the user trusts it."""
    settings, place = user_settings(home), place_of(root)
    folders = settings.get("projects")
    answers = [folders.get(str(folder)) for folder in place or (root,)] if isinstance(folders, dict) else []
    is_trusted = any(isinstance(answer, dict) and answer.get("trust_level") == "trusted" for answer in answers)
    return settings | _settings_in(root / ".codex", root) if is_trusted else settings


def _settings_in(folder: Path, root: Path | None) -> dict[str, Any]:
    with suppress(ValueError):  # Codex itself says what is wrong with the file
        return tomllib.loads(gate.text_or_nothing(folder / "config.toml", root))
    return {}


def adding_fallback(home: Path, name: str) -> FileChange:
    import tomlkit  # slow to load, and only `init` edits this file

    path = home / "config.toml"
    before, text = gate.read(path, None), gate.read_settings(path, None)
    try:
        document = tomlkit.parse(text)
    except ValueError as error:
        raise CuratorError(f"{path} is not valid TOML: {error}. Mend that line.") from error
    if FALLBACKS not in document:
        # A key after a table's header would belong to that table.
        newline = "\r\n" if "\r\n" in text else "\n"
        text = f"{FALLBACKS} = {tomlkit.item([name]).as_string()}{newline}{text}"
    elif isinstance(names := document[FALLBACKS], list):
        names.append(name)
        text = tomlkit.dumps(document)
    else:
        raise CuratorError(f"{path}: `{FALLBACKS}` must be a list. Mend that line.")
    return FileChange(path, None, before, text.encode())
