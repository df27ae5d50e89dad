"""Records as each host writes them, and what curator reads in them."""

import itertools
import json

from curator.hosts import transcripts
from curator.hosts.registry import all_hosts

_ids = (f"record-{number:012}" for number in itertools.count())


def written(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def events_of(tmp_path, rows):
    path = written(tmp_path / "transcript.jsonl", rows)
    events = transcripts.read_with_prose(transcripts.recognise(path, all_hosts()), path, None)[1]
    return [(e.kind, e.text, e.exit_code, e.output) for e in events if e.kind not in ("reply", "note")]


def typed_in(tmp_path, rows):
    said = (
        text if kind == "prompt" else output
        for kind, text, _, output in events_of(tmp_path, rows)
        if kind in ("prompt", "denial")
    )
    return list(filter(None, said))


def outcomes_in(tmp_path, rows):
    return [(text, code) for kind, text, code, _ in events_of(tmp_path, rows) if kind == "command"]


def claude(content, kind="user", **fields):
    return {"type": kind, "sessionId": "s", "uuid": next(_ids), "message": {"content": content}, **fields}


def claude_tool(tool, given, output, is_error=False, **fields):
    use = {"type": "tool_use", "id": (key := next(_ids)), "name": tool, "input": given}
    result = {"type": "tool_result", "tool_use_id": key, "content": output, "is_error": is_error}
    return [claude([use], "assistant"), claude([result], **fields)]


def codex(*payloads, **meta):
    """Text is a prompt."""
    rows = [{"type": "session_meta", "payload": {"id": "s", "cwd": "/gone", **meta}}]
    for payload in payloads:
        if isinstance(payload, str):
            item = {"id": next(_ids), "type": "UserMessage", "content": [{"text": payload}]}
            payload = {"type": "item_completed", "item": item}
        rows.append({"type": "response_item" if "call_id" in payload else "event_msg", "payload": payload})
    return rows


def copilot(*events):
    """Each is a kind and its data."""
    return [
        {"type": kind, "id": data.get("id") or next(_ids), "data": data}
        for kind, data in (("session.start", {"sessionId": "s"}), *events)
    ]


def copilot_tool(tool, given, **ending):
    start = {"toolCallId": (key := next(_ids)), "toolName": tool, "arguments": given}
    return [
        ("tool.execution_start", start),
        ("tool.execution_complete", {"toolCallId": key, "success": True, **ending}),
    ]


def gemini(*rows):
    return [{"sessionId": "s", "projectHash": ""}, *rows]


def gemini_prompt(text, key=None):
    return {"type": "user", "id": key or next(_ids), "content": [{"text": text}]}


def gemini_tool(tool, given, output):
    result = [{"functionResponse": {"response": {"output": output}}}]
    return {
        "type": "gemini",
        "toolCalls": [{"id": next(_ids), "name": tool, "args": given, "status": "success", "result": result}],
    }


def opencode(*parts, role="assistant"):
    """An export with one message."""
    message = {
        "info": {"id": next(_ids), "role": role, "time": {"created": 1}},
        "parts": [{"id": next(_ids), **part} for part in parts],
    }
    return [{"info": {"id": "s", "projectID": "global", "time": {"created": 1}}, "messages": [message]}]


def opencode_tool(tool, given, status="completed", **state):
    return {"type": "tool", "tool": tool, "state": {"input": given, "status": status, **state}}
