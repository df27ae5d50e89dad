"""Writing a made-up session in each host's format, for the benchmark and tests.

A step is {"say": text}, {"reply": text}, {"edit": path} with an optional "text" that it adds, or {"run": command}
with an optional "exit" and "out". In Claude Code, an edit may also give the "old" text that it replaces.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from curator.base import clock
from curator.hosts.reading import Row

_SECONDS_APART = 0.02
# Below each host's home folder.
PLACES = {
    "copilot": "session-state/{session}/events.jsonl",
    "claude": "projects/{folder}/{session}.jsonl",
    "codex": "sessions/2026/01/01/rollout-{session}.jsonl",
    "gemini": "tmp/{folder}/chats/session-{session}.jsonl",
}


def transcript(host: str, session: str, root: Path, start: float, steps: Sequence[Row]) -> list[Row]:
    keyed = [
        {"exit": 0, "out": "ok", "text": "", **step, "key": f"{session}-{number}", "time": clock.iso(start)}
        for number, step in enumerate(steps)
    ]
    rows = list(_FORMATS[host](session, root, keyed))
    for number, row in enumerate(rows):
        row["timestamp"] = clock.iso(start + number * _SECONDS_APART)
    return rows


def _copilot(session: str, root: Path, steps: list[Row]) -> Iterator[Row]:
    context = {"cwd": str(root), "gitRoot": str(root), "branch": "main"}
    yield {"type": "session.start", "id": session, "data": {"sessionId": session, "context": context}}
    for step in steps:
        call = {"toolCallId": step["key"]}
        if "say" in step:
            yield {"type": "user.message", "id": step["key"], "data": {"content": step["say"]}}
            continue
        if "reply" in step:
            yield {"type": "assistant.message", "id": step["key"], "data": {"content": step["reply"]}}
            continue
        tool, given = (
            ("bash", {"command": step["run"]})
            if "run" in step
            else ("edit", {"path": str(root / step["edit"]), "new_str": step["text"]})
        )
        yield {"type": "tool.execution_start", "data": {**call, "toolName": tool, "arguments": given}}
        result = {"success": True, "result": {"content": step["out"]}, "shellExecution": {"exitCode": step["exit"]}}
        yield {"type": "tool.execution_complete", "data": {**call, **result}}


def _claude(session: str, root: Path, steps: list[Row]) -> Iterator[Row]:
    for step in steps:
        place = {"sessionId": session, "uuid": step["key"], "cwd": str(root), "gitBranch": "main"}
        if "say" in step:
            yield {"type": "user", "message": {"content": step["say"]}, **place}
            continue
        if "reply" in step:
            yield {"type": "assistant", "message": {"content": [{"type": "text", "text": step["reply"]}]}, **place}
            continue
        tool, given = (
            ("Bash", {"command": step["run"]})
            if "run" in step
            else ("Edit", {"file_path": str(root / step["edit"]), "new_string": step["text"]})
        )
        if "old" in step:
            given["old_string"] = step["old"]
        use = {"type": "tool_use", "id": step["key"], "name": tool, "input": given}
        output = f"Exit code {step['exit']}\n{step['out']}" if step["exit"] else step["out"]
        result = {"type": "tool_result", "tool_use_id": step["key"], "content": output, "is_error": bool(step["exit"])}
        yield {"type": "assistant", "message": {"content": [use]}, **place}
        yield {"type": "user", "message": {"content": [result]}, **place}


def _codex(session: str, root: Path, steps: list[Row]) -> Iterator[Row]:
    yield {"type": "session_meta", "payload": {"id": session, "cwd": str(root), "git": {"branch": "main"}}}
    for step in steps:
        item: Row
        if "say" in step:
            item = {"type": "UserMessage", "content": [{"text": step["say"]}]}
        elif "reply" in step:
            item = {"type": "AgentMessage", "content": [{"text": step["reply"]}]}
        elif "run" in step:
            item = {"type": "CommandExecution", "command": ["bash", "-lc", step["run"]], "exit_code": step["exit"]}
            item["aggregated_output"] = step["out"]
        else:
            change = {"type": "update", "unified_diff": f"@@ -0,0 +1 @@\n+{step['text']}\n"}
            item = {"type": "FileChange", "changes": {str(root / step["edit"]): change}, "status": "completed"}
        yield {"type": "event_msg", "payload": {"type": "item_completed", "item": {"id": step["key"], **item}}}


def _gemini(session: str, root: Path, steps: list[Row]) -> Iterator[Row]:
    yield {"sessionId": session, "projectHash": "", "startTime": steps[0]["time"] if steps else ""}
    for step in steps:
        if "say" in step:
            yield {"type": "user", "id": step["key"], "content": [{"text": step["say"]}]}
            continue
        if "reply" in step:
            yield {"type": "gemini", "id": step["key"], "content": step["reply"]}
            continue
        tool, given = (
            ("run_shell_command", {"command": step["run"]})
            if "run" in step
            else ("replace", {"file_path": step["edit"], "new_string": step["text"]})
        )
        output = f"Output: {step['out']}"
        if step["exit"]:
            output += f"\nExit Code: {step['exit']}"
        call = {"id": step["key"], "name": tool, "args": given, "status": "success"}
        yield {
            "type": "gemini",
            "toolCalls": [{**call, "result": [{"functionResponse": {"response": {"output": output}}}]}],
        }


_FORMATS = {"copilot": _copilot, "claude": _claude, "codex": _codex, "gemini": _gemini}
