"""What the drafter is told to do."""

from curator.base import resources
from curator.base.gate import read_settings
from curator.config import templates
from curator.hosts.machine_text import DRAFT_OPENING
from curator.redaction.redact import redact

# The user's own files. Any of them adds to the instructions; the last four once had a request each.
_OWN_FILES = ("drafter.md", "promote-learnings.md", "find-lessons.md", "score-sessions.md", "synthesise-learnings.md")


def opening(task: str) -> str:
    """`task` names a file in prompts/drafter/."""
    own = list(filter(None, (templates.own_text(name, "(see below)") for name in _OWN_FILES)))
    added = ["# The user's own instructions", *map(redact, own)] if own else []
    return "\n\n".join([DRAFT_OPENING, _text(task), *added])


def closing() -> str:
    return _text("reply")


def _text(name: str) -> str:
    return read_settings(resources.PROMPTS / "drafter" / f"{name}.md", None).strip()
