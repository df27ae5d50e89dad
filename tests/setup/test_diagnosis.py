import os
import subprocess

import pytest

from curator.hosts.registry import HOSTS
from tests.helpers.lab import eventually, running


@pytest.fixture(autouse=True)
def no_installed_hosts(monkeypatch, tmp_path):
    for tool in ("git", "sh", "cat"):
        (tmp_path / tool).symlink_to(subprocess.check_output(["which", tool], text=True).strip())
    monkeypatch.setenv("PATH", str(tmp_path))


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


def test_the_rehearsal_leaves_no_worker_and_no_folder(hooked, tmp_path):
    hooked.spawn("doctor", env={**os.environ, "TMPDIR": str(tmp_path)}).communicate()
    assert not running(f"HOME={tmp_path}/") and list(tmp_path.glob("curator*")) == []


def test_a_drafter_that_is_not_installed_is_named_by_init_and_doctor(hooked):
    assert "`claude` is not on the PATH" in hooked.run("init", "--host", "copilot", "--drafter", "claude", "--yes").err
    assert "The drafter, `claude`, is not on the PATH." in hooked.run("doctor", code=1).out


def test_without_codex_its_approval_is_said_to_be_unchecked(lab):
    lab.run("init", "--host", "codex", "--yes")
    assert "`codex` is not on the PATH, so this was not checked" in lab.run("doctor").out
