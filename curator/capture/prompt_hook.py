"""Whether a prompt hook needs a worker. Like `locations`, it imports next to nothing.

The hook's text only stands in for a transcript. Where that will supply the prompt, the turn's end takes it in.
"""

import os
import time

from curator.base import locations
from curator.hosts.payloads import session_in

# After a longer pause the store must learn that the session is in use, or the drafter would take it for idle.
_FRESH_SECONDS = 600


def is_left_to_the_transcript(host: str, payload: bytes) -> bool:
    """Whether this session's last turn has just ended, and its transcript held that turn's prompt."""
    try:
        note = locations.readable_note(host, session_in(payload))
        return 0 <= time.time() - os.path.getmtime(note) < _FRESH_SECONDS
    except (OSError, ValueError):
        return False
