"""What the store holds. Times are seconds since the epoch; 0 is never.

Each enum is stored, and printed in JSON, as its value, so none may change.
"""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import Any, NamedTuple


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

    @property
    def label(self) -> str:
        """What a person is shown. The value is for JSON."""
        return "passed over" if self == Status.CANDIDATE else self.value


class Strength(IntEnum):
    FAINT = 1  # a candidate: kept, not shown
    BORDERLINE = 2  # a hedged instruction or an uncertain recovery
    CLEAR = 3  # an explicit rule or a clear recovery


class Tier(StrEnum):
    HIGH = "promote"
    REVIEW = "review"
    DISCARD = "discard"

    @property
    def label(self) -> str:
        """What a person is shown. The value is for JSON."""
        return self.name.lower()


class Author(StrEnum):
    """Who worded a proposal."""

    DETECTOR = ""
    PERSON = "person"
    AGENT = "agent"
    DRAFTER = "drafter"
    SYNTHESIS = "synthesis"
    MERGE = "merge"


class Confidence(StrEnum):
    """How sure the drafter was of a lesson."""

    NONE = ""  # it is not the drafter's
    SURE = "sure"
    UNSURE = "unsure"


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
    EXTRACT = "extract"  # a section becomes a page
    SEVERAL = "several"  # lines that change together
    # These two change a file of guards, and leave the rule where it stands.
    GUARD = "guard"
    UNGUARD = "unguard"


class Guarding(StrEnum):
    """Whether accepting a rule writes a guard with it."""

    UNCHOSEN = ""  # it does if a trigger is suggested and the user has guards on
    ON = "on"
    OFF = "off"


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

    @property
    def phrase(self) -> str:
        """To follow "rejected"."""
        words = {Reason.VAGUE: "too vague", Reason.COVERED: "already covered"}.get(self, self.value)
        return f" as {words}" if words else ""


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


# The kinds that no signal gives: `learn` or a rule's diagnosis, the audit, and adding or removing a guard.
MANUAL, CLEANUP, GUARD = "manual", "cleanup", "guard"
SCOPES = ("local", "global")
CATEGORIES = ("pattern", "mistake", "preference", "tool_insight", "convention")


class Score(NamedTuple):
    groundedness: int = 0
    reusability: int = 0
    specificity: int = 0
    validation: int = 0
    semantic: int = 0
    penalty: int = 0

    @property
    def total(self) -> int:
        return max(0, sum(self[:5]) - self.penalty)


@dataclass(slots=True)
class Project:
    root: str
    first_commit: str = ""
    clone_id: str = ""
    id: int = 0

    @property
    def path(self) -> Path:
        return Path(self.root)

    @property
    def name(self) -> str:
        return self.path.name


@dataclass(slots=True)
class Session:
    project: int
    host: str
    native_id: str
    started: float
    updated: float
    # The top of its checkout, as the host recorded it.
    checkout: str = ""
    branch: str = ""
    # A script's run or a fork: an earlier session's prompts may appear in it again.
    may_replay: bool = False
    hooked: float = 0.0
    ended: float = 0.0
    transcript: str = ""
    # The transcript's size and time when it was last read.
    file_version: str = ""
    cursor: dict[str, Any] = field(default_factory=dict)
    # A hash of its prompts so far.
    conversation: str = ""
    prompts: int = 0
    stand_ins: int = 0
    questions: int = 0
    commands: int = 0
    failed_commands: int = 0
    files: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    knowledge: list[str] = field(default_factory=list)
    score: Score = field(default_factory=Score)
    # The guidance file of its best lesson, or else the one that it edited.
    area: str = ""
    # Events up to this time have expired, and must not be counted again if the transcript is reread.
    expired_until: float = 0.0
    detector: int = 0
    evaluated: float = 0.0
    replies: int = 0
    # Its agent answered curator's requests, so it is never evidence.
    is_drafting: bool = False
    # Its prompts and commands when the drafter had last read all of it; and its replies, or -1 if none was sent yet.
    read_activity: int = 0
    read_replies: int = -1
    # The time up to which the drafter has read it, and how many calls with it in their batch have failed since.
    read_until: float = 0.0
    failed_reads: int = 0
    # The drafter's judgement: actionability, gap and reason.
    semantic: dict[str, Any] = field(default_factory=dict)
    # Outcomes that the markdown hook pack recorded.
    imported_outcomes: list[dict[str, str]] = field(default_factory=list)
    id: int = 0


