"""The user's own settings for Codex."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from curator.base import gate


def user_settings(home: Path) -> dict[str, Any]:
    with suppress(ValueError):  # Codex itself says what is wrong with the file
        return tomllib.loads(gate.text_or_nothing(home / "config.toml", None))
    return {}
