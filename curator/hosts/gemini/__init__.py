"""Gemini CLI."""


def refusal(reason: str) -> dict[str, object]:
    return {"decision": "deny", "reason": reason}
