"""What happened with each guard, a line at a time. It is a file, since the hook cannot afford to open the store.

A line holds a guard's id, a hash of the session's, what happened, a key and a time. It never holds a command.
"""

import os
import time
from contextlib import suppress

from curator.base import locations

# From the hook: it stopped a call, or let one go after its reminder, or saw what the reminder asked for.
STOPPED, REPEATED, HEEDED = "stopped", "repeated", "heeded"
# From a transcript: the agent made such a call, and no guard stopped it.
RAN = "ran"
# The guard was accepted or first seen. The key begins with how many sessions were replayed then.
BEGAN = "began"


def note(project: str, guard: str, session: str, what: str, key: str = "", moment: float = 0.0) -> None:
    session = locations.folder_key(session)[-16:]
    with suppress(OSError):
        os.makedirs(locations.guards_state(project), 0o700, exist_ok=True)
        with open(os.open(_path(project), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "wb") as file:
            file.write(f"{guard} {session} {what} {key or time.time_ns()} {moment or time.time():.6f}\n".encode())


def read(project: str) -> dict[tuple[str, str, str, str], float]:
    """When each thing was first noted. What was noted twice counts once."""
    found: dict[tuple[str, str, str, str], float] = {}
    with suppress(FileNotFoundError), open(_path(project), encoding="ascii", errors="replace") as file:
        for line in file:
            with suppress(ValueError):
                guard, session, what, key, moment = line.split()
                found.setdefault((guard, session, what, key), float(moment))
    return found


def _path(project: str) -> str:
    return os.path.join(locations.guards_state(project), "ledger")
