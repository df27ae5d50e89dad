"""Looking into a hook's payload without parsing it. The start hook uses this, so it imports next to nothing."""

import os

# Importing json would double the hook's cost. Its C scanner alone costs next to nothing.
from _json import scanstring

# VS Code's code and its documentation spell it differently.
EVENT_KEYS = ("hook_event_name", "hookEventName")
_SESSION_KEYS = ("session_id", "sessionId", "conversation_id")
_VALUE_BYTES = 32_768


def text_at(payload: bytes, key: str) -> str:
    """The string under a key, or the first of a list of them. Empty if there is none."""
    value = payload.partition(f'"{key}"'.encode())[2][:_VALUE_BYTES].lstrip(b":[ \t\r\n")
    return scanstring(os.fsdecode(value), 1)[0] if value.startswith(b'"') else ""


def session_in(payload: bytes) -> str:
    return next(filter(None, (text_at(payload, key) for key in _SESSION_KEYS)), "")


def is_vs_codes(transcript: str) -> bool:
    return os.path.basename(os.path.dirname(transcript)) == "transcripts"
