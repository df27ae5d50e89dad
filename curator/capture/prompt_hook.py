"""Whether a prompt hook needs a worker. Like `locations`, it imports next to nothing.

The hook's text only stands in for a transcript. Where that will supply the prompt, the turn's end takes it in.
"""

import os

from curator.base import locations
from curator.hosts.payloads import text_at

SESSION_MARK = "{session}"
_SESSION_KEYS = ("session_id", "sessionId", "conversation_id")


def is_left_to_the_transcript(host: str, payload: bytes) -> bool:
    """Whether this session has a transcript, of a host whose last one here held its prompts."""
    found = locations.enabled_at(text_at(payload, "cwd") or text_at(payload, "workspace_roots") or os.getcwd())
    last = locations.first_line(locations.readable_note(found[1], host)) if found else ""
    session = next(filter(None, (text_at(payload, key) for key in _SESSION_KEYS)), "")
    path = text_at(payload, "transcript_path") or last.replace(SESSION_MARK, session)
    # A session in a host's database has the path of that file, and then its id.
    return bool(last and session) and (os.path.isfile(path) or os.path.isfile(os.path.dirname(path)))
