"""The values that steer behaviour. Each is stored, and printed in JSON, as its string, so none may change."""

from enum import IntEnum, StrEnum


class Status(StrEnum):
    """Where a proposal stands. `proposals.lifecycle` has the moves between these."""

    CANDIDATE = "candidate"  # too faint to show
    PENDING = "pending"
    COVERED = "covered"  # the guidance already says it
    SUPERSEDED = "superseded"  # a newer rule contradicts it: its parent, or one in the guidance
    MERGED = "merged"  # a part of its parent
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    KEPT = "kept"  # in memory, and off the queue
    WITHDRAWN = "withdrawn"


class Strength(IntEnum):
    FAINT = 1  # a candidate: kept, not shown
    BORDERLINE = 2  # a hedged instruction or an uncertain recovery
    CLEAR = 3  # an explicit rule or a clear recovery


class Tier(StrEnum):
    HIGH = "promote"
    REVIEW = "review"
    DISCARD = "discard"


class Author(StrEnum):
    """Who worded a proposal."""

    DETECTOR = ""
    PERSON = "person"
    AGENT = "agent"
    DRAFTER = "drafter"
    SYNTHESIS = "synthesis"
    MERGE = "merge"


class Audience(StrEnum):
    TEAM = "team"
    PERSONAL = "personal"  # one person's taste
    MACHINE = "machine"  # a fact about one machine


class Edit(StrEnum):
    """What accepting a proposal does to the guidance."""

    ADD = "add"
    REWRITE = "rewrite"
    REMOVE = "remove"
    MOVE = "move"
    EXTRACT = "extract"  # a section of the main file becomes a page


class Verdict(StrEnum):
    """What a reviewer decided."""

    ACCEPTED = "accepted"
    EDITED = "edited"
    MERGED = "merged"
    REJECTED = "rejected"
    KEPT = "kept"


class Reason(StrEnum):
    """Why a proposal was rejected."""

    NONE = ""
    ONE_OFF = "one-off"
    WRONG = "wrong"
    VAGUE = "vague"
    COVERED = "covered"


class DecisionState(StrEnum):
    """WRITING and UNDOING last only while files are being changed. After a crash, the next command finishes them."""

    WRITING = "writing"
    DONE = "done"
    UNDOING = "undoing"
    UNDONE = "undone"


class GitState(StrEnum):
    """What git says became of an accepted rule."""

    UNCOMMITTED = "uncommitted"
    COMMITTED = "committed"
    REMOVED = "removed"
    MISSING = "missing"  # never committed, and not in this working tree


class LearningSource(StrEnum):
    PERSON = "person"
    AGENT = "agent"
    KEPT = "kept"
    FAILURES = "failures"
    IMPORTED = "imported"
