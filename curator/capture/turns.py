"""What the worker and reflection both do with a run of events. Nothing here opens the store."""

from collections.abc import Sequence

from curator import shell
from curator.events import Event
from curator.signals.commands import relative
from curator.signals.instructions import find_instructions
from curator.signals.signal import Signal


def relativise(event: Event, start: str, checkout: str) -> None:
    """`start` is the folder in which the session began."""
    if event.kind == "edit":
        event.text = relative(shell.join_path(start.replace("\\", "/"), event.text), checkout)
    elif event.kind in ("command", "denial"):
        event.cwd = "" if (event.cwd or start) == checkout else relative(shell.join_path(start, event.cwd), checkout)


def signals_in(window: Sequence[Event], start: int, checkout: str) -> list[Signal]:
    found = find_instructions(window, start)
    if any(event.failed for event in window):
        from curator.signals.recoveries import find_recoveries

        found += find_recoveries(window, start, checkout)
    return sorted(found, key=lambda signal: signal.time)
