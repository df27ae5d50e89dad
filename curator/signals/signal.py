"""Evidence of something durable in a session."""

from dataclasses import dataclass, field

from curator.base.records import Audience, Strength

# Raise it when a detector improves: undecided sessions are then scored again from the events still held.
DETECTOR_VERSION = 1


@dataclass(slots=True)
class Signal:
    # Its name in `signals.kinds`.
    kind: str
    strength: Strength
    # The event that completes it: the prompt, the denial, or the command that worked.
    event_key: str
    time: float
    # The user's own words. For a recovery, the command that worked.
    quote: str
    # What the agent had just done, such as "ran `npm install`". For a recovery, the command that failed.
    before: str = ""
    # For a recovery, the line of output that names the cause.
    error: str = ""
    # The named features that fired, with their weights. Calibration learns from the names.
    features: dict[str, float] = field(default_factory=dict)
    # Files or folders, relative to the checkout, to which the lesson is confined. They route it.
    paths: tuple[str, ...] = ()
    audience: Audience = Audience.TEAM
    # An exact identity, for a lesson that folds by it instead of by meaning.
    key: str = ""
    # Whatever else the detector hands to the wording.
    parts: dict[str, str] = field(default_factory=dict)
