"""What the worker and reflection both do with a run of events. Nothing here opens the store."""

from curator.base.events import Event, EventKind
from curator.shell import parsing
from curator.signals.recoveries.commands import relative


def relativise(event: Event, start: str, checkout: str) -> None:
    """`start` is the folder in which the session began."""
    if event.kind == EventKind.EDIT:
        event.text = relative(parsing.join_path(start.replace("\\", "/"), event.text), checkout)
    elif event.kind in (EventKind.COMMAND, EventKind.DENIAL):
        event.cwd = "" if (event.cwd or start) == checkout else relative(parsing.join_path(start, event.cwd), checkout)
