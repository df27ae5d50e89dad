"""What was going on in the session when the user spoke."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from curator.base.events import ANSWER, OPENING, SHELL, STEERING, SUBAGENT, Event, EventKind
from curator.base.limits import CONTEXT_EVENTS
from curator.base.text import one_line
from curator.signals.instructions.clauses import Clause

_RECENT_ACTS = 8
_SHOWN_CHARS = 120
_WORD = re.compile(r"[\w.-]+")


class Context(NamedTuple):
    features: frozenset[str] = frozenset()
    # The agent's commands, edits and denied calls since the user last spoke, newest first.
    acts: tuple[Event, ...] = ()

    def act_named_in(self, clause: Clause) -> Event | None:
        """The latest act whose program, flag or file the clause names."""
        is_a = clause.language.matcher.is_a
        named = {t.key for t in clause.tokens if t.kind in ("code", "path", "name") or is_a(t, "tool")}
        return next((act for act in self.acts if named & set(_WORD.findall(act.text.lower()))), None)


def context_of(events: Sequence[Event], index: int) -> Context:
    event = events[index]
    earlier: list[Event] = []
    for position in range(index - 1, max(index - CONTEXT_EVENTS, 0) - 1, -1):
        if events[position].kind == EventKind.PROMPT:
            break
        if SUBAGENT not in events[position].marks:
            earlier.append(events[position])
    acts = [act for act in (event, *earlier) if act.kind in (EventKind.COMMAND, EventKind.EDIT, EventKind.DENIAL)]
    was_stopped = any(each.kind in (EventKind.INTERRUPT, EventKind.DENIAL) for each in earlier[:2])
    held = {
        "with_denial": event.kind == EventKind.DENIAL,
        "after_stopping": event.kind == EventKind.PROMPT and was_stopped,
        "while_working": STEERING in event.marks,
        "answers_agent": ANSWER in event.marks,
        "opens_session": OPENING in event.marks,
    }
    return Context(frozenset(name for name, holds in held.items() if holds), tuple(acts[:_RECENT_ACTS]))


def is_command(act: Event) -> bool:
    return act.kind == EventKind.COMMAND or SHELL in act.marks


def describe(act: Event) -> str:
    attempt = "tried to run" if is_command(act) else "tried"
    verb = {EventKind.COMMAND: "ran", EventKind.EDIT: "edited"}.get(act.kind, attempt)
    return f"{verb} `{one_line(act.text, _SHOWN_CHARS)}`"
