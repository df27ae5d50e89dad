"""GitHub Copilot, in its CLI and in VS Code. The start hook loads this file, so it imports next to nothing."""

from curator.hosts.payloads import text_at

# Only VS Code's payloads name their event. Its code and its documentation spell the key differently.
EVENT_KEYS = ("hook_event_name", "hookEventName")


def start_reply(reply: bytes, payload: bytes) -> bytes:
    if reply and any(text_at(payload, key) for key in EVENT_KEYS):
        return b'{"hookSpecificOutput": {"hookEventName": "SessionStart", ' + reply.removeprefix(b"{") + b"}"
    return reply
