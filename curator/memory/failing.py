"""Whether events bear on the commands that keep failing. Most do not, and `failure_patterns` is slow to load."""

from collections.abc import Sequence

from curator.base.events import Event, EventKind
from curator.store import learnings
from curator.store.database import Store

# How many events after a failure its fix may come.
FIX_WITHIN = 6


def is_touched_by(store: Store, project: int, events: Sequence[Event]) -> bool:
    programs = set(map(program_of, learnings.failing_subjects(store, project)))
    commands = (event.text for event in events if event.kind == EventKind.COMMAND)
    return any(event.failed for event in events) or any(name in text for text in commands for name in programs)


def program_of(subject: str) -> str:
    """A word that any command about this subject holds."""
    return subject.rpartition(" && ")[2].partition(" ")[0].removeprefix("./")
