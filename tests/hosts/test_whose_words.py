import json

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
    typed_in,
    written,
)

RULE = "From now on always use pnpm in this repo, never npm."
BAN = "Never run the linter in this repo."
QUESTIONS = [{"id": "q", "question": "Which?", "options": [{"label": "yarn"}, {"label": "npm"}]}]
LOOK_ALIKES = (
    f"Please analyze this codebase and create a migration plan. {RULE}",
    f"Review the code changes introduced by commit abc. {RULE}",
    f"Implement the following plan:\n1. Add a cart.\n{RULE}",
    "<toast-notification> must always be imported from ui/.",
    "User hints: always put them in a tooltip.",
)
IN_EACH_HOST = {
    "claude": lambda text: [claude(text)],
    "codex": codex,
    "copilot": lambda text: copilot(("user.message", {"content": text})),
    "gemini": lambda text: gemini(gemini_prompt(text)),
    "cursor": lambda text: [{"role": "user", "message": {"content": f"<user_query>\n{text}\n</user_query>"}}],
    "opencode": lambda text: opencode({"type": "text", "text": text}, role="user"),
}


@pytest.mark.parametrize("host", IN_EACH_HOST)
@pytest.mark.parametrize(
    ("text", "typed"),
    [
        (f"<agent-notification>{BAN}</agent-notification> Read it.", []),
        (f"<heartbeat>\n<instructions>{BAN}</instructions>\n</heartbeat>", []),
        (f"Operation stopped by hook: {BAN}", []),
        (f"Create or update `AGENTS.md` for this repository.\n{BAN}", []),
        (f"Implement the following plan:\n\n{BAN}", []),
        (f"Implement the following plan:\n\n{BAN}\nUser feedback on this plan: {RULE}", [RULE]),
        (f'Why?\n<pasted_content id="a">{BAN}</pasted_content></pasted_content id="a">', ["Why?"]),
        (f"# Context from my IDE setup:\n\n## Active selection:\n{BAN}\n## My request:\nExplain.", ["Explain."]),
        (f"User steering update:\n<user_input>\n{RULE}\n</user_input>\nInternal instruction: {BAN}", [RULE]),
        ("Cart\n\nImplement the plan as specified, it is attached for your reference. Do NOT edit it.", []),
        ("Review the code changes introduced by commit abc. Provide prioritized, actionable findings.", []),
        (f"[Terminal 5f1c notification: command completed with exit code 1.]\nTerminal output:\n{BAN}", []),
        (f"<attached_files>x = '<user_query>{BAN}</user_query>'</attached_files>\nWhy?", ["Why?"]),
        *((text, [text]) for text in LOOK_ALIKES),
        ("Why does <heartbeat> appear in the log?", ["Why does <heartbeat> appear in the log?"]),
    ],
)
def test_only_what_a_person_typed_is_a_prompt(tmp_path, host, text, typed):
    assert typed_in(tmp_path, IN_EACH_HOST[host](text)) == typed


@pytest.mark.parametrize(
    "rows",
    [
        [claude(BAN, origin={"kind": "peer"})],
        [claude(BAN, promptSource="system")],
        copilot(("user.message", {"content": BAN, "source": "schedule-1"})),
        copilot(("user.message", {"content": BAN, "isAutopilotContinuation": True})),
        codex(BAN, source={"subagent": {"thread_spawn": {}}}),
        opencode({"type": "text", "text": BAN, "synthetic": True}, role="user"),
    ],
)
def test_a_records_own_mark_of_origin_decides(tmp_path, rows):
    assert typed_in(tmp_path, rows) == []


def answered_in_each_host(answer):
    asked = {"questions": QUESTIONS}
    note = [answer] if answer == "yarn" else [f"user_note: {answer}"]
    return [
        claude_tool("AskUserQuestion", asked, "Answered.", toolUseResult={**asked, "answers": {"Which?": answer}}),
        codex(
            {"type": "function_call", "call_id": "c", "name": "request_user_input", "arguments": json.dumps(asked)},
            {
                "type": "function_call_output",
                "call_id": "c",
                "output": json.dumps({"answers": {"q": {"answers": note}}}),
            },
        ),
        gemini(gemini_tool("ask_user", asked, json.dumps({"answers": {"0": answer}}))),
        copilot(
            *copilot_tool(
                "ask_user", {}, result={"content": f"User {'selected' if answer == 'yarn' else 'responded'}: {answer}"}
            )
        ),
        opencode(opencode_tool("question", asked, metadata={"answers": [[answer]]})),
    ]


def test_a_typed_answer_is_the_users_and_a_picked_option_is_not(tmp_path):
    assert [typed_in(tmp_path, rows) for rows in answered_in_each_host(RULE)] == [[RULE]] * 5
    assert [typed_in(tmp_path, rows) for rows in answered_in_each_host("yarn")] == [[]] * 5


