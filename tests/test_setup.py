import json
import os
import subprocess

import pytest

from curator.cli import main
from curator.hosts import registration
from curator.hosts.registry import HOSTS
from tests.lab import eventually

THEIRS = {"model": "big", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}}
LAYOUTS = [
    json.dumps(THEIRS),
    json.dumps(THEIRS, indent=4) + "\n",
    json.dumps(THEIRS, indent="\t").replace("\n", "\r\n"),
    "\ufeff" + json.dumps(THEIRS, indent=2),
    '{\n  // mine\n  "url": "http://x//y" // trailing\n}\n',
    '{\n  /* a } b */\n  "list": [1, 2,],\n}\n',
]


@pytest.fixture(autouse=True)
def no_installed_hosts(monkeypatch, tmp_path):
    for tool in ("git", "sh", "cat"):
        (tmp_path / tool).symlink_to(subprocess.check_output(["which", tool], text=True).strip())
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.parametrize("host", ["claude", "gemini"])
@pytest.mark.parametrize("text", LAYOUTS)
def test_settings_keep_their_bytes_through_init_and_uninstall(lab, host, text):
    (path := HOSTS[host].hooks_file(None)).parent.mkdir()
    path.write_bytes(text.encode())
    lab.run("init", "--yes")
    once = path.read_bytes()
    assert len(registration.registered(HOSTS[host])) == 4
    assert "Wrote" not in lab.run("init", "--yes").out
    assert path.read_bytes() == once
    assert "shop" in lab.run("uninstall").out
    assert path.read_bytes() == text.encode()


@pytest.mark.parametrize("text", ['{"hooks": ', "[]", '{"hooks": []}', '{"hooks": {"Stop": 5}}'])
def test_a_broken_settings_file_is_refused_by_name_and_nothing_is_written(lab, home, text):
    (path := home / ".claude/settings.json").parent.mkdir()
    path.write_text(text)
    assert str(path) in lab.run("init", "--host", "copilot", "--host", "claude", "--yes", code=1).err
    assert path.read_text() == text and not (home / ".copilot").exists()


def test_the_registered_commands_never_change(lab, home):
    lab.run("init", "--host", "codex", "--shared", "--yes")
    assert (
        registration.registered(HOSTS["codex"])["stop"]
        == f"/bin/sh {home}/.curator/hook.sh codex stop 2>/dev/null || true # curator-hook"
    )
    assert (
        registration.registered(HOSTS["codex"], lab.root)["stop"]
        == "curator hook codex stop --shared 2>/dev/null || true # curator-hook"
    )
    before = (home / ".codex/hooks.json").read_bytes()
    assert "approve" in lab.run("init", "--host", "codex", "--reflect", "--yes").out
    assert (home / ".codex/hooks.json").read_bytes() == before


@pytest.mark.parametrize(
    ("host", "variable"),
    [
        ("copilot", "COPILOT_HOME"),
        ("claude", "CLAUDE_CONFIG_DIR"),
        ("codex", "CODEX_HOME"),
        ("gemini", "GEMINI_CLI_HOME"),
    ],
)
def test_a_hosts_other_home_folder_is_used(lab, home, monkeypatch, host, variable):
    monkeypatch.setenv(variable, str(home / "other"))
    lab.run("init", "--host", host, "--yes")
    assert list((home / "other").rglob("*.json")) and not (home / f".{host}").exists()


def test_guidance_reaches_every_host_without_a_new_claude_file(lab):
    (lab.root / "AGENTS.md").unlink()
    lab.run("init", "--host", "claude", "--host", "gemini", "--yes")
    assert lab.read("GEMINI.md") == "@AGENTS.md\n" and lab.read().startswith("# ")
    assert not (lab.root / "CLAUDE.md").exists()


@pytest.mark.parametrize("name", ["CLAUDE.md", "CLAUDE.local.md", "GEMINI.md"])
def test_a_file_that_hides_agents_md_gets_the_import_line_once(lab, name):
    lab.write(name, "Be brief.\r\n")
    assert "+@AGENTS.md" in lab.run("init", "--host", "claude", "--host", "gemini", "--yes").out
    lab.run("init", "--yes")
    assert lab.read(name) == "Be brief.\r\n\r\n@AGENTS.md\r\n"


def test_init_refuses_without_consent_a_host_or_a_project(lab, home):
    assert "--host" in lab.run("init", "--yes", code=1).err
    assert "--yes" in lab.run("init", "--host", "copilot", code=1).err
    assert "cannot be a project" in lab.run("init", "--host", "copilot", "--yes", cwd=home, code=1).err
    assert not (home / ".copilot").exists()


