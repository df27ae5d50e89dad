"""Writing a made-up session in each host's format, for the benchmark and tests.

A step is {"say": text}, {"reply": text}, {"edit": path} with an optional "text" that it adds, or {"run": command}
with an optional "exit" and "out". In Claude Code, an edit may also give the "old" text that it replaces.
"""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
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
    "cursor": "projects/{slug}/agent-transcripts/{session}/{session}.jsonl",
    "opencode": "../../.local/share/opencode/opencode.db/{session}",
}


def write(host: str, path: Path, rows: list[Row]) -> None:
    if host == "opencode":
        _store(path.parent, rows[0]["info"], rows[1:])
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def transcript(host: str, session: str, root: Path, start: float, steps: Sequence[Row]) -> list[Row]:
    keyed = [
        {"exit": 0, "out": "ok", "text": "", **step, "key": f"{session}-{number}", "time": clock.iso(start)}
        for number, step in enumerate(steps)
    ]
    rows = list(_FORMATS[host](session, root, keyed))
    for number, row in enumerate(rows):
        moment = start + number * _SECONDS_APART
        if host == "opencode":
            row["info"]["time"] = dict.fromkeys(("created", "completed"), int(moment * 1000))
        elif host != "cursor":
            row["timestamp"] = clock.iso(moment)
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
            item |= {"aggregated_output": step["out"], "status": "failed" if step["exit"] else "completed"}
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


def _cursor(session: str, root: Path, steps: list[Row]) -> Iterator[Row]:
    for step in steps:
        block: Row = {"type": "text", "text": step.get("reply")}
        if "say" in step:
            stamp = time.strftime("%A, %b %d, %Y, %I:%M %p (UTC)", time.gmtime(clock.parse(step["time"])))
            block["text"] = f"<timestamp>{stamp}</timestamp>\n<user_query>\n{step['say']}\n</user_query>"
        elif "run" in step:
            block = {"type": "tool_use", "name": "Shell", "input": {"command": step["run"]}}
        elif "edit" in step:
            given = {"path": str(root / step["edit"]), "new_string": step["text"]}
            block = {"type": "tool_use", "name": "StrReplace", "input": given}
        yield {"role": "user" if "say" in step else "assistant", "message": {"content": [block]}}
    yield {"type": "turn_ended", "status": "success"}


def _opencode(session: str, root: Path, steps: list[Row]) -> Iterator[Row]:
    """A step may also give the `part` as it stands."""
    yield {"info": {"id": session, "projectID": "global", "directory": str(root)}, "messages": []}
    for step in steps:
        part = step.get("part") or {"type": "text", "text": step.get("say") or step.get("reply")}
        state = {"status": "completed", "output": step["out"], "metadata": {"exit": step["exit"]}}
        if "run" in step:
            part = {"type": "tool", "tool": "bash", "state": state | {"input": {"command": step["run"]}}}
        elif "edit" in step:
            given = {"filePath": str(root / step["edit"]), "newString": step["text"]}
            part = {"type": "tool", "tool": "edit", "state": state | {"input": given}}
        info = {"id": step["key"], "role": "user" if "say" in step else "assistant"}
        yield {"info": info, "parts": [{"id": f"{step['key']}-part", **part}]}


def _store(path: Path, session: Row, messages: list[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as store, store:
        store.executescript(_OPENCODE_TABLES)
        created = session["time"]["created"]
        values = [session["id"], session["projectID"], session["directory"], created]
        store.execute("REPLACE INTO session VALUES (?, ?, NULL, ?, 'Work', NULL, NULL, ?4, ?4)", values)
        for message in messages:
            info, (part,) = message["info"], message["parts"]
            values = [info["id"], session["id"], info["time"]["created"], json.dumps(info)]
            store.execute("INSERT OR IGNORE INTO message VALUES (?, ?, ?3, ?3, ?4)", values)
            store.execute("REPLACE INTO part VALUES (?, ?, ?)", [part["id"], info["id"], json.dumps(part)])


_OPENCODE_TABLES = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS session (
    id PRIMARY KEY, project_id, parent_id, directory, title, revert, permission, time_created, time_updated
);
CREATE TABLE IF NOT EXISTS message (id PRIMARY KEY, session_id, time_created, time_updated, data);
CREATE TABLE IF NOT EXISTS part (id PRIMARY KEY, message_id, data);
"""
_FORMATS = {
    "copilot": _copilot,
    "claude": _claude,
    "codex": _codex,
    "gemini": _gemini,
    "cursor": _cursor,
    "opencode": _opencode,
}
