"""What the audit reports."""

from dataclasses import dataclass
from typing import Literal

from curator.guidance.planning import Request

Kind = Literal[
    "path", "script", "link", "anchor", "import", "pattern", "duplicate", "contradiction", "drift", "failing", "size",
    "unreadable",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    target: str
    line: int
    message: str
    # The guidance's own words.
    evidence: str
    # Only where the fix is clear.
    fix: Request | None = None


@dataclass(frozen=True, slots=True)
class FailingCommand:
    """One that sessions show failing through no fault of the code, and not working since."""

    command: str
    failures: int
    worked_instead: str = ""
    # A missing program is missing in every folder.
    fails_anywhere: bool = False