class SessionSummary(NamedTuple):
    """The few columns that lists need, so that ten thousand rows stay cheap."""

    id: int
    project: int
    host: str
    native_id: str
    started: float
    updated: float
    branch: str
    prompts: int
    commands: int
    failed_commands: int
    knowledge: list[str]
    score: Score
    area: str
    evaluated: float


@dataclass(slots=True)
class Evidence:
    """A signal as stored, a quote of the drafter's, or an agent's `learn`. It outlives the events that it quotes."""

    session: int
    kind: str
    strength: int
    event_key: str
    time: float
    # The same for a thing that was said once and then replayed.
    origin: str
    rule: str
    quote: str
    before: str = ""
    error: str = ""
    features: dict[str, float] = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)
    audience: Audience = Audience.TEAM
    # For a quote of the drafter's: short excerpts of the conversation round it. See `conversations.exchange`.
    exchange: list[dict[str, str]] = field(default_factory=list)
    # The proposal that it first joined, and the one that holds it after any merges.
    first_proposal: str = ""
    proposal: str = ""
    ingested: float = 0.0
    id: int = 0


@dataclass(slots=True)
class Proposal:
    project: int
    # The name of a kind of signal, MANUAL, CLEANUP or GUARD.
    kind: str
    text: str
    # Only `proposals.lifecycle` sets these two. `parent` is what it was merged into, or superseded by.
    status: Status = Status.CANDIDATE
    parent: str = ""
    # The offline wording, by which repeats are still recognised after the text is reworded.
    wording: str = ""
    # An exact identity, for lessons that fold by it instead of by meaning.
    key: str = ""
    worded_by: Author = Author.DETECTOR
    # A person's edit that has not been written yet.
    edited_text: str = ""
    action: Edit = Edit.ADD
    target: str = ""
    section: str = ""
    replaces: str = ""
    paths: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    audience: Audience = Audience.TEAM
    category: str = ""
    # Why it is proposed, where no session says so.
    note: str = ""
    strength: int = 0
    sessions: int = 0
    # Sessions that count as saying it afresh.
    repeats: int = 0
    first_seen: float = 0.0
    last_seen: float = 0.0
    lead_session: int = 0
    score: Score = field(default_factory=Score)
    cues: list[str] = field(default_factory=list)
    # When the guidance came to say it, and on which branch.
    covered_since: float = 0.0
    covered_on: str = ""
    was_queued: bool = False
    # `repeats` when it was rejected, and whether it has come back since.
    repeats_at_rejection: int = 0
    revived: bool = False
    # The drafter was sure, and it rests on more than an agent's words. Only then may it be written unasked.
    confirmed: bool = False
    batched: bool = False
    confidence: Confidence = Confidence.NONE
    # When the drafter worded it.
    drafted: float = 0.0
    # It was found offline, and the drafter has read all its evidence without taking it up.
    dropped: bool = False
    # When curator last had news of it, which an import makes much later than `last_seen`.
    arrived: float = 0.0
    # A person has changed its wording, its place or its audience, or queued it after it was passed over.
    touched: bool = False
    # The drafter's or a person's, as `Guard.described` words it. With none, one may follow from the text.
    trigger: str = ""
    guarding: Guarding = Guarding.UNCHOSEN
    # For a guard of a rule that was broken: the proposal whose evidence shows that, and in which sessions.
    about: str = ""
    broken_in: list[int] = field(default_factory=list)
    # How many teammates have it too, and a sentence for each who rejected it.
    others: int = 0
    objections: list[str] = field(default_factory=list)
    # For SEVERAL: each edit, as the fields of a `planning.Request`.
    steps: list[dict[str, Any]] = field(default_factory=list)
    id: str = ""

    @property
    def shown_text(self) -> str:
        return self.edited_text or self.text

    @property
    def headline(self) -> str:
        """In a list, a guard's text alone would read as a rule to add."""
        return {Edit.GUARD: "Guard: ", Edit.UNGUARD: "Remove the guard: "}.get(self.action, "") + self.shown_text

    @property
    def is_detected(self) -> bool:
        """Whether it stands on its evidence alone, with nobody having asked for it or worked on it."""
        is_touched = self.edited_text or self.touched or self.worded_by in (Author.PERSON, Author.AGENT, Author.MERGE)
        return self.kind not in (MANUAL, CLEANUP, GUARD) and not is_touched

    @property
    def is_repeated(self) -> bool:
        return self.repeats + self.others > 1

    @property
    def is_too_faint(self) -> bool:
        return self.is_detected and self.strength <= Strength.FAINT and not self.is_repeated and not self.revived

    def successor(self, text: str, worded_by: Author) -> "Proposal":
        """A new proposal, not yet stored, that is routed as this one is."""
        new = replace(self, id="", text=text, worded_by=worded_by, wording="", key="", edited_text="")
        return replace(new, status=Status.CANDIDATE, parent="", was_queued=False, confirmed=False)


