"""A made-up session in this host's format."""

from collections.abc import Iterator
from pathlib import Path

from curator.hosts.reading import Row

# Below the host's home folder.
PLACE = "projects/{folder}/{session}.jsonl"


def rows(session: str, root: Path, steps: list[Row]) -> Iterator[Row]:
    for step in steps:
        place = {"sessionId": session, "uuid": step["key"], "cwd": str(root), "gitBranch": "main"}
        if "say" in step:
            yield {"type": "user", "message": {"content": step["say"]}, **place}
            continue
        tool, given = (
            ("Bash", {"command": step["run"]}) if "run" in step else ("Edit", {"file_path": str(root / step["edit"])})
        )
        use = {"type": "tool_use", "id": step["key"], "name": tool, "input": given}
        output = f"Exit code {step['exit']}\n{step['out']}" if step["exit"] else step["out"]
        result = {"type": "tool_result", "tool_use_id": step["key"], "content": output, "is_error": bool(step["exit"])}
        yield {"type": "assistant", "message": {"content": [use]}, **place}
        yield {"type": "user", "message": {"content": [result]}, **place}
