"""Evidence of something durable in a session."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

# Raise it when a detector improves: undecided sessions are then scored again from the events still held.
DETECTOR_VERSION = 1


class Strength(IntEnum):
    FAINT = 1  # a candidate: kept, not shown
    BORDERLINE = 2  # a hedged instruction or an uncertain recovery
    CLEAR = 3  # an explicit rule or a clear recovery


@dataclass(slots=True)
class Signal:
    kind: Literal["instruction", "recovery"]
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
    # "personal" for one person's taste, "machine" for a fact about one machine; neither is for the team's file.
    audience: Literal["team", "personal", "machine"] = "team"
    # Whatever else the detector hands to the wording.
    parts: dict[str, str] = field(default_factory=dict)
