"""A made-up session in this host's format."""

from collections.abc import Iterator
from pathlib import Path

from curator.hosts.reading import Row

# Below the host's home folder.
PLACE = "sessions/2026/01/01/rollout-{session}.jsonl"


def rows(session: str, root: Path, steps: list[Row]) -> Iterator[Row]:
    yield {"type": "session_meta", "payload": {"id": session, "cwd": str(root), "git": {"branch": "main"}}}
    for step in steps:
        item: Row
        if "say" in step:
            item = {"type": "UserMessage", "content": [{"text": step["say"]}]}
        elif "run" in step:
            item = {"type": "CommandExecution", "command": ["bash", "-lc", step["run"]], "exit_code": step["exit"]}
            item["aggregated_output"] = step["out"]
        else:
            item = {"type": "FileChange", "changes": {str(root / step["edit"]): {}}, "status": "completed"}
        yield {"type": "event_msg", "payload": {"type": "item_completed", "item": {"id": step["key"], **item}}}
