"""Whether events bear on the commands that keep failing. Most do not, and `failure_patterns` is slow to load."""

from collections.abc import Sequence

from curator.base.events import Event, EventKind
from curator.store import learnings
from curator.workspace import Workspace

# How many events after a failure its fix may come.
FIX_WITHIN = 6
_PROGRAMS = "programs that keep failing"


def is_touched_by(workspace: Workspace, events: Sequence[Event]) -> bool:
    """Whoever then learns from the events calls `forget_programs`."""
    if _PROGRAMS not in workspace.remembered:  # an import asks for each session
        subjects = learnings.failing_subjects(workspace.store, workspace.project.id)
        workspace.remembered[_PROGRAMS] = set(map(program_of, subjects))
    programs = workspace.remembered[_PROGRAMS]
    commands = (event.text for event in events if event.kind == EventKind.COMMAND)
    return any(event.failed for event in events) or any(name in text for text in commands for name in programs)


def forget_programs(workspace: Workspace) -> None:
    workspace.remembered.pop(_PROGRAMS, None)


def program_of(subject: str) -> str:
    """A word that any command about this subject holds."""
    return subject.rpartition(" && ")[2].partition(" ")[0].removeprefix("./")
