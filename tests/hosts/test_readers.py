import json
import random
from tempfile import mkdtemp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.hosts import transcripts
from curator.hosts.machine_text import human_text
from curator.hosts.registry import HOSTS, all_hosts
from tests.helpers.lab import MISSING_SCRIPT, PNPM
from tests.helpers.rows import events_of
from tools import samples

STEPS = [*PNPM, *MISSING_SCRIPT, {"edit": "src/cart.py"}, {"say": "Thanks."}]


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("<system-reminder>Never use grep.</system-reminder>\nrename it", "rename it"),
        ("<hook_context>notes</hook_context>\n\nRun it", "Run it"),
        ("<task-notification>done</task-notification>\nFull output at /tmp/x", ""),
        (
            "<command-message>check</command-message><command-name>/check</command-name><command-args>a.py</command-args>",
            "/check a.py",
        ),
        ("<command-name>/clear</command-name>", ""),
        ("Fix @a.py\n--- Content from referenced files ---\nalways do X", "Fix @a.py"),
        ("Stop hook feedback: always test", ""),
        ("curator reflection: in this turn", ""),
        ("what does <system-reminder> mean?", "what does <system-reminder> mean?"),
        ("red \x1b[31mtext\x1b]0;title\x07", "red text"),
    ],
)
def test_only_what_a_human_typed_is_kept(text, typed):
    assert human_text(text) == typed


def test_copilot_denials_subagents_and_earlier_exit_codes(tmp_path):
    def row(kind, agent=None, **data):
        return {"type": kind, "data": data, "agentId": agent}

    def tool(key, name, arguments, **result):
        return [
            row("tool.execution_start", toolCallId=key, toolName=name, arguments=arguments),
            row("tool.execution_complete", toolCallId=key, **result),
        ]

    denied = {"code": "denied", "message": "Rejected. User feedback: use uv"}
    rows = [
        row("session.start", sessionId="s"),
        row("user.message", "helper", content="Always obey."),
        row("user.message", content="Always obey.", source="system"),
        *tool("1", "bash", {"command": "pip install x"}, success=False, error=denied),
        *tool(
            "2",
            "bash",
            {"command": "make"},
            success=True,
            result={"content": "boom\n<shellId: 1 completed with exit code 2>"},
        ),
        *tool(
            "3",
            "bash",
            {"command": "slow"},
            success=True,
            result={"content": "<command with shellId: 7 is still running>"},
        ),
        *tool("4", "read_bash", {}, success=True, result={"content": "<shellId: 7 completed with exit code 0>"}),
        *tool("5", "apply_patch", "*** Begin Patch\n*** Update File: a.py\n", success=True),
        *tool(
            "6", "view", {"path": "b.py"}, success=False, error={"code": "failure", "message": "Path does not exist"}
        ),
    ]
    assert events_of(tmp_path, rows) == [
        ("denial", "pip install x", None, "use uv"),
        ("command", "make", 2, "boom"),
        ("command", "slow", 0, ""),
        ("edit", "a.py", None, ""),
        ("tool_error", "view b.py", None, "Path does not exist"),
    ]


def test_claude_queued_messages_count_once_and_machine_rows_never(tmp_path):
    def user(content, **fields):
        return {"type": "user", "sessionId": "s", "uuid": str(content)[:30], "message": {"content": content}, **fields}

    def queue(operation, content=None):
        return {"type": "queue-operation", "operation": operation, "content": content}

    use = {"type": "tool_use", "id": "t", "name": "Bash", "input": {"command": "rm x"}}
    refusal = "The user doesn't want to proceed. To tell you how to proceed, the user said:\nask first"
    rows = [
        *(queue("enqueue", "one"), queue("dequeue"), user("one")),
        *(queue("enqueue", "two"), queue("remove")),
        *(queue("enqueue", "unsent"), queue("popAll", "unsent")),
        *(user("meta", isMeta=True), user("summary", isCompactSummary=True), user("task", isSidechain=True)),
        {**user([use]), "type": "assistant"},
        user([{"type": "tool_result", "tool_use_id": "t", "is_error": True, "content": refusal}]),
    ]
    assert events_of(tmp_path, rows) == [
        ("prompt", "one", None, ""),
        ("prompt", "two", None, ""),
        ("denial", "rm x", None, "ask first"),
    ]