@pytest.mark.parametrize(
    "rows",
    [
        gemini(gemini_tool("exit_plan_mode", {}, f"Plan rejected. User feedback: {RULE}\n\nThe plan is stored at: x")),
        copilot(("exit_plan_mode.completed", {"feedback": RULE})),
        claude_tool(
            "ExitPlanMode",
            {},
            f"The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n{RULE}",
            is_error=True,
        ),
        opencode(
            opencode_tool(
                "bash",
                {"command": "npm i"},
                "error",
                error=f"The user rejected permission to use this tool with the following feedback: {RULE}",
            )
        ),
    ],
)
def test_feedback_is_the_users(tmp_path, rows):
    assert typed_in(tmp_path, rows) == [RULE]


@pytest.mark.parametrize(
    "rows",
    [
        [
            claude(RULE),
            claude("Yes.", "assistant", uuid="a"),
            claude(BAN, parentUuid="a"),
            claude("Yes.", "assistant"),
            claude("Go on.", parentUuid="a"),
        ],
        codex(RULE, BAN, {"type": "thread_rolled_back", "num_turns": 1}, "Go on."),
        gemini(gemini_prompt(RULE), gemini_prompt(BAN, "b"), {"$rewindTo": "b"}, gemini_prompt("Go on.")),
        copilot(
            ("user.message", {"content": RULE}),
            ("user.message", {"content": BAN, "id": "b"}),
            ("session.snapshot_rewind", {"upToEventId": "b"}),
            ("user.message", {"content": "Go on."}),
        ),
    ],
)
def test_a_rewound_prompt_is_withdrawn_even_after_it_was_queued(lab, tmp_path, rows):
    assert typed_in(tmp_path, rows) == [RULE, "Go on."]
    sizes = []
    for end in range(2, len(rows) + 1):
        lab.run("import", written(tmp_path / "growing.jsonl", rows[:end]))
        sizes.append(len(lab.texts()))
    assert max(sizes) == 2 and lab.texts() == ["Always use pnpm, never npm."]
    assert lab.counts() == [(2, 0, 0)]


@pytest.mark.parametrize(
    ("tasks", "entrypoint", "sessions"),
    [
        (["Review pull request 400.", "Review pull request 401."], "sdk-cli", 1),
        (["Summarise `src/cart.py` for @kim.", "Summarise `docs/prices.md` for @lee."], "sdk-py", 1),
        (["Review pull request 400.", "Review pull request 401."], "cli", 2),
        (
            [
                "Find out why the cart loses its items whenever somebody logs out and back in.",
                "Write a page that explains to new customers how refunds and returns work.",
            ],
            "sdk-cli",
            2,
        ),
    ],
)
def test_headless_runs_of_one_job_count_once(lab, tmp_path, tasks, entrypoint, sessions):
    for number, task in enumerate(tasks):
        row = claude(f"{task} {RULE}", entrypoint=entrypoint, sessionId=f"run-{number}")
        lab.run("import", written(tmp_path / f"{number}.jsonl", [row]))
    assert [len(proposal["sessions"]) for proposal in lab.json("list")] == [sessions]


def test_a_rewind_after_repeated_records_takes_only_the_last_prompt(lab, tmp_path):
    prompts = [gemini_prompt(f"Step {number}.") for number in range(20)]
    messages = [row for prompt in prompts for row in (prompt, *(gemini_tool("glob", {}, "") for _ in range(7)))]
    rows = gemini(*messages, {"$set": {"messages": messages}}, {"$rewindTo": prompts[-1]["id"]})
    lab.run("import", written(tmp_path / "chat.jsonl", rows))
    assert lab.counts() == [(19, 0, 0)]


def test_feedback_in_a_rewound_turn_goes_with_it(lab, tmp_path):
    refusal = f"The user doesn't want to proceed with this tool use. the user said: {RULE}"
    denied = claude_tool("Bash", {"command": "npm i"}, refusal, is_error=True)
    rows = [claude("Install it.", parentUuid="a"), *denied, claude("Go on.", parentUuid="a")]
    lab.run("import", written(tmp_path / "s.jsonl", rows[:-1]))
    assert lab.texts()
    lab.run("import", written(tmp_path / "s.jsonl", rows))
    assert (lab.texts(), lab.counts()) == ([], [(1, 0, 0)])


def test_a_better_reader_reads_again_and_withdraws_what_was_never_typed(lab, tmp_path, monkeypatch):
    rows = [claude(RULE), claude(f"Operation stopped by hook: Failed. From now on {BAN}")]
    path = written(tmp_path / "s.jsonl", rows)
    with monkeypatch.context() as earlier:
        earlier.setattr("curator.hosts.machine_text._HOSTS_OPENINGS", ())
        earlier.setattr("curator.hosts.transcripts.READER_VERSION", 0)
        lab.run("import", path)
    assert len(lab.texts()) == 2
    lab.run("import", path)
    assert [len(each["evidence"]) for each in lab.json("list")] == [1] and lab.counts() == [(1, 0, 0)]
    assert "1 already up to date" in lab.run("import", path).out
