"""What the audit reports."""

from dataclasses import dataclass
from enum import StrEnum

from curator.guidance.plans import Request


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
    SEMANTIC = "semantic"
    INVISIBLE = "invisible"
    UNREADABLE = "unreadable"


class Level(StrEnum):
    ERROR = "error"  # git, a manifest or a count proves it
    NOTICE = "notice"  # a guess, which fails no check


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
    is_proven: bool = True
    # The path, script or the like that it is about. With the kind and the file, it is how a baseline knows it.
    subject: str = ""
    # The old and the new name, where it comes of a rename.
    rename: tuple[str, str] | None = None

    @property
    def level(self) -> Level:
        return Level.ERROR if self.is_proven else Level.NOTICE


@dataclass(frozen=True, slots=True)
class FailingCommand:
    """One that sessions show failing through no fault of the code, and not working since."""

    command: str
    failures: int
    worked_instead: str = ""
    # A missing program is missing in every folder.
    fails_anywhere: bool = False
