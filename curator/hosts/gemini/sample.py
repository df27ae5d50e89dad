"""A made-up session in this host's format."""

from collections.abc import Iterator
from pathlib import Path

from curator.hosts.reading import Row

# Below the host's home folder.
PLACE = "tmp/{folder}/chats/session-{session}.jsonl"


def rows(session: str, root: Path, steps: list[Row]) -> Iterator[Row]:
    yield {"sessionId": session, "projectHash": "", "startTime": steps[0]["time"] if steps else ""}
    for step in steps:
        if "say" in step:
            yield {"type": "user", "id": step["key"], "content": [{"text": step["say"]}]}
            continue
        tool, given = (
            ("run_shell_command", {"command": step["run"]})
            if "run" in step
            else ("replace", {"file_path": step["edit"]})
        )
        output = f"Output: {step['out']}"
        if step["exit"]:
            output += f"\nExit Code: {step['exit']}"
        call = {"id": step["key"], "name": tool, "args": given, "status": "success"}
        yield {
            "type": "gemini",
            "toolCalls": [{**call, "result": [{"functionResponse": {"response": {"output": output}}}]}],
        }
