"""Claude Code. The start hook loads this file, so it imports next to nothing."""

import os

from curator.hosts.payloads import is_vs_codes, text_at

# Copilot CLI runs a repository's Claude hooks too.
OTHER_HOSTS_MARKS = ("COPILOT_PROJECT_DIR",)


def start_reply(reply: bytes, payload: bytes) -> bytes:
    """Another host that runs these hooks is primed by its own."""
    is_editor = text_at(payload, "cursor_version") or is_vs_codes(text_at(payload, "transcript_path"))
    return b"" if is_editor or any(map(os.environ.get, OTHER_HOSTS_MARKS)) else reply


def refusal(reason: str) -> dict[str, object]:
    denial = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": denial}
