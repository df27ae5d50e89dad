"""GitHub Copilot, in its CLI and in VS Code. The start hook loads this file, so it imports next to nothing."""

from curator.hosts.payloads import EVENT_KEYS, text_at


def start_reply(reply: bytes, payload: bytes) -> bytes:
    """Only VS Code's payloads name their event."""
    if reply and any(text_at(payload, key) for key in EVENT_KEYS):
        return b'{"hookSpecificOutput": {"hookEventName": "SessionStart", ' + reply.removeprefix(b"{") + b"}"
    return reply


def refusal(reason: str) -> dict[str, object]:
    return {"permissionDecision": "deny", "permissionDecisionReason": reason}
