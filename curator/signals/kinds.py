"""Signals, and every kind of them, with all that the rest of curator needs to know of each."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Protocol, cast

from curator.base.events import Event
from curator.base.machine_paths import narrowed, without_machine_paths
from curator.base.records import Audience, Evidence, Proposal, Strength
from curator.markdown.inline import code_spans

# Raise it when a detector improves: undecided sessions are then scored again from the events still held.
DETECTOR_VERSION = 3
# The feature of a signal whose wording cannot be read alone.
FRAGMENT = "fragment"
# Starts the key of a proposal that holds a note from an agent's own memory.
NOTE_KEY = "note\n"
_MENTION = re.compile(r"`@([^`\s]+)`")
_ADVICE = re.compile(r"Run (`.+?`)(?:, not (`.+?`),| before `)")


@dataclass(slots=True)
class Signal:
    # The name of one of `KINDS`.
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


class Detector(Protocol):
    """What a kind's module offers."""

    def find(self, events: Sequence[Event], start: int, checkout: str) -> list[Signal]:
        """The signals that `events[start:]` complete."""

    def word(self, signal: Signal) -> str:
        """The signal as a rule, on one line."""


@dataclass(frozen=True)
class SignalKind:
    # Stored with each proposal and printed in JSON, so it never changes.
    name: str
    # Loaded only to detect. Listing the queue needs just the rest, and loading a detector would slow its first frame.
    # Empty for a kind that is not found among a session's stored events.
    module: str
    # What the calibration report calls its lessons.
    plural: str
    # Where a reviewer is told that its lessons come from.
    source: str
    # What a reviewer is told that the evidence's `before`, `error` and `quote` are.
    labels: tuple[str, str, str]
    # Whether the features show that what happened in the session confirms the lesson.
    is_borne_out: Callable[[dict[str, float]], bool]
    # Whether it is worth one more turn of the agent's, and how that turn is told of `before` and `quote`.
    is_worth_reflecting: Callable[[dict[str, float]], bool]
    reflection: str
    # Whether the signal needs a failed command. Such a detector is not even loaded for a turn with none.
    follows_a_failure: bool = False
    # How memory files its lessons; empty to go by their audience.
    category: str = ""

    def labelled(self, item: Evidence) -> list[tuple[str, str]]:
        parts = zip(self.labels, (item.before, item.error, item.quote), strict=True)
        return [(label, text) for label, text in parts if text]

    @cached_property
    def detector(self) -> Detector:
        return cast(Detector, import_module(self.module))


INSTRUCTION = SignalKind(
    "instruction",
    "curator.signals.instructions.detector",
    plural="instructions that you gave",
    source="you",
    labels=("agent", "error", "you"),
    is_borne_out=lambda features: "correction" in features,
    is_worth_reflecting=lambda features: "correction" in features and "repo_specific" in features,
    reflection="The user corrected you: {quote}",
)
RECOVERY = SignalKind(
    "recovery",
    "curator.signals.recoveries.detector",
    plural="recoveries from failed commands",
    source="a failed command",
    labels=("failed", "error", "worked"),
    is_borne_out=lambda features: True,
    is_worth_reflecting=lambda features: "usage_error" in features or "repeated_failures" in features,
    reflection="{before} failed, and {quote} worked",
    follows_a_failure=True,
    category="tool_insight",
)
DISCOVERY = SignalKind(
    "discovery",
    "",
    plural="things that the agent found out",
    source="the agent",
    labels=("before", "error", "agent"),
    is_borne_out=lambda features: False,
    is_worth_reflecting=lambda features: False,
    reflection="",
    category="pattern",
)
KINDS = {kind.name: kind for kind in (INSTRUCTION, RECOVERY, DISCOVERY)}


def is_a_note(proposal: Proposal) -> bool:
    """Whether it is in the words that an agent wrote to its own memory."""
    return proposal.kind == DISCOVERY.name and proposal.key.startswith(NOTE_KEY)


def signals_in(events: Sequence[Event], start: int, checkout: str) -> list[Signal]:
    """The signals of every kind that `events[start:]` complete, oldest first."""
    has_failure = any(event.failed for event in events)
    kinds = [kind for kind in KINDS.values() if kind.module and (has_failure or not kind.follows_a_failure)]
    found = [signal for kind in kinds for signal in kind.detector.find(events, start, checkout)]
    return sorted(found, key=lambda signal: signal.time)


def rule_for(signal: Signal, checkout: str) -> str:
    worded = KINDS[signal.kind].detector.word(signal)
    return without_machine_paths(_MENTION.sub(lambda match: _named(match[1], checkout), worded), checkout)


def audience_for(signal: Signal, checkout: str) -> Audience:
    return narrowed(signal.audience, KINDS[signal.kind].detector.word(signal), checkout)


def _named(mention: str, checkout: str) -> str:
    """A host's `@path` is a way to attach a file, and no part of its name. A package's `@` is."""
    top = mention.partition("/")[0]
    is_path = "." in mention or mention.startswith("~") or mention.endswith(("/", "*"))
    is_in_checkout = top and os.path.lexists(os.path.join(checkout, top))
    return f"`{mention}`" if is_path or is_in_checkout else f"`@{mention}`"


def commands_in(recovery: str) -> tuple[list[str], list[str]]:
    """The commands that a recovery's wording tells an agent to run, and those that it warns of."""
    advice = _ADVICE.match(recovery)
    return (code_spans(advice[1]), code_spans(advice[2] or "")) if advice else ([], [])
