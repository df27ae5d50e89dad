"""Cursor and VS Code, on payloads and transcripts of the documented shape."""

import json
import subprocess

import pytest

from curator.base import clock, project_flags
from curator.hosts import registration
from curator.hosts.base import HOOK_EVENTS
from curator.hosts.registry import HOSTS
from tests.helpers.lab import PNPM, Lab, eventually
from tests.helpers.rows import copilot, copilot_tool, written

RULE = PNPM[0]["say"]


def from_cursor(lab, hooks, event, session="chat", **fields):
    """Cursor runs a command from its own folder, with the payload appended."""
    payload = {"conversation_id": session, "cursor_version": "3.20", "workspace_roots": [str(lab.root)]}
    payload |= {"transcript_path": None, "user_email": "dev@example.com", **fields}
    script = f"{registration.registered(HOSTS[hooks])[event]} <<'END'\n{json.dumps(payload)}\nEND"
    done = subprocess.run(["sh", "-c", script], cwd=lab.home, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_cursors_hooks_and_claudes_capture_a_session_once_and_prime_it_once(lab):
    lab.run("init", "--host", "cursor", "--host", "claude", "--yes")
    for event in HOOK_EVENTS[1:]:
        for hooks in ("claude", "cursor"):
            assert from_cursor(lab, hooks, event, prompt=RULE) == ""
        lab.transcript([*PNPM, {"run": "pnpm install"}], "cursor", session="chat", ago=0)
    assert eventually(lambda: lab.counts() == [(1, 1, 0)])
    assert [session["host"] for session in lab.json("sessions")] == ["cursor"]
    assert [len(proposal["evidence"]) for proposal in lab.json("list")] == [1]
    assert eventually(lambda: "pnpm" in json.loads(from_cursor(lab, "cursor", "start", "next"))["additional_context"])
    assert from_cursor(lab, "claude", "start", "next") == ""
    assert lab.json("doctor")["ok"] and b"dev@example.com" not in lab.stored()


@pytest.mark.parametrize("hooks", ["cursor", "claude"])
def test_an_appended_payload_is_never_run(lab, hooks):
    lab.run("init", "--host", hooks, "--yes")
    from_cursor(lab, hooks, "prompt", prompt="Explain $(touch ran).")
    assert eventually(lab.counts) and not (lab.home / "ran").exists()


def test_doctor_asks_for_earlier_claude_commands_to_be_renewed_where_cursor_would_run_them(lab):
    lab.run("init", "--host", "claude", "--yes")
    path = HOSTS["claude"].hooks_file(None)
    path.write_text(path.read_text().replace('"{ ', '"').replace(": curator-hook; }", "true # curator-hook"))
    assert lab.json("doctor")["ok"]
    (lab.home / ".cursor").mkdir()
    assert "run a prompt as a script" in lab.run("doctor", code=1).out
    lab.run("init", "--host", "claude", "--yes")
    assert lab.json("doctor")["ok"]


def test_a_transcript_that_cursor_writes_afresh_counts_once(lab):
    for steps in (PNPM, [*PNPM, {"run": "ls"}, {"say": "Go on."}, {"run": "ls"}, {"say": "Go on."}]):
        lab.transcript(steps, "cursor", session="chat")
        lab.run("import")
    assert lab.counts() == [(3, 2, 0)]


def test_cursors_history_is_found_by_the_folders_name(home):
    lab, other = Lab(home / "my_work" / "shop.v2"), Lab(home / "my_work" / "shop")
    _, path = lab.transcript(PNPM, "cursor")
    other.transcript(PNPM, "cursor")
    lab.transcript([{"say": "Never use make in this repo."}], "cursor", path=path.parent / "subagents/task.jsonl")
    path.rename(path.parents[1] / path.name)  # as the CLI keeps it
    assert "Read 1 session;" in lab.run("import").out and len(lab.texts()) == 1


def test_a_prompt_in_cursor_has_the_time_that_it_names(lab, tmp_path):
    text = "<timestamp>Monday, Aug 24, 2020, 12:01 AM (UTC+5:30)</timestamp>\n<user_query>\nls\n</user_query>"
    lab.run("import", written(tmp_path / "chat.jsonl", [{"role": "user", "message": {"content": text}}]))
    assert lab.json("sessions")[0]["started"].startswith("2020-08-23T18:31")


@pytest.mark.parametrize(
    ("front_matter", "when"),
    [
        ("description: Prices\nglobs:\nalwaysApply: true", "always"),
        ("description:\nglobs: src/**/*.ts\nalwaysApply: false", "when working on the files it covers"),
        ("globs:\n  - src/**", "when working on the files it covers"),
        ("description: Prices\nglobs: []\nalwaysApply: false", "when the agent asks for it"),
        ("description:\nglobs:\nalwaysApply: false", None),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_cursor_rule_loads_as_its_front_matter_says(lab, front_matter, when, newline):
    lab.write(".cursor/rules/web/prices.mdc", f"---\n{front_matter}\n---\n- Round down.\n".replace("\n", newline))
    lab.run("init", "--host", "cursor", "--yes")
    assert lab.json("doctor")["hosts"][0]["guidance"].get(".cursor/rules/web/prices.mdc") == when


def test_cursor_rules_are_routed_to_and_audited(lab):
    lab.write("web/cart.ts", "")
    lab.write("web/old.ts", "")
    lab.commit()
    lab.git("rm", "-q", "web/old.ts")
    lab.write(".cursor/rules/web.mdc", "---\nglobs: web/**/*.ts\n---\n\n- Totals are in `web/old.ts`.\n")
    lab.commit()
    lab.run("init", "--host", "cursor", "--yes")
    lab.load([{"say": "From now on never use floats in `web/cart.ts`."}], host="cursor")
    assert lab.json("list")[0]["target"] == ".cursor/rules/web.mdc"
    assert ".cursor/rules/web.mdc:5" in lab.run("audit", "--check", code=1).out
    lab.run("init", "--host", "codex", "--yes")
    assert lab.json("list")[0]["target"] == "AGENTS.md"


def test_personal_rules_reach_cursor_through_prime(lab):
    lab.run("init", "--host", "cursor", "--yes")
    lab.adopt("Answer briefly.", "--target", "~/.cursor/curator.md")
    assert from_cursor(lab, "cursor", "start").count("Answer briefly.") == 1


def test_cursor_cannot_be_the_drafter(lab):
    assert "opencode" in lab.run("config", "set", "drafter.host", "cursor", code=None).err


@pytest.mark.parametrize("keys", [("session_id", "hook_event_name"), ("sessionId", "hookEventName")])
def test_vs_code_is_captured_and_primed_through_copilots_hooks(lab, tmp_path, keys):
    lab.run("init", "--host", "copilot", "--host", "claude", "--yes")
    edit = {"filePath": str(lab.root / "cart.py"), "newString": "x"}
    tools = (*copilot_tool("run_in_terminal", {"command": "npm test"}), *copilot_tool("replace_string_in_file", edit))
    rows = [row | {"timestamp": clock.iso(clock.now())} for row in copilot(("user.message", {"content": RULE}), *tools)]
    path = written(tmp_path / "transcripts/s.jsonl", rows)

    def fire(event, host):
        payload = dict(zip(keys, ("s", "Event"), strict=True)) | {"transcript_path": str(path), "prompt": RULE}
        return lab.fire(event, "", host, stdin=json.dumps(payload | {"timestamp": rows[0]["timestamp"]}).encode())

    assert [fire(event, host) for event in ("prompt", "stop") for host in ("copilot", "claude")] == [""] * 4
    assert eventually(lambda: lab.counts() == [(1, 1, 0)])
    assert [session["host"] for session in lab.json("sessions")] == ["copilot"]
    assert eventually(lambda: "cart.py" in fire("start", "copilot")) and fire("start", "claude") == ""
    assert "pnpm" in json.loads(fire("start", "copilot"))["hookSpecificOutput"]["additionalContext"]


def test_what_was_filed_as_claudes_is_neither_doubled_nor_brought_back(lab):
    lab.run("init", "--host", "claude", "--yes")
    lab.work("prompt", "kept", "claude", prompt=RULE)
    project_flags.exclude("session", "claude", "private")
    lab.transcript(PNPM, "cursor", session="kept")
    lab.transcript([{"say": "Never use make in this repo."}], "cursor", session="private")
    lab.run("import")
    assert [(each["host"], each["prompts"]) for each in lab.json("sessions")] == [("cursor", 1)]
    assert [len(each["evidence"]) for each in lab.json("list")] == [1]


def test_folders_that_cursor_names_alike_keep_their_own_sessions(home):
    ours, other = Lab(home / "my-app"), Lab(home / "my_app")
    other.transcript([*PNPM, {"edit": "cart.py"}], "cursor")
    assert "Read 0 sessions" in ours.run("import").out and "Read 1 session" in other.run("import").out


def test_what_is_typed_in_cursor_just_after_capture_goes_off_stays_out(lab):
    lab.run("init", "--host", "cursor", "--yes")
    lab.run("disable")
    session, _ = lab.transcript(PNPM, "cursor", ago=0)
    lab.run("init", "--host", "cursor", "--yes")
    lab.work("end", session, "cursor")
    assert b"pnpm" not in lab.stored()


def test_a_cursor_rule_covers_no_lesson_for_somebody_whose_hosts_do_not_load_it(lab):
    lab.write(".cursor/rules/tools.mdc", "---\nalwaysApply: true\n---\n- Always use pnpm, never npm.\n")
    lab.run("init", "--host", "claude", "--yes")
    lab.load(PNPM, host="claude")
    assert [each["target"] for each in lab.json("list")] == ["AGENTS.md"]


def test_a_new_cursor_rule_is_made_so_that_it_loads(lab):
    lab.run("init", "--host", "cursor", "--yes")
    proposal = lab.json("learn", "Never use floats.", "--target", ".cursor/rules/new.mdc")
    assert "+alwaysApply: true" in proposal["diff"] and proposal["warnings"] == []


def test_the_audit_follows_cursors_own_links(lab):
    lab.write("src/old.ts", "export const total = 1\n")
    lab.write(".cursor/rules/web.mdc", "---\nalwaysApply: true\n---\n\n- See [totals](mdc:src/old.ts).\n")
    lab.commit()
    assert lab.json("audit") == []
    lab.git("mv", "src/old.ts", "src/new.ts")
    lab.commit()
    assert "renamed to `src/new.ts`" in lab.run("audit", "--check", code=1).out
