"""A made-up session in this host's format."""

from collections.abc import Iterator
from pathlib import Path

from curator.hosts.reading import Row

# Below the host's home folder.
PLACE = "session-state/{session}/events.jsonl"


def rows(session: str, root: Path, steps: list[Row]) -> Iterator[Row]:
    context = {"cwd": str(root), "gitRoot": str(root), "branch": "main"}
    yield {"type": "session.start", "id": session, "data": {"sessionId": session, "context": context}}
    for step in steps:
        call = {"toolCallId": step["key"]}
        if "say" in step:
            yield {"type": "user.message", "id": step["key"], "data": {"content": step["say"]}}
            continue
        tool, given = (
            ("bash", {"command": step["run"]}) if "run" in step else ("edit", {"path": str(root / step["edit"])})
        )
        yield {"type": "tool.execution_start", "data": {**call, "toolName": tool, "arguments": given}}
        result = {"success": True, "result": {"content": step["out"]}, "shellExecution": {"exitCode": step["exit"]}}
        yield {"type": "tool.execution_complete", "data": {**call, **result}}
