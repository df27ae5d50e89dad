"""The user's own settings for Codex."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from curator.base import gate
from curator.base.errors import CuratorError
from curator.base.files import FileChange

FALLBACKS = "project_doc_fallback_filenames"


def user_settings(home: Path) -> dict[str, Any]:
    with suppress(ValueError):  # Codex itself says what is wrong with the file
        return tomllib.loads(gate.text_or_nothing(home / "config.toml", None))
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
