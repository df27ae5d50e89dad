"""OpenCode."""


def refusal(reason: str) -> dict[str, object]:
    return {"refusal": reason}
