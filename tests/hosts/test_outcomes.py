import pytest

from tests.helpers.rows import (
    claude,
    claude_tool,
    codex,
    copilot,
    copilot_tool,
    gemini,
    gemini_prompt,
    gemini_tool,
    opencode,
    opencode_tool,
    outcomes_in,
    written,
)

MAKE = {"command": "make"}


def in_the_background(command):
    return claude_tool("Bash", {"command": command}, "Running.", toolUseResult={"backgroundTaskId": "b1"})


def in_a_script(printed):
    script = 'const r = await tools.exec_command({cmd: "make", "yield_time_ms": 100}); text(JSON.stringify(r))'
    return codex(
        {"type": "custom_tool_call", "call_id": "c", "name": "exec", "input": script},
        {"type": "custom_tool_call_output", "call_id": "c", "output": f"Script completed\nOutput:\n{printed}"},
    )


def notice(status, summary):
    body = f"<task-id>b1</task-id><status>{status}</status><summary>Background command {summary}</summary>"
    return claude(f"<task-notification>{body}</task-notification>")


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        (in_the_background("make"), None),
        ([*in_the_background("make"), notice("failed", "failed with exit code 2")], 2),
        ([*in_the_background("make"), notice("completed", "completed (exit code 0)")], 0),
        ([*in_the_background("make"), notice("killed", "was stopped")], None),
        (claude_tool("Bash", MAKE, "Exit code 143\nCommand timed out after 2m", is_error=True), None),
        (in_a_script("make: *** No targets."), None),
        (in_a_script('{"chunk_id":"a1","session_id":7,"output":"Building"}'), None),
        (in_a_script('{"chunk_id":"a1","exit_code":2,"output":"make: *** No targets."}'), 2),
        (gemini(gemini_tool("run_shell_command", MAKE, "Command was automatically cancelled because")), None),
        (gemini(gemini_tool("run_shell_command", MAKE, "Command moved to background (PID: 5).")), None),
        (copilot(*copilot_tool("bash", MAKE, result={"content": "<command with shellId: 3 is still running>"})), None),
        (copilot(*copilot_tool("run_in_terminal", MAKE)), None),
        (opencode(opencode_tool("bash", MAKE, metadata={"exit": None})), None),
        (opencode(opencode_tool("bash", MAKE, "error", error="Tool execution aborted")), None),
        (opencode(opencode_tool("bash", MAKE, metadata={"exit": 2})), 2),
    ],
)
def test_an_outcome_is_unknown_until_the_transcript_gives_it(tmp_path, rows, code):
    assert outcomes_in(tmp_path, rows) == [("make", code)]


def test_a_background_command_is_recommended_only_once_it_has_worked(lab, tmp_path):
    failure = claude_tool(
        "Bash", {"command": "npm test"}, 'Exit code 1\nnpm error Missing script: "test"', is_error=True
    )
    rows = [claude("Run the tests."), *failure, *in_the_background("npm run test:unit")]
    lab.run("import", written(tmp_path / "s.jsonl", rows))
    assert (lab.counts(), lab.texts()) == ([(1, 2, 1)], [])
    lab.run("import", written(tmp_path / "s.jsonl", [*rows, notice("completed", "completed (exit code 0)")]))
    assert lab.counts() == [(1, 2, 1)] and [proposal["kind"] for proposal in lab.json("list")] == ["recovery"]


def test_a_learn_that_was_cancelled_is_not_replayed_and_one_in_cursor_is(lab, tmp_path):
    command = "curator learn --agent 'Keep the cart small.'"
    cancelled = gemini_tool("run_shell_command", {"command": command}, "Command was cancelled by user.")
    lab.run("import", written(tmp_path / "s.jsonl", gemini(gemini_prompt("Go."), cancelled)))
    assert lab.texts() == []
    lab.load([{"say": "Go."}, {"run": command}], host="cursor")
    assert lab.texts() == ["Keep the cart small."]
