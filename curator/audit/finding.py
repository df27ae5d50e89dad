"""What the audit reports."""

from dataclasses import dataclass
from enum import StrEnum

from curator.guidance.planning import Request


class FindingKind(StrEnum):
    """Printed in JSON, and stored in a proposal's cues, as its string."""

    PATH = "path"
    SCRIPT = "script"
    LINK = "link"
    ANCHOR = "anchor"
    IMPORT = "import"
    PATTERN = "pattern"
    DUPLICATE = "duplicate"
    CONTRADICTION = "contradiction"
    DRIFT = "drift"
    FAILING = "failing"
    SIZE = "size"
    GUARD = "guard"
    INVISIBLE = "invisible"
    UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class Finding:
    kind: FindingKind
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