@dataclass(slots=True)
class Decision:
    project: int
    proposal: str
    action: Verdict
    time: float
    text: str
    reason: Reason = Reason.NONE
    target: str = ""
    checkout: str = ""
    # What calibration learns from, as it stood then.
    features: dict[str, float] = field(default_factory=dict)
    prior: float = 0.5
    automatic: bool = False
    acknowledged: bool = False
    state: DecisionState = DecisionState.DONE
    journal: list[dict[str, Any]] = field(default_factory=list)
    # The journal of an undo in progress; afterwards, of any heading, page or link that the undo had to leave.
    reversal: list[dict[str, Any]] = field(default_factory=list)
    # Decisions made by one key or command share a batch, and are undone together.
    batch: str = ""
    git_state: GitState = GitState.UNCOMMITTED
    id: int = 0

    @property
    def is_combination(self) -> bool:
        """A merge of proposals into one, as opposed to a merge into a rule of the guidance."""
        return self.action == Verdict.MERGED and not self.journal

    def move_to(self, checkout: Path) -> None:
        """Take its files to be those of the same names in another folder."""
        for record in (*self.journal, *self.reversal):
            if Path(record["path"]).is_relative_to(self.checkout):
                record["path"] = str(checkout / Path(record["path"]).relative_to(self.checkout))
        self.checkout = str(checkout)

    @property
    def described(self) -> str:
        detail = "automatic" if self.automatic else self.reason
        return f"{self.action} ({detail})" if detail else self.action.value


@dataclass(slots=True)
class Learning:
    # None for the global tier.
    project: int | None
    category: str
    text: str
    source: LearningSource
    created: float
    last_seen: float
    ingested: float
    pinned: bool = False
    hits: int = 0
    last_session: int = 0
    proposal: str = ""
    key: str = ""
    # Out of memory because its proposal was rejected; an undo brings it back.
    hidden: bool = False
    id: int = 0

    @property
    def scope(self) -> str:
        return "global" if self.project is None else "local"


@dataclass(slots=True)
class FailureRecord:
    """One failure of a command that has not worked since."""

    # None for a fact about the machine.
    project: int | None
    session: int
    key: str
    subject: str
    kind: str
    event: str
    command: str
    time: float
    ingested: float
    fix: str = ""
    id: int = 0


@dataclass(slots=True)
class DrafterCall:
    """One request to the drafter. Neither its text nor the reply is kept."""

    project: int
    time: float
    # Made unasked, and so counted against the daily caps.
    background: bool
    # The calls of one command, key or hook share this.
    run: str
    # An estimate, until the drafter reports what it used.
    tokens: int
    dollars: float = 0.0
    # The sessions that it finished, and the lessons that it queued.
    sessions: int = 0
    lessons: int = 0
    ended: float = 0.0
    failure: str = ""
    # After a failure: when the background may try again.
    retry_at: float = 0.0
    id: int = 0
