"""Whether a prompt hook needs a worker. Like `locations`, it imports next to nothing.

The hook's text only stands in for a transcript. Where that will supply the prompt, the turn's end takes it in.
"""

import os
import time

from curator.base import locations
from curator.hosts.payloads import text_at

# After a longer pause the store must learn that the session is in use, or the drafter would take it for idle.
_FRESH_SECONDS = 600
_SESSION_KEYS = ("session_id", "sessionId", "conversation_id")


def is_left_to_the_transcript(host: str, payload: bytes) -> bool:
    """Whether this session's last turn has just ended, and its transcript held that turn's prompt."""
    try:
        session = next(filter(None, (text_at(payload, key) for key in _SESSION_KEYS)), "")
        return 0 <= time.time() - os.path.getmtime(locations.readable_note(host, session)) < _FRESH_SECONDS
    except (OSError, ValueError):
        return False
