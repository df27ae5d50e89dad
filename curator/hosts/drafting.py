"""What the hosts share in putting one question to their CLI."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

NO_CAPTURE = {"CURATOR_DISABLE": "1"}
SYSTEM_PROMPT = "Reply with JSON only."


def first_of_family(alias: str, models: Iterable[str]) -> str:
    """For a CLI that has no aliases of its own: `sonnet` finds `claude-sonnet-5.5`. Any other name stays as it is."""
    return next((model for model in models if alias in model.split("-")), alias)


def borrow(files: Iterable[Path], home: Path) -> None:
    """Link a CLI's settings and login into a throw-away home, where its history then goes."""
    home.mkdir(parents=True, exist_ok=True)
    for file in filter(Path.is_file, files):
        (home / file.name).symlink_to(file.absolute())


def object_in(text: str) -> dict[str, Any]:
    """Empty if the text is not a JSON object."""
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    return {}


def tokens_in(usage: Any, *names: str) -> int:
    counts = (usage.get(name) for name in names) if isinstance(usage, dict) else ()
    return sum(count for count in counts if isinstance(count, int))