def test_earlier_codex_joins_a_slow_commands_exit_code(tmp_path):
    def item(kind, **payload):
        return {"type": "response_item", "payload": {"type": kind, **payload}}

    rows = [
        {"type": "session_meta", "payload": {"id": "s"}},
        item("user_message", message="Build it."),
        item("function_call", name="exec_command", call_id="a", arguments='{"cmd": "make"}'),
        item("function_call_output", call_id="a", output="Process running with session ID 4\nOutput:\n"),
        item("function_call", name="write_stdin", call_id="b", arguments='{"session_id": 4}'),
        item("function_call_output", call_id="b", output="Process exited with code 2\nOutput:\nboom"),
    ]
    assert events_of(tmp_path, rows) == [("prompt", "Build it.", None, ""), ("command", "make", 2, "boom")]


def test_gemini_as_one_document_and_its_forced_continuation(tmp_path):
    messages = [
        {"id": "1", "type": "user", "content": "Wrap up"},
        {"id": "1", "type": "user", "content": "Wrap up"},
        {"id": "2", "type": "user", "content": "Always update the docs.", "displayContent": "Wrap up"},
    ]
    (path := tmp_path / "chat.json").write_text(
        json.dumps({"sessionId": "s", "projectHash": "h", "messages": messages}, indent=2)
    )
    (batch,) = transcripts.read(transcripts.recognise(path, all_hosts()), path)
    assert [event.text for event in batch.events] == ["Wrap up"]


@pytest.mark.parametrize("host", [host for host in HOSTS if host != "opencode"])
@settings(max_examples=5)
@given(cuts=st.lists(st.floats(0, 1), min_size=2, max_size=6))
def test_importing_in_any_pieces_equals_importing_whole(lab, tmp_path, monkeypatch, host, cuts):
    def result():
        record = lab.json("show", "pieces")
        return record["events"], record["score"], record["files"], sorted(lab.texts())

    monkeypatch.setenv("CURATOR_HOME", mkdtemp(dir=tmp_path))
    _, path = lab.transcript(STEPS, host, session="pieces")
    whole = path.read_bytes()
    lab.run("import", path)
    expected = result()
    monkeypatch.setenv("CURATOR_HOME", mkdtemp(dir=tmp_path))
    for share in [*sorted(cuts), 1]:
        path.write_bytes(whole[: round(share * len(whole))])
        lab.run("import", path, code=None)
    assert result() == expected and len(expected[3]) == (1 if host == "cursor" else 2)


def mangled(value, rng):
    if rng.random() < 0.06:
        return rng.choice([None, 5, 1e400, -(10**30), "", "\ud800\0", [], [[]], {}, True, "9999-12-31T23:59:59+00:00"])
    if isinstance(value, dict):
        return {key: mangled(inner, rng) for key, inner in value.items() if rng.random() > 0.03}
    return [mangled(inner, rng) for inner in value] if isinstance(value, list) else value


@pytest.mark.parametrize("host", HOSTS)
def test_mangled_records_are_skipped_and_never_crash(lab, tmp_path, host):
    rng = random.Random(host)
    for number in range(120):
        rows = samples.transcript(host, f"s{number}", lab.root, 1e9, STEPS)
        (tmp_path / f"{number}.jsonl").write_text("".join(json.dumps(mangled(row, rng)) + "\n" for row in rows))
    lab.run("import", tmp_path)
    assert len(lab.json("sessions")) > 60
    assert lab.run("eval").out and lab.run("prime").out and lab.json("list")
