"""Looking into a hook's payload without parsing it. The start hook uses this, so it imports next to nothing."""

import os

# Importing json would double the hook's cost. Its C scanner alone costs next to nothing.
from _json import scanstring

# VS Code's code and its documentation spell it differently.
EVENT_KEYS = ("hook_event_name", "hookEventName")
_VALUE_BYTES = 32_768


def text_at(payload: bytes, key: str) -> str:
    """The string under a key, or the first of a list of them. Empty if there is none."""
    value = payload.partition(f'"{key}"'.encode())[2][:_VALUE_BYTES].lstrip(b":[ \t\r\n")
    return scanstring(os.fsdecode(value), 1)[0] if value.startswith(b'"') else ""


def is_vs_codes(transcript: str) -> bool:
    return os.path.basename(os.path.dirname(transcript)) == "transcripts"
