import json
import subprocess

import pytest

from curator.hosts import registration
from curator.hosts.registry import HOSTS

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
        == "/bin/sh ~/.curator/hook.sh codex stop 2>/dev/null || true # curator-hook"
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
