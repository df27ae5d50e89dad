"""What the user turned on, turned off or erased.

These are files, not rows: the hook reads them without opening the store, and they outlive a damaged store.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path

from curator.base import clock, locations, state_files
from curator.base.events import Event, EventKind
from curator.base.text import unspaced

# Each with its start and its end.
Periods = Sequence[tuple[float, float]]


class Flag(StrEnum):
    """Each is the name of a file in the project's state folder."""

    ENABLED = "enabled"
    DISABLED = "disabled"
    REFLECT = "reflect"
    NO_STORE = "no-store"
    IMPORTED = "imported"
    ERASED = "erased"


def state_folder(project: Path) -> Path:
    return Path(locations.state_folder(str(project)))


def remember_project(project: Path) -> None:
    state_files.write(state_folder(project) / "root", str(project))


def known_projects() -> Iterator[Path]:
    for note in sorted((state_files.home() / "projects").glob("*/root")):
        yield Path(locations.first_line(str(note)))


def is_on(project: Path, flag: Flag) -> bool:
    return (state_folder(project) / flag).exists()


def is_recording(project: Path) -> bool:
    """Whether the user has done nothing to keep its sessions out."""
    return not is_on(project, Flag.DISABLED) and not is_on(project, Flag.NO_STORE)


def since(project: Path, flag: Flag) -> float:
    """When it was turned on; 0 if it is off."""
    return float(locations.first_line(str(state_folder(project) / flag)) or 0)


def turn(project: Path, flag: Flag, on: bool) -> None:
    path = state_folder(project) / flag
    if not on:
        if flag in (Flag.DISABLED, Flag.NO_STORE) and path.exists():
            _note_pause(project, since(project, flag))
        path.unlink(missing_ok=True)
    elif not path.exists():
        remember_project(project)
        state_files.write(path, str(clock.now()))
    if flag == Flag.REFLECT:
        _note_any_reflection()


def pauses(project: Path) -> list[tuple[float, float]]:
    """The start and end of each past period in which the user had capture off."""
    return [(float(note.name), float(note.read_bytes())) for note in state_folder(project).glob("pauses/[0-9]*")]


def is_within(periods: Periods, time: float, slack: float = 0.0) -> bool:
    """`slack` is how much later than `time` it may have been."""
    return any(start - slack <= time <= end for start, end in periods)


def _note_pause(project: Path, start: float) -> None:
    state_files.write(state_folder(project) / "pauses" / str(start), str(clock.now()))


def exclude(*identity: str) -> None:
    """Keep something out of the store for good. Only a hash of its identity is written."""
    state_files.write(_exclusion(identity), "")


def is_excluded(*identity: str) -> bool:
    return _exclusion(identity).exists()


def exclude_event(session: str, event: Event) -> None:
    exclude("some event")
    for identity in _identities(session, event):
        exclude(*identity)


def without_excluded(session: str, events: list[Event]) -> list[Event]:
    if not is_excluded("some event"):
        return events
    return [event for event in events if not any(is_excluded(*each) for each in _identities(session, event))]


def _identities(session: str, event: Event) -> Iterator[tuple[str, ...]]:
    """A fork's copy has the same key and time. A prompt that a hook gave first has neither, but the same words."""
    yield "event", event.key, str(event.time)
    if event.kind == EventKind.PROMPT and event.text:
        yield "prompt", session, unspaced(event.text)


def _exclusion(identity: tuple[str, ...]) -> Path:
    return state_files.home() / "excluded" / state_files.digest(*identity)


def _note_any_reflection() -> None:
    # While no project reflects, the turn-end hook can leave after one stat call.
    flag = state_files.home() / "reflect"
    if any((state_files.home() / "projects").glob("*/reflect")):
        state_files.write(flag, "")
    else:
        flag.unlink(missing_ok=True)
