"""Where the `hooks/` and `prompts/` folders are: inside an installed package, or beside it in a checkout."""

import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLED = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent

HOOKS = _BUNDLED / "hooks"
PROMPTS = _BUNDLED / "prompts"


def hook_command() -> list[str]:
    """What runs the hook, given a host and an event after it."""
    return [sys.executable, "-I", "-S", str(HOOKS / "entry.py"), str(PACKAGE.parent)]