def test_native_windows_is_told_so(monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        code = main.main(["init"])
    assert code == 1 and "WSL" in capsys.readouterr().err


def problems(lab):
    report = lab.json("doctor", code=1)
    faults = report["faults"] + [fault for host in report["hosts"] for fault in host["faults"]]
    assert all(fault["remedy"] for fault in faults)
    return " ".join(fault["problem"] for fault in faults)


def test_doctor_rehearses_the_hooks_without_touching_the_store(hooked):
    (host,) = hooked.json("doctor")["hosts"]
    assert host["registered"] and host["rehearsed"] and host["guidance"] == {"AGENTS.md": "always"}
    assert "No faults" in hooked.run("doctor").out
    assert hooked.counts() == []


def test_a_worker_that_comes_late_does_not_reopen_a_session(hooked):
    hooked.work("end", "s1")
    hooked.work("prompt", "s1", prompt="Hello.")
    assert "never supplied" in problems(hooked)


def test_doctor_names_each_fault(lab, home):
    assert "not enabled" in problems(lab)
    lab.run("init", *(f"--host={name}" for name in HOSTS), "--yes")
    lab.write("AGENTS.md", "- Keep prices in cents.\n" * 2000)
    lab.write("CLAUDE.md", "Be brief.\n")
    lab.write(".github/copilot/settings.json", '{"disableAllHooks": true}')
    lab.write(".github/hooks/old.json", '{"hooks": {"sessionEnd": [{"bash": "continual-learning/learn.sh"}]}}')
    lab.fire("prompt", "s1", prompt="Hello.")
    lab.fire("end", "s1")
    assert eventually(lambda: "never supplied" in problems(lab))
    found = problems(lab)
    for part in ("turns all hooks off", "continual-learning", "Claude Code does not load", "32,768", "does not trust"):
        assert part in found
    (home / ".curator/hook.sh").unlink()
    assert "no longer exists" in problems(lab)


@pytest.mark.parametrize("content", ["# mine\nprime = true # why\n", "\ufeff# mine\r\nprime = true # why\r\n"])
def test_config_keeps_comments_and_line_endings(lab, home, content):
    (path := home / ".curator/config.toml").parent.mkdir()
    path.write_bytes(content.encode())
    lab.run("config", "set", "prime", "false")
    assert path.read_bytes() == content.replace("true", "false").encode()


def test_config_names_the_nearest_key_or_value(lab):
    assert "`drafter.timeout`" in lab.run("config", "set", "drafter.timout", "5", code=1).err
    assert "`auto`" in lab.run("config", "set", "policy", "atuo", code=1).err
    assert "`accept`" in lab.run("config", "set", "keys.acept", "y", code=1).err


def test_a_policy_holds_for_one_project_and_a_repository_cannot_set_it(lab, home):
    lab.write(".curator.toml", 'policy = "auto"\n[budgets]\nlines = 50\n')
    done = lab.run("config", "--json")
    assert (json.loads(done.out)["policy"], json.loads(done.out)["budgets.lines"]) == (
        "review",
        50,
    ) and "ignored" in done.err
    lab.run("config", "set", "policy", "humans", "--project")
    assert (lab.json("config", "policy"), lab.json("config", "policy", cwd=home)) == ("humans", "review")


@pytest.mark.parametrize("mark", ["COPILOT_AGENT_SESSION_ID", "CLAUDECODE", "CODEX_THREAD_ID", "GEMINI_CLI"])
def test_an_agent_may_propose_but_not_decide(lab, monkeypatch, mark):
    monkeypatch.setenv(mark, "1")
    proposal = lab.learn("Keep screenshots out of git.")
    for command in (("accept", proposal), ("reject", proposal), ("config", "set", "policy", "auto"), ("disable",)):
        assert "only a person" in lab.run(*command, code=1).err
    assert lab.json("memory") == [] and len(lab.json("list")) == 1
    with monkeypatch.context() as patch:
        patch.delenv(mark)
        lab.run("config", "set", "policy", "humans")
    assert "may not propose" in lab.run("learn", "Use tabs.", code=1).err


def test_a_projects_drafter_replaces_the_general_one(lab):
    lab.run("config", "set", "drafter.command", "draft.sh")
    lab.run("config", "set", "drafter.url", "http://127.0.0.1:9/v1", "--project")
    values = lab.json("config")
    assert (values["drafter.command"], values["drafter.url"]) == ([], "http://127.0.0.1:9/v1")
