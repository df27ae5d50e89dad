"""Where the `hooks/` and `prompts/` folders are: inside an installed package, or beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLED = PACKAGE / "_bundled" if (PACKAGE / "_bundled").is_dir() else PACKAGE.parent

HOOKS = _BUNDLED / "hooks"
PROMPTS = _BUNDLED / "prompts"
