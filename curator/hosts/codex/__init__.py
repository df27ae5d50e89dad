"""Codex CLI."""


def refusal(reason: str) -> dict[str, object]:
    denial = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    # A script that catches the refusal hides its reason. The context arrives all the same.
    return {"hookSpecificOutput": {**denial, "additionalContext": reason}}
